package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// radiusRule is log.rule=radius: a pair must be in within the enter radius, and must
// be out past the leave radius. Distances are measured to the subject's surface.
type radiusRule struct{ enterCm, leaveCm int32 }

func newRadiusRule(s settings.Settings) Rule { return radiiOf(s) }

func radiiOf(s settings.Settings) radiusRule {
	return radiusRule{s.Engine.Interest.EnterCm, s.Engine.Interest.LeaveCm}
}

func (r radiusRule) Verdict(p Pair) Verdict {
	dx, dy := p.SubjectPos.To(p.ObserverPos)
	switch footprint := (geom.Shape{Kind: geom.Sphere, RadiusCm: p.ExtentCm}).Footprint(); {
	case !footprint.Within(dx, dy, r.leaveCm):
		return Out
	case footprint.Within(dx, dy, r.enterCm):
		return In
	}
	return Either
}

func (r radiusRule) ReachCm(extentCm int32) int64 { return int64(r.leaveCm) + int64(extentCm) }

func (r radiusRule) Evidence(p Pair, kind oracle.Kind) string {
	limit := "within the enter radius of " + textfmt.Metres(r.enterCm)
	if kind == oracle.Ghost {
		limit = "past the leave radius of " + textfmt.Metres(r.leaveCm)
	}
	return fmt.Sprintf("%.2f m apart, %s", p.World.DistanceCm(p.Pair)/100, limit)
}

func (r radiusRule) Describe() string {
	return fmt.Sprintf("radius: must be in within %s, and out past %s", textfmt.Metres(r.enterCm), textfmt.Metres(r.leaveCm))
}

func (radiusRule) Traits() Traits {
	return Traits{
		Settings:      []settings.Key{settings.Enter, settings.Leave},
		Layers:        []document.Layer{document.AOILayer, document.ClientLayer, document.RangeLayer},
		RequiresEnter: true,
		HasBand:       true,
		MatchesAOI:    true,
	}
}

// fitRadii suggests the enter and leave radii that most Enters and Leaves crossed.
func fitRadii(samples *eventSamples, current settings.Settings, traits Traits) *Fit {
	given, inUse := radiiOf(current), slices.Contains(traits.Settings, settings.Leave)
	enterCm, enterBetter := bestRadius(samples.enters, given.enterCm, inUse)
	leaveCm, leaveBetter := bestRadius(samples.leaves, given.leaveCm, inUse)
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
