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

// findRace returns the last two concurrent moves of a finding's entities. Two moves are concurrent
// if neither worker had synced the other move.
func (o *Oracle) findRace(f *Finding) (race Race) {
	var moves []ranges.Relocation
	for _, r := range o.evidence.Range.Relocations {
		if r.Channel != f.Channel || r.Entity != f.Pair.Observer && r.Entity != f.Pair.Subject {
			continue
		}
		for _, earlier := range moves {
			concurrent := r.Synced < earlier.Index && earlier.Synced < r.Index
			if concurrent && earlier.Entity != r.Entity && earlier.Region() == r.Region() {
				race = o.attributeRace(f, earlier, r)
			}
		}
		moves = append(moves, r)
	}
	return race
}

// attributeRace decides which of two concurrent moves is Race.Late. It is the move whose event
// made the pair wrong, or else the second move.
func (o *Oracle) attributeRace(f *Finding, first, second ranges.Relocation) Race {
	fired := func(r ranges.Relocation) bool {
		return slices.ContainsFunc(o.evidence.Range.Events, func(e ranges.Event) bool {
			return e.Pair == f.Pair && e.Channel == f.Channel && int(e.Worker) == r.Worker
		})
	}
	if fired(first) && !fired(second) {
		return Race{Late: first, Stale: second}
	}
	return Race{Late: second, Stale: first}
}

func (o *Oracle) describeRace(r Race) string {
	return fmt.Sprintf("worker %d had synced to #%d; %s's move was #%d",
		r.Late.Worker, r.Late.Synced, o.evidence.World.Entities[r.Stale.Entity].ID, r.Stale.Index)
}

func (o *Oracle) explainRange(f *Finding) {
	f.Race = o.findRace(f)
	if f.Race.Happened() {
		f.Cause = o.describeRace(f.Race)
		return
	}
	f.Cause = fmt.Sprintf("no event told of it: the gap in cells is %d and the range is %d",
		o.cellDistance(f.Pair), o.pairRange(f.Pair))
}

func (o *Oracle) explainDuplicate(f *Finding, e ranges.Event, earlier []ranges.Event) {
	f.Race = o.findRace(f)
	original := slices.IndexFunc(earlier, func(t ranges.Event) bool { return t.Event == e.Event && t.Channel == e.Channel })
	i, isOpen := o.searchOpen(f.Pair, stream(f.Channel))
	switch {
	case f.Race.Happened() && original >= 0:
		if f.Race.Late.Worker != int(e.Worker) {
			f.Race = Race{Late: f.Race.Stale, Stale: f.Race.Late}
		}
		f.Cause = fmt.Sprintf("workers %d and %d both fired: %s", earlier[original].Worker, e.Worker, o.describeRace(f.Race))
	case isOpen:
		f.Race = Race{}
		f.Cause = fmt.Sprintf("worker %d fired rightly, but the pair had been %s since tick %d",
			e.Worker, [...]string{Ghost: "a ghost", Missed: "missed"}[o.open[i].Kind], o.open[i].From)
	case f.Race.Happened():
		f.Cause = o.describeRace(f.Race)
	default:
		f.Cause = fmt.Sprintf("worker %d fired for a pair that had not changed", e.Worker)
	}
}

func (o *Oracle) explainAOI(f *Finding) {
	distance := o.distance(f.Pair) + " apart"
	i, rangeOpen := o.searchOpen(f.Pair, stream(ranges.Visual))
	extra, missing := o.fieldErrors(f.Pair, new(o.disclosedTo(f.Pair.Observer)))
	observer, subject := &o.evidence.World.Bodies[f.Pair.Observer], &o.evidence.World.Bodies[f.Pair.Subject]
	switch s := o.tracked.find(f.Pair); {
	case s.has(visible) && extra != 0:
		f.Cause = strings.Join(o.rules.Fields.Names(extra), " and ") + " disclosed outside the audience"
	case s.has(visible) && missing != 0:
		f.Cause = "it is not told " + strings.Join(o.rules.Fields.Names(missing), " or ")
	case f.Kind == Ghost && o.observes[f.Pair.Observer] && subject.Alive && subject.Region == observer.Region && o.blockedReason(f.Pair) != "":
		f.Cause = distance + ", but " + o.blockedReason(f.Pair)
	case rangeOpen && o.open[i].Kind == f.Kind:
		f.Tolerated = o.open[i].Tolerated
		f.Cause = fmt.Sprintf("%s, but the range layer has been wrong since tick %d", distance, o.open[i].From)
	case o.describeRules(f.Pair) != "":
		f.Cause = distance + ", and " + o.describeRules(f.Pair)
	case f.Kind == Missed && !o.inRange(f.Pair):
		f.Cause = fmt.Sprintf("%s, but the gap in cells is %d and grid.range is only %d",
			distance, o.cellDistance(f.Pair), o.pairRange(f.Pair))
	default:
		f.Cause = fmt.Sprintf("%s, with enter at %s m and leave at %s m",
			distance, geom.FormatMetres(o.locations[f.Pair.Observer].enterCm), geom.FormatMetres(o.locations[f.Pair.Observer].leaveCm))
	}
}

// blockedReason returns why the observer cannot see the subject whatever the radii are, or "".
func (o *Oracle) blockedReason(pair world.Pair) (reason string) {
	w := o.evidence.World
	observer, subject := &w.Entities[pair.Observer], &w.Entities[pair.Subject]
	seesIt := func(from world.Slot) bool { return o.inSight(world.Pair{Observer: from, Subject: pair.Subject}) }
	needsSight := !observer.XRay && !o.alwaysRelevant(pair) && o.locations[pair.Subject].parent == world.Nobody
	switch v := o.newViewer(pair.Observer); {
	case observer.Instance != subject.Instance:
		return "in another instance"
	case subject.HiddenFrom(&observer.Standing):
		return "hidden"
	case needsSight && !seesIt(pair.Observer) && !slices.ContainsFunc(v.viewpoints, seesIt):
		return "out of sight"
	}
	return ""
}

// describeRules names the rules that decide a pair, other than the player's radii. It returns "" if
// there are none.
func (o *Oracle) describeRules(pair world.Pair) string {
	entities, v := o.evidence.World.Entities, o.newViewer(pair.Observer)
	subject := &entities[pair.Subject]
	if parent := o.locations[pair.Subject].parent; parent != world.Nobody {
		return "it is a child of " + entities[parent].ID
	}
	if o.alwaysRelevant(pair) {
		return fmt.Sprintf("it has always: %v", subject.Always)
	}
	var rules []string
	if subject.SeenWithinCm > 0 {
		rules = append(rules, "it is seen within "+geom.FormatMetres(subject.SeenWithinCm)+" m")
	}
	if o.rules.VerticalCm > 0 {
		rules = append(rules, fmt.Sprintf("the gap in height is %.2f m, with a limit of %s m", float64(o.heightGapCm(pair))/100, geom.FormatMetres(o.rules.VerticalCm)))
	}
	if len(v.viewpoints) > 1 {
		rules = append(rules, fmt.Sprintf("the player has %d viewpoints", len(v.viewpoints)))
	}
	if v.cap > 0 {
		rules = append(rules, fmt.Sprintf("the cap is %d", v.cap))
	}
	return strings.Join(rules, "; ")
}

// distance formats the distance of a pair. It rounds up, so that a distance beyond a radius is
// never printed as equal to the radius.
func (o *Oracle) distance(pair world.Pair) string {
	return fmt.Sprintf("%.2f m", math.Ceil(o.distanceCm(pair))/100)
}
