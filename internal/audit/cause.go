package audit

import (
	"fmt"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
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
)

var causes = [...]struct{ name, title, advice string }{
	Unexplained: {"unknown", "no known pattern",
		"Check log.rule and the radii. If the server also filters by sight or permission, pass --set log.rule=at-most."},
	Race: {"race", "both changed cell on the same tick",
		"Each thread judged its own move on a stale grid that lacked the other move. Save a finding with -o, and run it under a2 or b."},
	IDReused: {"id-reused", "id reused",
		"The new entity inherited the pairs of the old entity. End the pairs on despawn, or key them by id and generation."},
	Teleport: {"teleport", "teleport",
		"A jump skips the code that checks the old or the new neighbours. Check both after a teleport."},
	CentreUsed: {"centre-used", "distance measured to the centre",
		"The server measures to the subject's centre. Subtract the subject's radius from that distance."},
	Rounding: {"negative-rounding", "negative-coordinate rounding",
		"Integer division rounds towards zero, which merges cells -1 and 0. Round down instead."},
	DespawnWithoutLeave: {"despawn", "no Leave on despawn",
		"If clients learn of a despawn in another way, pass --set log.despawn_leaves=true."},
	NeverObserves: {"never-observes", "the observer has no events at all",
		"The observer may not be a player. Add a player column to the log."},
}

func (c Cause) String() string { return causes[c].name }

// Title names the cause in a few words.
func (c Cause) Title() string { return causes[c].title }

// Advice says what to look for in the server, or which setting to change.
func (c Cause) Advice() string { return causes[c].advice }

// votes counts the evidence for and against a bug that would affect the whole server.
type votes struct{ yes, no int }

// inferCause sets the likely cause and the text of a new finding.
func (a *Auditor) inferCause(f *Finding, o, s *entity, p *pairState) {
	detail := ""
	raceTick, raced := a.findRace(o, s)
	recent := func(step int) bool { return step > 0 && a.step-step <= min(a.settings.Log.Grace, 10) }
	switch {
	case !f.Kind.Lasting() && p.lastCause != Unexplained:
		f.Likely, f.Origin, detail = p.lastCause, p.lastOrigin, "this follows from the pair's previous finding"
	case !s.present() && s.stateKnown() && f.Kind == oracle.Ghost:
		f.Likely = DespawnWithoutLeave
	case f.Kind == oracle.Missed && !a.centreInRange(o, s):
		f.Likely, detail = CentreUsed, "only the subject's surface is in range"
	case s.generations > 1 && recent(s.appeared) || s.despawned > 0 && recent(s.spawned):
		f.Likely, detail = IDReused, s.id+" has come back as another entity"
	case !a.sameWorld(o, s):
	case a.voteOnRounding(f, o, s):
		f.Likely, detail = Rounding, "they are in range if cells are rounded towards zero"
	case (recent(s.jumped) || recent(o.jumped)) && (!raced || a.teleportVotes.yes >= a.teleportVotes.no):
		a.teleportVotes.yes++
		f.Likely, detail = Teleport, textfmt.Either(s.jumped >= o.jumped, s.id, o.id)+" had just jumped"
	case raced:
		f.Likely, f.Origin, detail = Race, raceTick, a.describeRace(o, s, raceTick)
	}
	f.Cause = a.evidence(f, o, s) + describeCause(f.Likely, detail)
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
	f.Cause = s.id + " despawned with no Leave" + describeCause(IDReused, fmt.Sprint("it is another entity from tick ", a.frame.Tick))
}

// evidence states the facts in the log that prove a finding.
func (a *Auditor) evidence(f *Finding, o, s *entity) string {
	switch {
	case f.Kind == oracle.DuplicateEnter:
		return fmt.Sprintf("the Enter on line %d is for a pair that was already entered", f.Line)
	case f.Kind == oracle.DuplicateLeave:
		return fmt.Sprintf("the Leave on line %d is for a pair that was not entered", f.Line)
	case !o.present() || !s.present():
		return fmt.Sprintf("%s has despawned, with no Leave since line %d", textfmt.Either(s.present(), o.id, s.id), f.Line)
	case !a.sameWorld(o, s):
		return fmt.Sprintf("they are in different regions or instances, with no Leave since line %d", f.Line)
	}
	numbers := a.rule.Evidence(a.pairAt(o, s, 0), f.Kind)
	if f.Kind == oracle.Ghost {
		return fmt.Sprintf("%s, with no Leave since line %d", numbers, f.Line)
	}
	return numbers + ", with no Enter"
}

// centreInRange reports whether a pair would have to be in if the subject were a point.
func (a *Auditor) centreInRange(o, s *entity) bool {
	p := a.pairAt(o, s, 0)
	p.ExtentCm = 0
	return a.rule.Verdict(p) == In
}

func (a *Auditor) inOnlyIfTruncated(o, s *entity, ticksAgo int) bool {
	rule, ok := a.rule.(truncatingRule)
	return ok && rule.InOnlyIfTruncated(a.pairAt(o, s, ticksAgo))
}

// countCorrectLeave votes against each bug that would have prevented a pair's Leave.
func (a *Auditor) countCorrectLeave(o, s *entity) {
	if a.inOnlyIfTruncated(o, s, 0) {
		a.roundingVotes.no++
	}
	if jumped := max(o.jumped, s.jumped); jumped > 0 && a.step-jumped < lags {
		a.teleportVotes.no++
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

// findRace looks for a tick on which both entities changed cell, on different workers
// if the log has workers.
//
// Under a rule that goes by cell, a race shows at once, so only a recent tick counts.
// Under any other rule, a race shows only when the pair later comes close or moves
// apart. So an older tick counts too, if the pair was near the edge of its range.
func (a *Auditor) findRace(o, s *entity) (world.Tick, bool) {
	if !a.sameWorld(o, s) {
		return 0, false
	}
	entities, k := a.frame.World.Entities, a.grid.Cells(a.body(s).ExtentCm)
	if a.has.Workers && entities[o.slot].Worker == entities[s.slot].Worker {
		return 0, false
	}
	for _, x := range o.cellChanges {
		for _, y := range s.cellChanges {
			recent, gap := a.step-x.step <= a.settings.Log.Grace, x.to.Gap(y.to)
			if x.step > 0 && x.step == y.step && (recent || !a.traits.ByCell && k-2 <= gap && gap <= k+2) {
				return x.tick, true
			}
		}
	}
	return 0, false
}

func (a *Auditor) describeRace(o, s *entity, tick world.Tick) string {
	if entities := a.frame.World.Entities; a.has.Workers {
		return fmt.Sprintf("tick %d, a race of workers %d and %d", tick, entities[o.slot].Worker, entities[s.slot].Worker)
	}
	return fmt.Sprintf("tick %d; a worker column would show whether it was a race", tick)
}
