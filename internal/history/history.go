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
	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/recording"
)

// DefaultBudget is the memory that keyframes may take, in bytes.
const DefaultBudget = 256 << 20

// History is one Document under one Config, with the user's edits. Each call
// runs at most one tick, so that the caller stays free to change its mind. It
// is for one goroutine at a time.
type History struct {
	doc    *replays.Document
	config engine.Config
	log    settings.Log
	edits  map[int][]engine.Command // by step; they follow the Document's own

	cursor    runner // at the moment that is being looked at
	scout     runner // ahead of it, filling in the timeline
	keyframes keyframes
	journal   journal
	happened  happened

	// For a recording: one beside the cursor, and one for the timeline.
	shown, ahead *recording.Player
	recompute    bool
}

// New returns a History in which nothing has run yet.
func New(doc *replays.Document, config engine.Config, budget int) *History {
	return Judged(doc, settings.Settings{Engine: config, Log: doc.Settings.Log}, budget)
}

// Judged is New with other settings for the audit of a log, too.
func Judged(doc *replays.Document, s settings.Settings, budget int) *History {
	h := &History{doc: doc, config: s.Engine, log: s.Log, edits: map[int][]engine.Command{}}
	if h.keyframes = newKeyframes(h.start(true), budget); doc.Recording != nil {
		h.shown, h.ahead = doc.Recording.Play(), doc.Recording.Play()
	}
	return h
}

// Under returns the same commands and edits, to be run under another Config.
func (h *History) Under(config engine.Config) *History {
	return h.With(h.doc, settings.Settings{Engine: config, Log: h.log})
}

// With returns the same edits, to be run with another Document or other settings.
func (h *History) With(doc *replays.Document, s settings.Settings) *History {
	other := Judged(doc, s, h.keyframes.budget)
	other.edits = maps.Clone(h.edits)
	return other
}

// Copy returns the same run, for another goroutine.
func (h *History) Copy() *History {
	other := h.Under(h.config)
	other.happened = h.happened.clone()
	return other
}

// Recorded reports whether the run is a recording as it was made, and so is shown
// as it happened. Any edit or change of setting runs its moves again instead.
func (h *History) Recorded() bool {
	if h.doc.Recording == nil || len(h.edits) > 0 {
		return false
	}
	config, made := h.config, h.doc.Recording.Settings.Engine
	config.Threads = made.Threads
	return reflect.DeepEqual(config, made)
}

// Recompute makes the cursor an Engine even in a recording, for the worker steps,
// packets and clients that a recording leaves out.
func (h *History) Recompute(on bool) { h.recompute = on }

func (h *History) showsRecorded() bool { return !h.recompute && h.Recorded() }

// Document returns what is being run.
func (h *History) Document() *replays.Document { return h.doc }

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

// Run returns the commands and edits as they now are. Another goroutine may use it.
func (h *History) Run() explore.Run {
	fixed := &History{doc: h.doc, edits: maps.Clone(h.edits)}
	return explore.Run{Config: h.config, Steps: h.Steps(), Step: fixed.step}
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
