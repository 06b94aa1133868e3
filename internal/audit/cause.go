package audit

import (
	"cmp"
	"fmt"

	"aoiviz/engine/oracle"
	"aoiviz/internal/textfmt"
)

// Cause is what probably went wrong in the server. It is inferred: a log can show
// only that a finding has the signs of that cause.
type Cause uint8

// The causes.
const (
	Unexplained Cause = iota
	Race
	IDReused
	Teleport
	CentreUsed
	Rounding
	DespawnWithoutLeave
	NeverObserves
	StalePosition
	Late
	Place
	Join
	Self
)

var causes = [...]struct{ name, title, advice string }{
	Unexplained: {"unknown", "no known pattern",
		"Check the rule; audit --learn works it out from the log. If the server also filters by sight or permission, pass --set log.rule=at-most."},
	Race: {"race", "both changed cell on the same tick",
		"Each thread judged its own move on a stale grid that lacked the other move. Save a finding with -o, and run it under a2 or b."},
	IDReused: {"id-reused", "id reused",
		"The new entity inherited the pairs of the old entity. End the pairs on despawn, or key them by id and generation."},
	Teleport: {"teleport", "teleport",
		"A jump skips the code that checks the old or the new neighbours. Check both after a teleport."},
	CentreUsed: {"centre-used", "distance measured to the centre",
		"The server measures to the subject's centre. Subtract the subject's radius from that distance. If the server ignores radii by design, pass --columns radius=none."},
	Rounding: {"negative-rounding", "negative-coordinate rounding",
		"Integer division rounds towards zero, which merges cells -1 and 0. Round down instead."},
	DespawnWithoutLeave: {"despawn", "no Leave on despawn",
		"If clients learn of a despawn in another way, pass --set log.despawn_leaves=true."},
	NeverObserves: {"never-observes", "the observer has no events at all",
		"The observer may not be a player. Add a player column to the log, or pass --set log.infer_players=true."},
	StalePosition: {"stale-position", "stale position",
		"The entity's moves did not reach the area of interest. Look for code that sets a position and does not report the move."},
	Late: {"late", "late events",
		"The events do come, but later than log.grace allows. If that is by design, raise log.grace."},
	Place: {"place", "one part of the map",
		"Check how the server finds the cell and the neighbours of a position there. At an edge, look for an index that wraps or is clamped."},
	Join: {"join", "far subjects sent on spawn",
		"A new observer is sent subjects before its range is applied. Check the code that builds a joining player's first view."},
	Self: {"self", "entered for itself",
		"Many servers do this by design, so it is not a failure."},
}

func (c Cause) String() string { return causes[c].name }

// Title names the cause in a few words.
func (c Cause) Title() string { return causes[c].title }

// Advice says what to look for in the server, or which setting to change.
func (c Cause) Advice() string { return causes[c].advice }

// votes counts the evidence for and against a bug that would affect the whole server.
type votes struct{ yes, no int }

// inferCause sets the onset and the text of a new finding, and its cause if the
// finding shows that by itself.
func (a *Auditor) inferCause(f *Finding, o, s *entity, p *pairState) {
	delay := 0
	if p.lastRow == a.step {
		delay = a.signDelay()
	}
	f.Onset = a.onset(o, s, delay)
	recent := func(step int) bool { return step > 0 && a.step-step <= delay }

	detail := ""
	switch earlier := cmp.Or(p.open, p.previous); {
	case !f.Kind.Lasting() && earlier != nil && (!earlier.Tolerated || f.Onset.Signs == 0):
		if f.Likely, f.Onset.Signs, f.Onset.Tick = earlier.Likely, earlier.Onset.Signs, earlier.Onset.Tick; !earlier.Tolerated {
			f.Onset = earlier.Onset
		}
		f.Cause = fmt.Sprintf("%s; this follows from the %v that began %s", a.evidence(f, o, s, p.lastRow == a.step), earlier.Kind, a.times.At(earlier.From))
		return
	case !s.present() && s.stateKnown() && f.Kind == oracle.Ghost:
		f.Likely = DespawnWithoutLeave
	case f.Kind == oracle.Missed && f.Onset.Signs&OnlySurfaceIn != 0: // a new entity is missed like any other, if centres are used
	case s.generations > 1 && recent(s.appeared) || s.despawned > 0 && recent(s.spawned):
		f.Likely, detail = IDReused, s.id+" has come back as another entity"
	case a.judge.sameWorld(o, s) && a.voteOnRounding(f, o, s):
		f.Likely, detail = Rounding, "they are in range if cells are rounded towards zero"
	}
	f.Cause = a.evidence(f, o, s, p.lastRow == a.step) + a.describeSigns(o, s, f.Onset) + describeCause(f.Likely, detail)
}

