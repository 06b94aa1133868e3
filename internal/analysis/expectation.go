package analysis

import (
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
)

// FailedExpectation is a [document.Expectation] that did not hold, with the reason.
type FailedExpectation struct {
	Line     int        `json:"line"`
	Tick     world.Tick `json:"tick"`
	Observer string     `json:"observer"`
	Subject  string     `json:"subject"`
	Field    string     `json:"field,omitempty"`
	Sees     bool       `json:"sees"`
	Cause    string     `json:"cause"`
}

// CheckExpectations checks the expectations of the tick that view shows.
func CheckExpectations(doc *document.Document, view document.View) (checked int, failed []FailedExpectation) {
	for _, x := range doc.Expected(view.Frame().Tick) {
		checked++
		if cause := explain.CheckExpectation(view, x); cause != "" {
			failed = append(failed, FailedExpectation{x.Line, x.Tick, x.Observer, x.Subject, x.Field, x.Sees, cause})
		}
	}
	return checked, failed
}
