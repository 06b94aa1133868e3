package analysis

import (
	"aoiviz/engine/world"
	"aoiviz/internal/explain"
)

// FailedExpectation is the first failure of an expectation, with the reason.
type FailedExpectation struct {
	Line     int        `json:"line"`
	Tick     world.Tick `json:"tick"`
	Observer string     `json:"observer"` // "" if the failure is that the team has no player
	Team     string     `json:"team,omitempty"`
	Subject  string     `json:"subject"`
	Field    string     `json:"field,omitempty"`
	Sees     bool       `json:"sees"`
	Cause    string     `json:"cause"`
}

// FailedExpectations returns the checks that have failed, in order of failure. The result is never nil.
func FailedExpectations(checks []explain.Check) []FailedExpectation {
	failed := []FailedExpectation{}
	for _, c := range explain.Unmet(checks) {
		failed = append(failed, FailedExpectation{c.Line, c.FailedTick, c.FailedObserver, c.Team, c.Subject, c.Field, c.Sees, c.Failure})
	}
	return failed
}
