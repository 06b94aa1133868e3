// Package history makes a run seekable.
//
// A run is a pure function of its commands, so those are all that must be
// kept. Keyframes only make seeking quick, and are thinned to a memory budget.
// The exception is a run on real threads, which would go differently each time:
// what its workers did is kept too, and replayed.
package history

import (
	"maps"
	"reflect"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// DefaultBudget is the memory that keyframes may take, in bytes.
const DefaultBudget = 256 << 20

// History is one Document under one Config, with the user's edits. Each call
// runs at most one tick, so that the caller stays free to change its mind. It
// is for one goroutine at a time.
type History struct {
	doc    *document.Document
	config engine.Config
	log    settings.Log
	edits  map[int][]engine.Command // by step; they follow the Document's own

	cursor    runner // at the moment that is being looked at
	scout     runner // ahead of it, filling in the timeline
	keyframes keyframes
	journal   journal
	happened  happened

	// For a recording: one beside the cursor, and one for the timeline.
	recorded     document.Recorded
	shown, ahead document.Player
	recompute    bool
}

// New returns a History in which nothing has run yet.
func New(doc *document.Document, config engine.Config, budget int) *History {
	return NewWithSettings(doc, settings.Settings{Engine: config, Log: doc.Settings.Log}, budget)
}

// NewWithSettings is New with other settings for the audit of a log, too.
func NewWithSettings(doc *document.Document, s settings.Settings, budget int) *History {
	h := &History{doc: doc, config: s.Engine, log: s.Log, edits: map[int][]engine.Command{}}
	h.keyframes = newKeyframes(h.start(true), budget)
	if recorded, ok := doc.Recorded(); ok {
		h.recorded, h.shown, h.ahead = recorded, recorded.Play(), recorded.Play()
	}
	return h
}

// WithConfig returns the same commands and edits, to be run under another Config.
func (h *History) WithConfig(config engine.Config) *History {
	return h.With(h.doc, settings.Settings{Engine: config, Log: h.log})
}

// With returns the same edits, to be run with another Document or other settings.
func (h *History) With(doc *document.Document, s settings.Settings) *History {
	other := NewWithSettings(doc, s, h.keyframes.budget)
	other.edits = maps.Clone(h.edits)
	return other
}

// Copy returns the same run, for another goroutine.
func (h *History) Copy() *History {
	other := h.WithConfig(h.config)
	other.happened = h.happened.clone()
	return other
}

// Recorded reports whether the run is a recording as it was made, and so is shown
// as it happened. Any edit or change of setting runs its moves again instead.
func (h *History) Recorded() bool {
	if h.recorded == nil || len(h.edits) > 0 {
		return false
	}
	config, made := h.config, h.recorded.Config()
	config.Threads = made.Threads
	return reflect.DeepEqual(config, made)
}

// Recompute makes the cursor an Engine even in a recording, for the worker steps,
// packets and clients that a recording leaves out.
func (h *History) Recompute(on bool) { h.recompute = on }

func (h *History) showsRecorded() bool { return !h.recompute && h.Recorded() }

// Document returns what is being run.
func (h *History) Document() *document.Document { return h.doc }

// Config returns what it is being run under.
func (h *History) Config() engine.Config { return h.config }

// Steps returns the length of the run: the Document's, or more if edits go on.
func (h *History) Steps() int {
	steps := h.doc.Steps()
	for step := range h.edits {
		steps = max(steps, step+1)
	}
	return steps
}

// Commands returns a function that gives each step's tick and commands, with the
// edits as they are now. Another goroutine may use it.
func (h *History) Commands() func(step int) (world.Tick, []engine.Command) {
	return (&History{doc: h.doc, edits: maps.Clone(h.edits)}).step
}

func (h *History) step(step int) (world.Tick, []engine.Command) {
	if edits := h.edits[step]; len(edits) > 0 {
		return h.doc.Tick(step), slices.Concat(h.doc.Commands(step), edits)
	}
	return h.doc.Tick(step), h.doc.Commands(step)
}

// Timeline returns what has been run so far: all of it, or given an id, what
// involves that entity.
func (h *History) Timeline(only string) Timeline { return h.journal.timeline(only) }
