package audit

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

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

// Fit holds settings that seem to explain a log's events better than the current settings.
type Fit struct {
	Enter *float64 `json:"enter,omitempty"` // metres
	Leave *float64 `json:"leave,omitempty"`
	Range *int64   `json:"range,omitempty"` // cells
	Grace *int     `json:"grace,omitempty"` // ticks
	Flags string   `json:"flags"`
	// Summary says the rule in words, if it was learned.
	Summary string `json:"summary,omitempty"`

	assignments []settings.Assignment // the same changes as Flags
}

func (f *Fit) set(key settings.Key, value any) *Fit {
	f.assignments = append(f.assignments, settings.Assign("--set", key, fmt.Sprint(value)))
	argument := fmt.Sprintf("%s=%v", key, value)
	if !plainArgument.MatchString(argument) {
		argument = "'" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
	}
	f.Flags = strings.TrimSpace(f.Flags + " --set " + argument)
	return f
}

// plainArgument matches text that needs no quotes in a shell.
var plainArgument = regexp.MustCompile(`^[\w.,=/:-]*$`)

// NewFit returns the Fit that makes those assignments that would change the current
// settings, or nil if none would. It leaves out a tolerance that only allows for rounding.
func NewFit(current settings.Settings, assignments []settings.Assignment) *Fit {
	const roundingCm = 5
	next, err := current.With(assignments...)
	if err != nil {
		return nil
	}
	f := &Fit{}
	for _, a := range assignments {
		setting, _ := settings.Lookup(a.Key)
		// Another rule is always given with its range.
		needed := setting.Get(next) != setting.Get(current) ||
			next.Log.Rule != current.Log.Rule && (a.Key == settings.Range || a.Key == settings.Enter || a.Key == settings.Leave)
		if needed && (a.Key != settings.LogTolerance || next.Log.ToleranceCm > roundingCm) {
			f.set(a.Key, a.Value)
		}
	}
	if f.changes(settings.Enter, settings.Leave) {
		f.Enter, f.Leave = new(geom.Metres(next.Engine.Interest.EnterCm)), new(geom.Metres(next.Engine.Interest.LeaveCm))
	}
	if f.changes(settings.Range) {
		f.Range = new(int64(next.Engine.Ranges.RangeCells))
	}
	if f.changes(settings.LogGrace) {
		f.Grace = &next.Log.Grace
	}
	if f.assignments == nil {
		return nil
	}
	return f
}

func (f *Fit) changes(keys ...settings.Key) bool {
	return slices.ContainsFunc(f.assignments, func(a settings.Assignment) bool { return slices.Contains(keys, a.Key) })
}

// OnlyTiming reports whether the Fit keeps the rule, and only allows the events to be later.
func (f *Fit) OnlyTiming() bool {
	return f.Grace != nil && !slices.ContainsFunc(f.assignments, func(a settings.Assignment) bool {
		return a.Key != settings.LogGrace && a.Key != settings.LogTolerance
	})
}

// Apply returns s with the changes that Flags would make.
func (f *Fit) Apply(s settings.Settings) (settings.Settings, error) { return s.With(f.assignments...) }

// GraceFit returns the Fit for a log whose events come this many ticks after the moves that cause them.
func GraceFit(ticks int) *Fit { return (&Fit{Grace: &ticks}).set(settings.LogGrace, ticks) }

// EstimateFit estimates better settings from a sample of the events so far. It
// returns nil if the current settings fit, or if no other settings fit.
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
