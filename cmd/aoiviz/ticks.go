package main

import (
	"cmp"
	"fmt"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
)

// tickOrTime is the text of a flag that takes a tick, or a time on the log's own clock.
// It is empty if the flag was not given.
type tickOrTime string

// resolve returns the tick, or nil if the flag was not given.
func (t tickOrTime) resolve(flag string, doc *document.Document) (*world.Tick, error) {
	if t == "" {
		return nil, nil
	}
	tick, err := doc.ParseTick(string(t))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return &tick, nil
}

// rangeFlags select a slice of a run.
type rangeFlags struct {
	From tickOrTime `placeholder:"T" help:"The first tick, or a time in the log such as 10:03:12."`
	To   tickOrTime `placeholder:"T" help:"The last tick or time."`
}

func (r rangeFlags) isSet() bool { return r != rangeFlags{} }

// steps returns the first and the last step that the flags select.
func (r rangeFlags) steps(doc *document.Document) (first, last int, err error) {
	from, errFrom := r.From.resolve("--from", doc)
	to, errTo := r.To.resolve("--to", doc)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return 0, 0, err
	}
	last = doc.Steps() - 1
	if to != nil {
		last = min(doc.StepAt(*to), last)
	}
	if from != nil {
		if first = doc.StepAt(*from); doc.Tick(first) < *from {
			first++
		}
	}
	if first > last || to != nil && doc.Tick(last) > *to {
		return 0, 0, fmt.Errorf("--from and --to select no tick; %s runs from %s", doc.Name, doc.DescribeSpan())
	}
	return first, last, nil
}
