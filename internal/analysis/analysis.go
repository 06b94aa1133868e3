// Package analysis holds what the whole-run computations share: playing a
// document, and the findings, metrics and hash that their results contain.
//
// Each package below it is one computation, and returns plain structs. The JSON
// keys of those structs are the --json output of the commands, so they must not
// change. Package report writes the structs as text.
package analysis

import (
	"iter"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
)

// Progress is called after each step, with the number of steps run so far.
type Progress func(done, total int)

// Play yields each tick of a History, and reports progress after each tick.
func Play(h *history.History, options history.PlayOptions, progress Progress) iter.Seq[history.Tick] {
	return func(yield func(history.Tick) bool) {
		for t := range h.Play(options) {
			if !yield(t) {
				return
			}
			progress(t.Step+1, h.Steps())
		}
	}
}

// Simulate plays doc under a Config. Every Tick has an Engine, even if doc is a recording.
func Simulate(doc *document.Document, config engine.Config, progress Progress) iter.Seq[history.Tick] {
	return Play(history.New(doc, config, 0), history.PlayOptions{Engine: true}, progress)
}

// PositionFrames yields the positions after each step. It skips the engine's later stages.
func PositionFrames(doc *document.Document) iter.Seq2[int, *engine.Frame] {
	return func(yield func(int, *engine.Frame) bool) {
		e := engine.New(doc.Settings.Engine)
		for step := range doc.Steps() {
			f := e.StepPositions(doc.Tick(step), doc.Commands(step))
			f.Range = &ranges.Outcome{}
			if !yield(step, f) {
				return
			}
		}
	}
}

// NewSlots yields the slots that hold a new entity, given how many slots the
// previous Frame had. Frame.Spawned is not enough, because a slice of a recording
// begins with entities that spawned before the slice.
func NewSlots(f *engine.Frame, known int) iter.Seq[world.Slot] {
	return func(yield func(world.Slot) bool) {
		for _, s := range f.Spawned {
			if int(s) < known && !yield(s) {
				return
			}
		}
		for s := known; s < len(f.World.Bodies); s++ {
			if !yield(world.Slot(s)) {
				return
			}
		}
	}
}
