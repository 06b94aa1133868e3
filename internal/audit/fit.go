package audit

import (
	"fmt"
	"slices"
	"strings"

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
		gap:         a.grid.CellOf(o.past[0]).Gap(a.grid.CellOf(s.past[0])),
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

	assignments []settings.Assignment // the same changes as Flags
}

func (f *Fit) set(key settings.Key, value any) *Fit {
	f.assignments = append(f.assignments, settings.Assign("--set", key, fmt.Sprint(value)))
	f.Flags = strings.TrimSpace(fmt.Sprintf("%s --set %s=%v", f.Flags, key, value))
	return f
}

// Apply returns s with the changes that Flags would make.
func (f *Fit) Apply(s settings.Settings) (settings.Settings, error) { return s.With(f.assignments...) }

// GraceFit returns the Fit for a log whose events come this many ticks after the moves that cause them.
func GraceFit(ticks int) *Fit { return (&Fit{Grace: &ticks}).set(settings.LogGrace, ticks) }

// EstimateFit estimates better settings from a sample of the events so far. It
// returns nil if the current settings fit, or if no other settings fit.
func (a *Auditor) EstimateFit() *Fit {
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
