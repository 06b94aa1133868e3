package main

import (
	"fmt"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
)

// rangeFlags select a slice of a run.
type rangeFlags struct {
	From *world.Tick `placeholder:"T" help:"The first tick."`
	To   *world.Tick `placeholder:"T" help:"The last tick."`
}

// steps returns the first and the last step that the flags select.
func (r rangeFlags) steps(doc *document.Document) (first, last int, err error) {
	last = doc.Steps() - 1
	if r.To != nil {
		last = min(doc.StepAt(*r.To), last)
	}
	if r.From != nil {
		if first = doc.StepAt(*r.From); doc.Tick(first) < *r.From {
			first++
		}
	}
	if first > last || r.To != nil && doc.Tick(last) > *r.To {
		return 0, 0, fmt.Errorf("--from and --to select no tick; %s runs from tick %d to %d", doc.Name, doc.Tick(0), doc.Tick(doc.Steps()-1))
	}
	return first, last, nil
}