func describeCause(c Cause, detail string) string {
	switch {
	case c == Unexplained:
		return ""
	case detail == "":
		return ". Inferred: " + c.Title()
	}
	return ". Inferred: " + c.Title() + " (" + detail + ")"
}

// changeCauseToReuse updates the ghost of a despawned subject, once its id is alive again.
func (a *Auditor) changeCauseToReuse(f *Finding, s *entity) {
	f.Likely = IDReused
	f.Cause = s.id + " despawned with no Leave" + describeCause(IDReused, "it is another entity from "+a.times.When(a.frame.Tick))
}

// evidence states the facts in the log that prove a finding.
func (a *Auditor) evidence(f *Finding, o, s *entity, enteredNow bool) string {
	switch {
	case f.Kind == oracle.DuplicateEnter:
		return fmt.Sprintf("the Enter on line %d is for a pair that was already entered", f.Line)
	case f.Kind == oracle.DuplicateLeave:
		return fmt.Sprintf("the Leave on line %d is for a pair that was not entered", f.Line)
	case !o.present() || !s.present():
		return fmt.Sprintf("%s has despawned, with no Leave since line %d", textfmt.Either(s.present(), o.id, s.id), f.Line)
	case !a.judge.sameWorld(o, s):
		return fmt.Sprintf("they are in different regions or instances, with no Leave since line %d", f.Line)
	}
	numbers := a.rule.Evidence(a.judge.pairAt(o, s, 0), f.Kind)
	if a.judge.verdictIsFromCap(o, s) {
		numbers = fmt.Sprintf("it is not among the %d nearest, which the cap allows", a.judge.capped.Cap(o.slot))
	}
	if f.Kind == oracle.Ghost && enteredNow {
		return fmt.Sprintf("%s, at the Enter on line %d", numbers, f.Line)
	}
	if f.Kind == oracle.Ghost {
		return fmt.Sprintf("%s, with no Leave since line %d", numbers, f.Line)
	}
	return numbers + ", with no Enter"
}

func (a *Auditor) inOnlyIfTruncated(o, s *entity, ticksAgo int) bool {
	return a.grid.InOnlyIfTruncated(a.judge.pairAt(o, s, ticksAgo))
}

// countCorrectLeave votes against rounding towards zero, if that would have prevented a pair's Leave.
func (a *Auditor) countCorrectLeave(o, s *entity) {
	if a.inOnlyIfTruncated(o, s, 0) {
		a.roundingVotes.no++
	}
}

// voteOnRounding counts a finding as evidence for rounding towards zero, if it is, and
// reports whether rounding is the likely cause. A race near an axis looks the same,
// but a server with a race still gets most such pairs right.
func (a *Auditor) voteOnRounding(f *Finding, o, s *entity) bool {
	fits := f.Kind == oracle.Ghost && a.inOnlyIfTruncated(o, s, 0)
	for ago := 1; ago <= lags && f.Kind == oracle.DuplicateLeave; ago++ {
		fits = fits || a.inOnlyIfTruncated(o, s, ago)
	}
	if fits {
		a.roundingVotes.yes++
	}
	return fits && a.roundingVotes.yes >= 10*a.roundingVotes.no
}
