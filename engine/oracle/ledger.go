package oracle

import (
	"cmp"
	"slices"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// settle opens, keeps or heals the finding of one pair on one lane.
func (o *Oracle) settle(pair world.Pair, s *state, l lane, told, truth bool) {
	wrong, kind := told != truth, Ghost
	if truth {
		kind = Missed
	}
	if !wrong && !s.has(l.wrong()) {
		return
	}
	s.set(l.wrong(), wrong)

	i, stands := o.search(pair, l)
	if stands {
		if wrong && o.open[i].Kind == kind {
			return
		}
		o.heal(i)
	}
	if wrong {
		f := o.begin(pair, l, kind)
		if l == aoiLane {
			o.blameAOI(&f)
		} else {
			o.blameRange(&f)
		}
		o.open = slices.Insert(o.open, i, f)
	}
}

func (o *Oracle) heal(i int) {
	o.open[i].Healed = true
	o.ended = append(o.ended, o.open[i])
	o.open = slices.Delete(o.open, i, i+1)
}

// duplicate records an event that was no transition.
func (o *Oracle) duplicate(e ranges.Event, earlier []ranges.Event) {
	kind := DuplicateLeave
	if e.Transition == world.Enter {
		kind = DuplicateEnter
	}
	f := o.begin(e.Pair, lane(e.Channel), kind)
	f.Ticks, f.Healed = 1, true
	o.blameDuplicate(&f, e, earlier)
	o.ended = append(o.ended, f)
}

func (o *Oracle) begin(pair world.Pair, l lane, kind Kind) Finding {
	entities := o.now.World.Entities
	f := Finding{
		Serial: o.serials, Layer: world.LayerAOI, Kind: kind, Pair: pair,
		Observer: entities[pair.Observer].ID, Subject: entities[pair.Subject].ID,
		From: o.now.Tick, To: o.now.Tick,
	}
	o.serials++
	if l != aoiLane {
		f.Layer, f.Channel = world.LayerRange, ranges.Channel(l)
		f.Tolerated = o.scanRepairs(f.Channel, kind)
	}
	return f
}

// scanRepairs reports whether a channel promises to heal this kind of finding.
func (o *Oracle) scanRepairs(c ranges.Channel, kind Kind) bool {
	return o.channels[c] == ranges.B && (kind == Ghost || kind == Missed && o.ranges.Scan == ranges.ScanBoth)
}

// age counts this tick into the findings that stand.
func (o *Oracle) age() {
	for i := range o.open {
		f := &o.open[i]
		f.To = o.now.Tick
		f.Ticks++
		if f.Layer == world.LayerRange && f.Ticks > o.ranges.ScanEveryTicks {
			f.Tolerated = false
		}
	}
}

// search returns where the open finding of a pair and lane is, or would go.
func (o *Oracle) search(pair world.Pair, l lane) (int, bool) {
	return slices.BinarySearchFunc(o.open, pair, func(f Finding, pair world.Pair) int {
		return cmp.Or(f.Pair.Compare(pair), cmp.Compare(laneOf(&f), l))
	})
}
