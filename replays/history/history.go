// Package history makes a run seekable.
//
// A run is a pure function of its commands, so those are all that must be
// kept. Keyframes only make seeking quick, and are thinned to a memory budget.
// The exception is a run on real threads, which would go differently each time:
// what its workers did is kept too, and replayed.
package history

import (
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/explore"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/replays"
)

// DefaultBudget is the memory that keyframes may take, in bytes.
const DefaultBudget = 256 << 20

// History is one Document under one Config, with the user's edits. Each call
// runs at most one tick, so that the caller stays free to change its mind. It
// is for one goroutine at a time.
type History struct {
	doc    *replays.Document
	config engine.Config
	edits  map[int][]engine.Command // by step; they follow the Document's own

	cursor    runner // at the moment that is being looked at
	scout     runner // ahead of it, filling in the timeline
	keyframes keyframes
	record    record
	happened  []*ranges.Outcome // by step, under the threads schedule
}

// runner is an Engine at some point of the run. The zero runner is nowhere.
type runner struct {
	engine *engine.Engine
	next   int  // the step that it would run
	framed bool // it ran the step before, and has that Frame
}

// New returns a History in which nothing has run yet.
func New(doc *replays.Document, config engine.Config, budget int) *History {
	return &History{
		doc: doc, config: config, edits: map[int][]engine.Command{},
		keyframes: newKeyframes(engine.New(config), budget),
	}
}

// Under returns the same commands and edits, to be run under another Config.
func (h *History) Under(config engine.Config) *History {
	other := New(h.doc, config, h.keyframes.budget)
	other.edits = maps.Clone(h.edits)
	return other
}

// Document returns what is being run.
func (h *History) Document() *replays.Document { return h.doc }

// Config returns what it is being run under.
func (h *History) Config() engine.Config { return h.config }

// Steps returns the length of the run: the Document's, or more if edits go on.
func (h *History) Steps() int {
	steps := h.doc.Steps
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

// Toward moves the cursor a tick nearer to step, and reports whether it is there.
func (h *History) Toward(step int) bool {
	if !h.cursor.framed || h.cursor.next != step+1 {
		h.approach(&h.cursor, step)
	}
	return h.cursor.next == step+1
}

// Seek moves the cursor all the way to step, and returns its Engine.
func (h *History) Seek(step int) *engine.Engine {
	for arrived := false; !arrived; {
		arrived = h.Toward(step)
	}
	return h.cursor.engine
}

// Cursor returns the step that the cursor has just run, probed, and its Engine.
// That is for reading, and valid until the cursor moves.
func (h *History) Cursor() (int, *engine.Engine) { return h.cursor.next - 1, h.cursor.engine }

// Scout runs a tick towards the end without moving the cursor, so
// that the timeline shows what is to come. It reports whether there was any to run.
func (h *History) Scout() bool {
	step := len(h.record.all.Steps)
	if step >= h.Steps() {
		h.scout = runner{}
		return false
	}
	if h.cursor.next == step && h.scout.next != step && h.cursor.engine != nil {
		h.scout = runner{engine: h.cursor.engine.Clone(), next: step}
	}
	h.approach(&h.scout, step)
	return true
}

// approach runs one step at or before target, from a keyframe if that is nearer.
func (h *History) approach(r *runner, target int) {
	if k := h.keyframes.before(target); r.engine == nil || r.next > target || r.next < k.step {
		*r = runner{engine: k.engine.Clone(), next: k.step}
	}
	step := r.next
	h.keyframes.offer(step, r.engine)
	threaded := h.config.Ranges.Schedule == ranges.Threads
	control := ranges.Control{Probe: threaded || r == &h.cursor}
	if step < len(h.happened) {
		control.Replay = h.happened[step]
	}
	tick, commands := h.step(step)
	frame := r.engine.StepWith(tick, commands, control)
	if threaded && control.Replay == nil {
		h.happened = append(h.happened, frame.Range.Clone())
	}
	r.next, r.framed = step+1, true
	if step == len(h.record.all.Steps) {
		if h.record.add(frame); step == h.Steps()-1 {
			h.record.all.Open = append(h.record.all.Open, r.engine.Drain()...)
		}
	}
}

// Edit adds a command to a step, in place of the edits that its entity has on
// later steps. Whatever follows is run again.
func (h *History) Edit(step int, c engine.Command) {
	same := func(other engine.Command) bool { return other.Entity() == c.Entity() }
	for at, commands := range h.edits {
		if at > step && slices.ContainsFunc(commands, same) {
			if h.edits[at] = slices.DeleteFunc(slices.Clone(commands), same); len(h.edits[at]) == 0 {
				delete(h.edits, at)
			}
		}
	}
	// Another History may share the slice.
	h.edits[step] = append(slices.Clip(h.edits[step]), c)

	h.keyframes.dropAfter(step)
	h.record.truncate(step)
	h.happened = h.happened[:min(step, len(h.happened))]
	for _, r := range []*runner{&h.cursor, &h.scout} {
		if r.next > step {
			*r = runner{}
		}
	}
}

// Timeline returns what has been run so far: all of it, or given an id, what
// involves that entity.
func (h *History) Timeline(only string) Timeline { return h.record.timeline(only) }
