package audit

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// Cause is what probably went wrong in the server. It is inference: the log shows
// only that a finding has its marks.
type Cause uint8

// The causes.
const (
	Unexplained Cause = iota
	Race
	IDReused
	Teleport
	CentreUsed
	Rounding
	DespawnedSilently
	NeverObserves
)

var causes = [...]struct{ name, title, advice string }{
	Unexplained: {"unknown", "no pattern that is known here", "check log.rule and the radii; a server that also filters by sight or permission needs at-most"},
	Race:        {"race", "both changed cell on that tick", "each thread judged its move on a stale grid that lacked the other's; try the cut under a2 or b"},
	IDReused:    {"id-reused", "id reused", "the new entity inherited the old one's pairs; end them on despawn, or key them by id and generation"},
	Teleport:    {"teleport", "teleport", "a jump skips the code that looks at the old or the new neighbours"},
	CentreUsed:  {"centre-used", "centre used for surface", "distance is taken to the subject's centre, and its radius is left out"},
	Rounding:    {"negative-rounding", "negative-coordinate rounding", "integer division truncates towards zero, and makes cells -1 and 0 one; use floor"},

	DespawnedSilently: {"despawn", "no Leave on despawn", "if clients learn of it in another way, pass --set log.despawn_leaves=true"},
	NeverObserves:     {"never-observes", "the observer has no events at all", "it may be no player: log a player column"},
}

func (c Cause) String() string { return causes[c].name }

// Title says it in a few words.
func (c Cause) Title() string { return causes[c].title }

// Advice says what to look for.
func (c Cause) Advice() string { return causes[c].advice }

// votes is the evidence for and against a theory about the whole server.
type votes struct{ ayes, noes int }

// blame words a finding as it begins.
func (a *Auditor) blame(f *Finding, o, s *entity, p *pair) {
	detail := ""
	tick, raced := a.raced(o, s)
	recent := func(step int) bool { return step > 0 && a.step-step <= min(a.log.Grace, 10) }
	switch {
	case !f.Kind.Lasting() && p.blamed != Unexplained:
		f.Likely, f.Origin, detail = p.blamed, p.origin, "it follows from the pair's last finding"
	case !s.present() && s.accounted() && f.Kind == oracle.Ghost:
		f.Likely = DespawnedSilently
	case f.Kind == oracle.Missed && a.byRule(a.body(o).Pos, a.body(s).Pos, 0) != in:
		f.Likely, detail = CentreUsed, "only its surface is in range"
	case s.lives > 1 && recent(s.appeared) || s.despawned > 0 && recent(s.spawned):
		f.Likely, detail = IDReused, s.id+" has come back as another entity"
	case !a.together(o, s):
	case a.rounded(f, o, s):
		f.Likely, detail = Rounding, "they are in range if cells are rounded towards zero"
	case (recent(s.jumped) || recent(o.jumped)) && (!raced || a.teleports.ayes >= a.teleports.noes):
		a.teleports.ayes++
		f.Likely, detail = Teleport, textfmt.Either(s.jumped >= o.jumped, s.id, o.id)+" had just jumped"
	case raced:
		f.Likely, f.Origin, detail = Race, tick, a.describeRace(o, s, tick)
	}
	f.Cause = a.evidence(f, o, s) + inference(f.Likely, detail)
}

func inference(c Cause, detail string) string {
	switch {
	case c == Unexplained:
		return ""
	case detail == "":
		return ". Inferred: " + c.Title()
	}
	return ". Inferred: " + c.Title() + " (" + detail + ")"
}

// reused changes the verdict on a ghost of the dead, once its id is alive again.
func (a *Auditor) reused(f *Finding, s *entity) {
	f.Likely = IDReused
	f.Cause = fmt.Sprintf("%s despawned with no Leave", s.id) + inference(IDReused, fmt.Sprint("it is another entity from tick ", a.frame.Tick))
}

func (a *Auditor) evidence(f *Finding, o, s *entity) string {
	switch {
	case f.Kind == oracle.DuplicateEnter:
		return fmt.Sprintf("the Enter on line %d is for a pair that was entered", f.Line)
	case f.Kind == oracle.DuplicateLeave:
		return fmt.Sprintf("the Leave on line %d is for a pair that was not entered", f.Line)
	case !o.present() || !s.present():
		return fmt.Sprintf("%s has despawned, with no Leave since line %d", textfmt.Either(s.present(), o.id, s.id), f.Line)
	case !a.together(o, s):
		return fmt.Sprintf("they are in different regions or instances, with no Leave since line %d", f.Line)
	}
	where, limit := "", textfmt.Either(f.Kind == oracle.Ghost, "past leave "+geom.FormatMetres(a.leaveCm), "within enter "+geom.FormatMetres(a.enterCm))
	if a.log.Rule == settings.ByCells {
		where = fmt.Sprintf("%s apart, with a range of %d", textfmt.Count(int(a.gap(o, s)), "cell"), a.grid.Cells(a.body(s).ExtentCm))
	} else {
		where = fmt.Sprintf("%.2f m apart, %s", a.frame.World.DistanceCm(world.Pair{Observer: o.slot, Subject: s.slot})/100, limit)
	}
	if f.Kind == oracle.Ghost {
		return fmt.Sprintf("%s, with no Leave since line %d", where, f.Line)
	}
	return where + ", with no Enter"
}

func (a *Auditor) gap(o, s *entity) int64 {
	return a.grid.CellOf(o.past[0]).Gap(a.grid.CellOf(s.past[0]))
}

// truncated reports whether, so many ticks ago, a pair was out of range but would
// have been in if cells were rounded towards zero.
func (a *Auditor) truncated(o, s *entity, ago int) bool {
	cell := func(p geom.Point) ranges.Cell { return ranges.Cell{X: p.X / a.grid.CellCm, Y: p.Y / a.grid.CellCm} }
	from, to, k := o.past[ago], s.past[ago], a.grid.Cells(a.body(s).ExtentCm)
	return a.log.Rule == settings.ByCells && a.grid.CellOf(from).Gap(a.grid.CellOf(to)) > k && cell(from).Gap(cell(to)) <= k
}

// rounded reports whether truncation explains a finding. A race near an axis looks
// the same, but its server gets most such pairs right.
func (a *Auditor) rounded(f *Finding, o, s *entity) bool {
	fits := f.Kind == oracle.Ghost && a.truncated(o, s, 0)
	for ago := 1; ago <= lags && f.Kind == oracle.DuplicateLeave; ago++ {
		fits = fits || a.truncated(o, s, ago)
	}
	if fits {
		a.rounding.ayes++
	}
	return fits && a.rounding.ayes >= 10*a.rounding.noes
}

// raced looks for a tick on which both changed cell, near the edge of their range.
// By cells that is just now. By distance, a race shows only once they come close or part.
func (a *Auditor) raced(o, s *entity) (world.Tick, bool) {
	if !a.together(o, s) {
		return 0, false
	}
	entities, k := a.frame.World.Entities, a.grid.Cells(a.body(s).ExtentCm)
	if a.has.Workers && entities[o.slot].Worker == entities[s.slot].Worker {
		return 0, false
	}
	for _, x := range o.crossings {
		for _, y := range s.crossings {
			lately, gap := a.step-x.step <= a.log.Grace, x.to.Gap(y.to)
			if x.step > 0 && x.step == y.step && (lately || a.log.Rule != settings.ByCells && k-2 <= gap && gap <= k+2) {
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
