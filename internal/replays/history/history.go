// Package history makes a run seekable.
//
// A run is a pure function of its commands, so those are all that must be
// kept. Keyframes only make seeking quick, and are thinned to a memory budget.
// The exception is a run on real threads, which would go differently each time:
// what its workers did is kept too, and replayed.
package history

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/explore"
	"aoiviz/internal/replays"
	"aoiviz/internal/replays/audit"
	"aoiviz/internal/replays/inspect"
	"aoiviz/internal/replays/recording"
	"aoiviz/internal/replays/settings"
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
	record    record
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

// Toward moves the cursor a tick nearer to step, and reports whether it is there.
func (h *History) Toward(step int) bool {
	if h.showsRecorded() {
		h.shown.Seek(step)
		return true
	}
	if !h.cursor.framed || h.cursor.next != step+1 {
		h.approach(&h.cursor, step)
	}
	return h.cursor.next == step+1
}

// Seek moves the cursor all the way to step, and returns its View.
func (h *History) Seek(step int) inspect.View {
	for arrived := false; !arrived; {
		arrived = h.Toward(step)
	}
	_, v := h.Cursor()
	return v
}

// Cursor returns the step that the cursor has just run, probed, and its View.
// That is for reading, and valid until the cursor moves.
func (h *History) Cursor() (int, inspect.View) {
	if h.showsRecorded() {
		return h.shown.Step(), h.shown
	}
	return h.cursor.next - 1, &h.cursor
}

// Engine returns the cursor's, or nil if that is in a recording.
func (h *History) Engine() *engine.Engine {
	if h.showsRecorded() {
		return nil
	}
	return h.cursor.Engine
}

// Scout runs a tick towards the end without moving the cursor, so
// that the timeline shows what is to come. It reports whether there was any to run.
func (h *History) Scout() bool {
	step := len(h.record.all.Steps)
	if step >= h.Steps() {
		h.scout = runner{}
		return false
	}
	if h.Recorded() {
		h.ahead.Seek(step)
		h.note(step, h.ahead, nil)
		return true
	}
	if h.cursor.next == step && h.scout.next != step && h.cursor.Engine != nil {
		h.scout = h.cursor.clone()
	}
	h.approach(&h.scout, step)
	return true
}

// ScoutTo is Scout until a step is on the timeline. In a scenario that may be past the end.
func (h *History) ScoutTo(step int) {
	for len(h.record.all.Steps) <= step {
		if !h.Scout() {
			h.Seek(step)
			return
		}
	}
}

// approach runs one step at or before target, from a keyframe if that is nearer.
func (h *History) approach(r *runner, target int) {
	if k := h.keyframes.before(target); r.Engine == nil || r.next > target || r.next < k.next {
		*r = k.clone()
	}
	step := r.next
	h.keyframes.offer(r)
	threaded := h.config.Ranges.Schedule == ranges.Threads
	control := h.control(step)
	control.Probe = threaded || r == &h.cursor
	r.step(h, control)
	if threaded && step == len(h.happened.outcomes) {
		h.happened.add(r.frame.Range, cmp.Or(h.keyframes.budget, DefaultBudget))
	}
	if step == len(h.record.all.Steps) && !h.Recorded() {
		h.note(step, r, r.auditor)
	}
}

// note adds a step to the timeline.
func (h *History) note(step int, v inspect.View, a *audit.Auditor) {
	t := &h.record.all
	if h.record.add(v.Frame(), a); h.doc.Recording != nil && !h.Recorded() && t.Differs == nil && step < h.doc.Steps() {
		if h.ahead.Seek(step); h.ahead.Differs(v.Frame()) {
			t.Differs = new(v.Frame().Tick)
		}
	}
	for _, x := range h.doc.Expected(v.Frame().Tick) {
		t.Checks = append(t.Checks, Check{x, x.Check(v)})
	}
	if step == h.Steps()-1 && !h.doc.Live() {
		t.Open = append(t.Open, v.Drain()...)
	}
	const refitEvery = 200
	if a != nil && (step == h.Steps()-1 && !h.doc.Live() || step%refitEvery == 0) {
		t.Fit = a.Fit()
	}
}

// Edit adds a command to a step, in place of the edits that its entity has on
// later steps. Whatever follows is run again.
func (h *History) Edit(step int, c engine.Command) {
	if h.Recorded() {
		h.record.truncate(0) // it is the recording's, and from now on the engine's own is needed
	}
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
	h.forget(step)
}

// Revise replaces a scenario by another with the same settings, and drops the edits.
// What was run before the two first differ is kept.
func (h *History) Revise(doc *replays.Document) {
	same := min(len(h.record.all.Steps), h.Steps()-1, doc.Steps()-1) // the last step is where a run is drained
	for step := range same {
		if len(h.edits[step]) > 0 || !h.doc.Agrees(doc, step) {
			same = step
			break
		}
	}
	h.forget(same)
	h.doc, h.edits = doc, map[int][]engine.Command{}
}

// forget drops all that was worked out from a step on.
func (h *History) forget(step int) {
	h.keyframes.dropAfter(step)
	h.record.truncate(step)
	h.happened.truncate(step)
	for _, r := range []*runner{&h.cursor, &h.scout} {
		if r.next > step {
			*r = runner{}
		}
	}
}

// Timeline returns what has been run so far: all of it, or given an id, what
// involves that entity.
func (h *History) Timeline(only string) Timeline { return h.record.timeline(only) }
