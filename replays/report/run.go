// Package report runs a Document from start to end, and writes what happened.
package report

import (
	"iter"

	"aoiviz/engine"
	"aoiviz/replays"
)

// Progress is told how many steps have been run.
type Progress func(done, total int)

// run yields the Engine after each step.
func run(doc *replays.Document, config engine.Config, progress Progress) iter.Seq[*engine.Engine] {
	return func(yield func(*engine.Engine) bool) {
		e := engine.New(config)
		for step := range doc.Steps {
			e.Step(doc.Tick(step), doc.Commands(step))
			if !yield(e) {
				return
			}
			progress(step+1, doc.Steps)
		}
	}
}
