package oracle

import (
	"cmp"
	"slices"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// updateFinding opens, keeps or closes the finding of one pair on one stream. The events say that
// the pair is entered or not, and want is the right answer.
func (o *Oracle) updateFinding(pair world.Pair, s *pairState, st stream, entered, want bool) {
	wrong, kind := entered != want, Ghost
	if want {
		kind = Missed
	}
	s.set(st.wrong(), wrong)

	i, isOpen := o.searchOpen(pair, st)
	if isOpen {
		if wrong && o.open[i].Kind == kind {
			return
		}
		o.closeFinding(i)
	}
	if wrong {
		f := o.newFinding(pair, st, kind)
		if st == aoiStream {
			o.explainAOI(&f)
		} else {
			o.explainRange(&f)
		}
		o.open = slices.Insert(o.open, i, f)
	}
}

func (o *Oracle) closeFinding(i int) {
	o.open[i].Healed = true
	o.ended = append(o.ended, o.open[i])
	o.open = slices.Delete(o.open, i, i+1)
}

// reportDuplicate records an event that did not change the state of its pair.
func (o *Oracle) reportDuplicate(e ranges.Event, earlier []ranges.Event) {
	kind := DuplicateLeave
	if e.Transition == world.Enter {
		kind = DuplicateEnter
	}
	f := o.newFinding(e.Pair, stream(e.Channel), kind)
	f.Ticks, f.Healed = 1, true
	o.explainDuplicate(&f, e, earlier)
	o.ended = append(o.ended, f)
}

func (o *Oracle) newFinding(pair world.Pair, st stream, kind Kind) Finding {
	entities := o.evidence.World.Entities
	f := Finding{
		Serial: o.nextSerial, Layer: world.LayerAOI, Kind: kind, Pair: pair,
		Observer: entities[pair.Observer].ID, Subject: entities[pair.Subject].ID,
		From: o.evidence.Tick, To: o.evidence.Tick,
	}
	o.nextSerial++
	if st != aoiStream {
		f.Layer, f.Channel = world.LayerRange, ranges.Channel(st)
		f.Tolerated = o.scanRepairs(f.Channel, kind)
	}
	return f
}

// scanRepairs reports whether a channel's periodic scan is guaranteed to heal this kind of
// finding.
func (o *Oracle) scanRepairs(c ranges.Channel, kind Kind) bool {
	return o.channels[c] == ranges.B && (kind == Ghost || kind == Missed && o.ranges.Scan == ranges.ScanBoth)
}

// ageOpenFindings extends every open finding to include this tick.
func (o *Oracle) ageOpenFindings() {
	for i := range o.open {
		f := &o.open[i]
		f.To = o.evidence.Tick
		f.Ticks++
		if f.Layer == world.LayerRange && f.Ticks > o.ranges.ScanEveryTicks {
			f.Tolerated = false
		}
	}
}

// searchOpen returns the index of the open finding of a pair and stream, or the index at which to
// insert it.
func (o *Oracle) searchOpen(pair world.Pair, st stream) (int, bool) {
	return slices.BinarySearchFunc(o.open, pair, func(f Finding, pair world.Pair) int {
		return cmp.Or(f.Pair.Compare(pair), cmp.Compare(streamOf(&f), st))
	})
}
