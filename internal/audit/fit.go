package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
)

// fit is what the first events say of the rule that the server really uses.
type fit struct{ samples [2][]sample } // of Leaves, then Enters

// fewest is how many Enters it takes to tell one rule from another.
const fewest = 10

// agreeing is how many events must cross one radius. A single one may as well be the bug.
const agreeing = 2

// sample is a pair on the ticks up to one of its events.
type sample struct {
	distanceCm [lags + 1]float64 // the newest first
	gap        int64
	crossed    bool // one of them had just changed cell
}

func (f fit) clone() fit {
	return fit{[2][]sample{slices.Clip(f.samples[0]), slices.Clip(f.samples[1])}}
}

// learn takes note of an event that only a walk can have caused.
func (a *Auditor) learn(o, s *entity, entered bool) {
	const most = 5000
	if !entered && a.truncated(o, s, 0) {
		a.rounding.noes++
	}
	if jumped := max(o.jumped, s.jumped); !entered && jumped > 0 && a.step-jumped < lags {
		a.teleports.noes++
	}
	samples := &a.fit.samples[0]
	if entered {
		samples = &a.fit.samples[1]
	}
	if len(*samples) == most || max(o.appeared, s.appeared) == a.step || max(o.jumped, s.jumped) == a.step {
		return
	}
	next := sample{gap: a.gap(o, s), crossed: max(o.crossings[0].step, s.crossings[0].step) >= max(a.step-1, 1)}
	for i := range next.distanceCm {
		next.distanceCm[i] = a.frame.World.Entities[s.slot].Footprint.DistanceCm(s.past[i].To(o.past[i]))
	}
	*samples = append(*samples, next)
}

// Fit is the settings that seem to explain a log's events better than those given.
type Fit struct {
	Enter *float64 `json:"enter,omitempty"` // metres
	Leave *float64 `json:"leave,omitempty"`
	Range *int64   `json:"range,omitempty"` // cells
	Grace *int     `json:"grace,omitempty"` // ticks
	Flags string   `json:"flags"`

	assignments []settings.Assignment // as Flags
}

func (f *Fit) set(key settings.Key, value any) *Fit {
	f.assignments = append(f.assignments, settings.Assign("--set", key, fmt.Sprint(value)))
	f.Flags = strings.TrimSpace(fmt.Sprintf("%s --set %s=%v", f.Flags, key, value))
	return f
}

// Over returns s as the Flags would change it.
func (f *Fit) Over(s settings.Settings) (settings.Settings, error) { return s.With(f.assignments...) }

// Late returns the Fit of a log whose events come so many ticks after their moves.
func Late(ticks int) *Fit { return (&Fit{Grace: &ticks}).set(settings.LogGrace, ticks) }

// Fit estimates from a sample of the events. It returns nil if the settings fit, or nothing else does.
func (a *Auditor) Fit() *Fit {
	inUse := a.log.Rule != settings.ByCells
	enterCm, enterBetter := bestRadius(a.fit.samples[1], a.enterCm, inUse)
	leaveCm, leaveBetter := bestRadius(a.fit.samples[0], a.leaveCm, inUse)
	if k, fits := bestRange(a.fit.samples[1]); fits && (a.log.Rule != settings.ByCells || k != a.grid.Cells(0)) {
		return (&Fit{Range: &k}).set(settings.LogRule, settings.ByCells).set(settings.Range, k)
	}
	if !enterBetter && !leaveBetter || !inUse && len(a.fit.samples[1]) < fewest {
		return nil
	}
	if leaveBetter {
		enterCm = min(enterCm, leaveCm)
	}
	if leaveCm = max(leaveCm, enterCm); len(a.fit.samples[0]) == 0 {
		leaveCm = max(enterCm, a.leaveCm)
	}
	f := &Fit{Enter: new(geom.Metres(enterCm)), Leave: new(geom.Metres(leaveCm))}
	if f.set(settings.Enter, *f.Enter).set(settings.Leave, *f.Leave); a.log.Rule == settings.ByCells {
		f.set(settings.LogRule, settings.ByRadius)
	}
	return f
}

// bestRadius returns the one that the most events crossed, at whichever lag does
// best, if that is most of them and clearly more than crossed the one in use.
func bestRadius(samples []sample, givenCm int32, inUse bool) (radiusCm int32, better bool) {
	type end struct {
		cm   float64
		step int
	}
	most, given, radiusCm := 0, 0, givenCm
	for lag := range lags {
		ends, crossed := make([]end, 0, 2*len(samples)), 0
		for _, s := range samples {
			// Each position may be half a centimetre out.
			lo, hi := min(s.distanceCm[lag], s.distanceCm[lag+1])-1, max(s.distanceCm[lag], s.distanceCm[lag+1])+1
			if ends = append(ends, end{lo, 1}, end{hi, -1}); lo <= float64(givenCm) && float64(givenCm) <= hi {
				crossed++
			}
		}
		slices.SortFunc(ends, func(a, b end) int { return cmp.Or(cmp.Compare(a.cm, b.cm), b.step-a.step) })
		given, crossed = max(given, crossed), 0
		for i, e := range ends {
			if crossed += e.step; crossed > most {
				most, radiusCm = crossed, roundest(e.cm, ends[i+1].cm)
			}
		}
	}
	if better = most >= agreeing && 2*most > len(samples) && (!inUse || 10*given < 8*most); !better {
		return givenCm, false
	}
	return radiusCm, true
}

// roundest returns the number between two that a person would most likely have chosen.
func roundest(loCm, hiCm float64) int32 {
	for _, unit := range []float64{10000, 5000, 1000, 500, 100, 50, 10, 5} {
		if n := math.Floor(hiCm/unit) * unit; n >= loCm {
			return int32(min(n, geom.LimitCm))
		}
	}
	return int32(min(hiCm, geom.LimitCm))
}

// bestRange returns the gap at which pairs enter, if nearly all do so on a change of cell.
func bestRange(enters []sample) (k int64, fits bool) {
	counts := map[int64]int{}
	for _, s := range enters {
		if s.crossed {
			if counts[s.gap]++; counts[s.gap] > counts[k] {
				k = s.gap
			}
		}
	}
	return k, len(enters) >= fewest && 10*counts[k] >= 8*len(enters)
}
