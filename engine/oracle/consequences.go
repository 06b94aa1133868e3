package oracle

import (
	"fmt"
	"slices"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// explainConsequences looks at each aoi finding that began on this tick, and finds out whether a
// tolerated finding on another pair caused it. That happens because some pairs are decided by
// others: a subject by the player's other viewpoints, a child by its parent, and the last place of a
// cap by every nearer subject. A finding with such a cause is tolerated too.
func (o *Oracle) explainConsequences() {
	if !o.scanRepairs(ranges.Visual, Missed) {
		return
	}
	for _, explain := range []func(*Finding) string{o.missedByViewpoint, o.displacedInCap, o.wrongParent} {
		for i := range o.open {
			if f := &o.open[i]; f.Layer == world.LayerAOI && f.Ticks == 0 && !f.Tolerated {
				if cause := explain(f); cause != "" {
					f.Tolerated, f.Cause = true, o.distance(f.Pair)+" apart, but "+cause
				}
			}
		}
	}
}

func (o *Oracle) missedByViewpoint(f *Finding) (cause string) {
	if f.Kind != Missed {
		return ""
	}
	return o.toleratedMiss(o.newViewer(f.Pair.Observer), o.rootOf(f.Pair.Subject))
}

// toleratedMiss describes a tolerated miss of a subject by any of a player's viewpoints, or returns "".
func (o *Oracle) toleratedMiss(v viewer, subject world.Slot) string {
	for _, from := range v.viewpoints {
		pair, missed := world.Pair{Observer: from, Subject: subject}, false
		if i, isOpen := o.searchOpen(pair, stream(ranges.Visual)); isOpen {
			missed = o.open[i].Kind == Missed && o.open[i].Tolerated
		} else if o.tracked.find(pair) == nil && o.inRange(pair) { // the viewpoint is outside the sample
			missed = !slices.Contains(o.evidence.Entered(ranges.Visual, from), subject)
		}
		if entities := o.evidence.World.Entities; missed {
			return fmt.Sprintf("the range layer has missed %s → %s", entities[from].ID, entities[subject].ID)
		}
	}
	return ""
}

func (o *Oracle) displacedInCap(f *Finding) (cause string) {
	v := o.newViewer(f.Pair.Observer)
	if v.cap == 0 || o.blockedReason(f.Pair) != "" {
		return ""
	}
	// A subject that was wrong on the previous tick has the wrong band on this tick.
	for _, other := range slices.Concat(o.open, o.ended) {
		if other.Layer == world.LayerAOI && other.Tolerated && other.Pair.Observer == v.player {
			return fmt.Sprintf("it shares a cap with %s, which has been wrong since tick %d", other.Subject, other.From)
		}
	}
	for subject := range o.locations {
		if miss := o.toleratedMiss(v, world.Slot(subject)); miss != "" {
			return "the player has a cap, and " + miss
		}
	}
	return ""
}

func (o *Oracle) wrongParent(f *Finding) (cause string) {
	root := world.Pair{Observer: f.Pair.Observer, Subject: o.rootOf(f.Pair.Subject)}
	if i, isOpen := o.searchOpen(root, aoiStream); isOpen && o.open[i].Tolerated && o.open[i].Kind == f.Kind {
		return fmt.Sprintf("it is attached to %s, which has been wrong since tick %d", o.open[i].Subject, o.open[i].From)
	}
	return ""
}
