package audit

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
)

const (
	lags       = 3    // a fit allows events to be from 0 to lags-1 ticks late
	minEnters  = 10   // fewer Enters cannot tell one kind of rule from another
	maxSamples = 5000 // of Enters, and likewise of Leaves
)

// eventSamples holds the first events of a log. Each is a sample of the boundary
// of the rule that the server really uses.
type eventSamples struct{ enters, leaves []sample }

// sample describes a pair on the ticks up to one of its events.
type sample struct {
	distanceCm  [lags + 1]float64 // newest first
	gap         int64             // in cells
	changedCell bool              // one of the two entities had just changed cell
}

// clone clips the slices, so that the copy and the original can both append.
func (s eventSamples) clone() eventSamples {
	return eventSamples{slices.Clip(s.enters), slices.Clip(s.leaves)}
}

// addSample records an event, unless a spawn or a jump may have caused it. Only an
// ordinary move shows where the boundary is.
func (a *Auditor) addSample(o, s *entity, entered bool) {
	samples := &a.samples.leaves
	if entered {
		samples = &a.samples.enters
	}
	if len(*samples) == maxSamples || max(o.appeared, s.appeared) == a.step || max(o.jumped, s.jumped) == a.step {
		return
	}
	next := sample{
		gap:         a.cellOf(o.past[0]).Gap(a.cellOf(s.past[0])),
		changedCell: max(o.cellChanges[0].step, s.cellChanges[0].step) >= max(a.step-1, 1),
	}
	for i := range next.distanceCm {
		next.distanceCm[i] = a.frame.World.Entities[s.slot].Footprint.DistanceCm(s.past[i].To(o.past[i]))
	}
	*samples = append(*samples, next)
}

// EstimateFit estimates better radii, or a range in cells, from a sample of the events so far.
// It returns nil if the current settings fit, or if no other settings fit.
//
// Package learn knows many more rules. But it needs a second pass over the log, and enough events
// to tell its rules apart, whereas two events can correct a radius.
func (a *Auditor) EstimateFit() *Fit {
	if a.settings.Log.EffectiveRule() == settings.ByExpression {
		return nil // no other rule can replace an expression
	}
	for _, t := range ruleTypes {
		if t.fit == nil {
			continue
		}
		if f := t.fit(&a.samples, a.settings, a.traits); f != nil {
			return f
		}
	}
	return nil
}

// fitRadii suggests the enter and leave radii that most Enters and Leaves crossed.
func fitRadii(samples *eventSamples, current settings.Settings, traits Traits) *Fit {
	given, inUse := current.Engine.Interest, slices.Contains(traits.Settings, settings.Leave)
	enterCm, enterBetter := bestRadius(samples.enters, given.EnterCm, inUse)
	leaveCm, leaveBetter := bestRadius(samples.leaves, given.LeaveCm, inUse)
	if !enterBetter && !leaveBetter || !inUse && len(samples.enters) < minEnters {
		return nil
	}
	if leaveBetter {
		enterCm = min(enterCm, leaveCm)
	}
	leaveCm = max(leaveCm, enterCm)

	f := &Fit{Enter: new(geom.Metres(enterCm)), Leave: new(geom.Metres(leaveCm))}
	f.set(settings.Enter, *f.Enter).set(settings.Leave, *f.Leave)
	if !inUse {
		f.set(settings.LogRule, settings.ByRadius)
	}
	return f
}

// bestRadius finds the radius that the most sampled pairs crossed, trying each lag.
// Each pair's move covers an interval of distances, and a sweep over the ends of the
// intervals finds where most of them overlap.
//
// The radius is better than givenCm if more than half of the pairs crossed it and,
// when givenCm is in use, clearly more than crossed givenCm. Otherwise the result is givenCm.
func bestRadius(samples []sample, givenCm int32, inUse bool) (radiusCm int32, better bool) {
	const minCrossings = 2 // a single event may be the bug
	type endpoint struct {
		cm    float64
		delta int // 1 where an interval starts, and -1 where it ends
	}
	most, crossedGiven := 0, 0
	for lag := range lags {
		ends, crossed := make([]endpoint, 0, 2*len(samples)), 0
		for _, s := range samples {
			// Each position was rounded by up to half a centimetre.
			lo, hi := min(s.distanceCm[lag], s.distanceCm[lag+1])-1, max(s.distanceCm[lag], s.distanceCm[lag+1])+1
			ends = append(ends, endpoint{lo, 1}, endpoint{hi, -1})
			if lo <= float64(givenCm) && float64(givenCm) <= hi {
				crossed++
			}
		}
		crossedGiven = max(crossedGiven, crossed)

		slices.SortFunc(ends, func(a, b endpoint) int { return cmp.Or(cmp.Compare(a.cm, b.cm), b.delta-a.delta) })
		overlap := 0
		for i, e := range ends {
			if overlap += e.delta; overlap > most {
				most, radiusCm = overlap, roundestBetween(e.cm, ends[i+1].cm)
			}
		}
	}
	if most < minCrossings || 2*most <= len(samples) || inUse && 10*crossedGiven >= 8*most {
		return givenCm, false
	}
	return radiusCm, true
}

// roundestBetween returns the length in a range that a person would most likely have chosen.
func roundestBetween(loCm, hiCm float64) int32 {
	for _, unit := range []float64{10000, 5000, 1000, 500, 100, 50, 10, 5} {
		if n := math.Floor(hiCm/unit) * unit; n >= loCm {
			return int32(min(n, geom.LimitCm))
		}
	}
	return int32(min(hiCm, geom.LimitCm))
}
