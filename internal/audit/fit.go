package audit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
)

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
