// Package history makes a run seekable.
//
// A run is deterministic, so only its commands must be kept. To seek, a History
// restores a keyframe and replays the commands after it. Keyframes are thinned to
// fit a memory budget. A run on real threads is not deterministic, so a History also
// records what its workers did, and replays that.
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

// History is one Document under one Config, with the user's edits. StepToward and
// RunAhead run at most one tick a call, so that the caller can stay responsive. A
// History is for one goroutine at a time.
type History struct {
	doc         *document.Document
	config      engine.Config
	logSettings settings.Log
	edits       map[int][]engine.Command // by step; they run after the Document's own commands
	auditOnly   bool                     // see AuditOnly
	editedLog   *document.Document       // a cache for EditedLog; may be nil

	cursor    runner // at the step that the user is looking at
	lookahead runner // runs ahead of the cursor to fill in the timeline
	keyframes keyframes
	journal   journal
	threadLog threadReplayLog
	interrupt <-chan struct{} // see SetInterrupt; may be nil

	// For a recording, a Player takes the place of each runner.
	recorded                     document.Recorded
	cursorPlayer, timelinePlayer document.Player
	recompute                    bool
}

// New returns a History in which nothing has run yet.
func New(doc *document.Document, config engine.Config, budget int) *History {
	return NewWithSettings(doc, settings.Settings{Engine: config, Log: doc.Settings.Log}, budget)
}

// NewWithSettings is like New, but it also takes the settings for the audit of a log.
func NewWithSettings(doc *document.Document, s settings.Settings, budget int) *History {
	h := &History{doc: doc, config: s.Engine, logSettings: s.Log, edits: map[int][]engine.Command{}}
	if _, served := doc.Served(); served && !reflect.DeepEqual(s.Engine, doc.Settings.Engine) {
		h.sendMoves(0, false)
	}
	h.keyframes = newKeyframes(h.newRunner(true), budget)
	if recorded, ok := doc.Recorded(); ok {
		h.recorded, h.cursorPlayer, h.timelinePlayer = recorded, recorded.Play(), recorded.Play()
	}
	return h
}

// WithConfig returns a new History with the same commands and edits, under another Config.
// It is for comparing simulations, so it does not run a server program.
func (h *History) WithConfig(config engine.Config) *History {
	return h.With(h.doc.WithoutServer(), settings.Settings{Engine: config, Log: h.logSettings}).WithAuditOnly(false)
}

// With returns a new History with the same edits, for another Document or other settings.
func (h *History) With(doc *document.Document, s settings.Settings) *History {
	other := NewWithSettings(doc, s, h.keyframes.budget)
	other.edits, other.auditOnly = maps.Clone(h.edits), h.auditOnly && doc.HasServerEvents()
	if len(other.edits) > 0 && other.doc != h.doc {
		other.sendMoves(0, false)
	}
	return other
}

// Copy returns a new History of the same run, for another goroutine.
func (h *History) Copy() *History {
	other := h.With(h.doc, settings.Settings{Engine: h.config, Log: h.logSettings})
	other.threadLog, other.editedLog = h.threadLog.clone(), h.editedLog
	return other
}

// Recorded reports whether the run is an unchanged recording, which is played back.
// After any edit or change of setting, the recording's moves are simulated instead.
func (h *History) Recorded() bool {
	if h.recorded == nil || h.auditOnly || len(h.edits) > 0 {
		return false
	}
	if _, hasEvents := h.doc.EventLog(); hasEvents && !reflect.DeepEqual(h.logSettings, h.recorded.LogSettings()) {
		return false
	}
	config, made := h.config, h.recorded.Config()
	config.Threads = made.Threads
	return reflect.DeepEqual(config, made)
}

// Recompute makes the cursor use an Engine even in a recording. The Engine gives the
// worker steps, packets and clients that a recording leaves out.
func (h *History) Recompute(on bool) { h.recompute = on }

func (h *History) showsRecorded() bool { return !h.recompute && h.Recorded() }

// Document returns the Document that is being run.
func (h *History) Document() *document.Document { return h.doc }

// Config returns the Config that the Document is being run under.
func (h *History) Config() engine.Config { return h.config }

// LogSettings returns the settings that a log's events are being audited under.
func (h *History) LogSettings() settings.Log { return h.logSettings }

// Steps returns the length of the run: the Document's length, or more if there are later edits.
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
	return (&History{doc: h.doc, edits: maps.Clone(h.edits)}).commandsAt
}

func (h *History) commandsAt(step int) (world.Tick, []engine.Command) {
	if edits := h.edits[step]; len(edits) > 0 {
		return h.doc.Tick(step), slices.Concat(h.doc.Commands(step), edits)
	}
	return h.doc.Tick(step), h.doc.Commands(step)
}

// Timeline returns the events and findings of the steps run so far. If only is not
// empty, the Timeline has only those that involve the entity with that id.
func (h *History) Timeline(only string) Timeline { return h.journal.timeline(only) }
