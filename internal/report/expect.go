package report

import (
	"fmt"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
)

// Expectation is one that failed.
type Expectation struct {
	Line     int        `json:"line"`
	Tick     world.Tick `json:"tick"`
	Observer string     `json:"observer"`
	Subject  string     `json:"subject"`
	Field    string     `json:"field,omitempty"`
	Sees     bool       `json:"sees"`
	Cause    string     `json:"cause"`
}

// expect checks the expectations of the tick that e has just run.
func expect(doc *document.Document, e document.View) (checked int, failed []Expectation) {
	for _, x := range doc.Expected(e.Frame().Tick) {
		checked++
		if cause := explain.CheckExpectation(e, x); cause != "" {
			failed = append(failed, Expectation{x.Line, x.Tick, x.Observer, x.Subject, x.Field, x.Sees, cause})
		}
	}
	return checked, failed
}

func (x Expectation) describe(file string) string {
	should := "should"
	if !x.Sees {
		should += " not"
	}
	if x.Field != "" {
		x.Subject += "." + x.Field
	}
	return fmt.Sprintf("%s:%d: at tick %d, %s %s see %s, but %s", file, x.Line, x.Tick, x.Observer, should, x.Subject, x.Cause)
}
