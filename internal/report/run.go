// Package report runs a Document from start to end, and writes what happened.
package report

import (
	"iter"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
)

// Progress is told how many steps have been run.
type Progress func(done, total int)

// run yields each tick. A recording is played back, and also computed if that is wanted.
func run(h *history.History, needs history.Needs, progress Progress) iter.Seq[history.Tick] {
	return func(yield func(history.Tick) bool) {
		for t := range h.Play(needs) {
			if !yield(t) {
				return
			}
			progress(t.Step+1, h.Steps())
		}
	}
}

// compute runs doc under a Config, even if it is a recording.
func compute(doc *document.Document, config engine.Config, progress Progress) iter.Seq[history.Tick] {
	return run(history.New(doc, config, 0), history.Needs{Engine: true}, progress)
}

// newcomers yields the slots that hold someone new, given how many there were. A
// slice of a recording begins with entities that did not spawn in it.
func newcomers(f *engine.Frame, known int) iter.Seq[world.Slot] {
	return func(yield func(world.Slot) bool) {
		for _, s := range f.Spawned {
			if int(s) < known && !yield(s) {
				return
			}
		}
		for s := known; s < len(f.World.Bodies) && yield(world.Slot(s)); s++ {
			continue
		}
	}
}
