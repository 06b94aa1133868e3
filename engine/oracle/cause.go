package oracle

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// race returns the last moves of the two in a finding, neither of which saw the other.
func (o *Oracle) race(f *Finding) (race Race) {
	var moves []ranges.Relocation
	for _, r := range o.now.Range.Relocations {
		if r.Channel != f.Channel || r.Entity != f.Pair.Observer && r.Entity != f.Pair.Subject {
			continue
		}
		for _, earlier := range moves {
			neitherSaw := r.Synced < earlier.Index && earlier.Synced < r.Index
			if neitherSaw && earlier.Entity != r.Entity && earlier.Region() == r.Region() {
				race = o.blame(f, earlier, r)
			}
		}
		moves = append(moves, r)
	}
	return race
}

// blame picks one of two moves that each missed the other: the one whose event
// made the pair wrong, or else the later.
func (o *Oracle) blame(f *Finding, first, second ranges.Relocation) Race {
	fired := func(r ranges.Relocation) bool {
		return slices.ContainsFunc(o.now.Range.Events, func(e ranges.Event) bool {
			return e.Pair == f.Pair && e.Channel == f.Channel && int(e.Worker) == r.Worker
		})
	}
	if fired(first) && !fired(second) {
		return Race{Late: first, Stale: second}
	}
	return Race{Late: second, Stale: first}
}

func (o *Oracle) describe(r Race) string {
	return fmt.Sprintf("worker %d had synced to #%d; %s's move was #%d",
		r.Late.Worker, r.Late.Synced, o.now.World.Entities[r.Stale.Entity].ID, r.Stale.Index)
}

func (o *Oracle) blameRange(f *Finding) {
	f.Race = o.race(f)
	if f.Race.Happened() {
		f.Cause = o.describe(f.Race)
		return
	}
	f.Cause = fmt.Sprintf("no event told of it: the gap in cells is %d and the range is %d",
		o.gap(f.Pair), o.cells(f.Pair))
}

func (o *Oracle) blameDuplicate(f *Finding, e ranges.Event, earlier []ranges.Event) {
	f.Race = o.race(f)
	twin := slices.IndexFunc(earlier, func(t ranges.Event) bool { return t.Event == e.Event && t.Channel == e.Channel })
	standing, stands := o.search(f.Pair, lane(f.Channel))
	switch {
	case f.Race.Happened() && twin >= 0:
		if f.Race.Late.Worker != int(e.Worker) {
			f.Race = Race{Late: f.Race.Stale, Stale: f.Race.Late}
		}
		f.Cause = fmt.Sprintf("workers %d and %d both fired: %s", earlier[twin].Worker, e.Worker, o.describe(f.Race))
	case stands:
		f.Race = Race{}
		f.Cause = fmt.Sprintf("worker %d fired rightly, but the pair had been %s since tick %d",
			e.Worker, [...]string{Ghost: "a ghost", Missed: "missed"}[o.open[standing].Kind], o.open[standing].From)
	case f.Race.Happened():
		f.Cause = o.describe(f.Race)
	default:
		f.Cause = fmt.Sprintf("worker %d fired for a pair that had not changed", e.Worker)
	}
}

func (o *Oracle) blameAOI(f *Finding) {
	distance := o.distance(f.Pair) + " apart"
	i, below := o.search(f.Pair, lane(ranges.Visual))
	extra, lacking := o.misdisclosed(f.Pair)
	switch s := o.roster.find(f.Pair); {
	case s.has(visible) && extra != 0:
		f.Cause = strings.Join(o.rules.Fields.Names(extra), " and ") + " disclosed outside the audience"
	case s.has(visible) && lacking != 0:
		f.Cause = "it is not told " + strings.Join(o.rules.Fields.Names(lacking), " or ")
	case f.Kind == Ghost && o.together(f.Pair) && o.barred(f.Pair) != "":
		f.Cause = distance + ", but " + o.barred(f.Pair)
	case below && o.open[i].Kind == f.Kind:
		f.Tolerated = o.open[i].Tolerated
		f.Cause = fmt.Sprintf("%s, but the range layer has been wrong since tick %d", distance, o.open[i].From)
	case f.Kind == Missed && !o.inRange(f.Pair):
		f.Cause = fmt.Sprintf("%s, but the gap in cells is %d and grid.range is only %d",
			distance, o.gap(f.Pair), o.cells(f.Pair))
	default:
		f.Cause = fmt.Sprintf("%s, with enter at %s m and leave at %s m",
			distance, geom.FormatMetres(o.places[f.Pair.Observer].enterCm), geom.FormatMetres(o.places[f.Pair.Observer].leaveCm))
	}
}

// distance rounds up, so that what is past a radius never reads as equal to it.
func (o *Oracle) distance(pair world.Pair) string {
	return fmt.Sprintf("%.2f m", math.Ceil(o.now.World.DistanceCm(pair))/100)
}
