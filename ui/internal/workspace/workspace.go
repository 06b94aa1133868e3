// Package workspace holds the open documents, and the user's place in each of them.
//
// A [Workspace] ties together one document's editor, playhead, selection and
// viewport. On each update it turns them into a request to its session, and it
// turns the session's latest result into a [view.Scene].
package workspace

import (
	"cmp"
	"fmt"
	"time"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/internal/document"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/playback"
	"aoiviz/ui/internal/session"
	"aoiviz/ui/internal/widget"
)

// Workspace is one open document.
type Workspace struct {
	editor    *editor.Editor
	session   *session.Session
	playback  *playback.Playback
	selection Selection
	viewport  Viewport
	overlays  Overlays
	items     ItemSelection
	jumper    jumper
	stepper   tickStepper
	toast     *widget.Toast

	layout       Layout
	layoutChosen bool // by the user
	rulePending  bool // see SetRulePending
	placeholder  bool
	mode         view.Mode
	matrix       bool
	comparison   *ranges.Strategy // of the split view; or nil
	scroll       ListScroll
	activity     Activity

	awaitingFinding bool // the document asks to open at its first finding, which has not been found yet
	cuedStep        int  // the last step whose cues were followed
}

// Activity is what the user is in the middle of doing with the pointer.
type Activity struct {
	Dragging     bool // anything
	Scrubbing    bool // the playhead
	MovingEntity bool
	Walking      bool // a pawn is walking to where it was dragged
}

func newWorkspace(doc *document.Document, toast *widget.Toast) *Workspace {
	s := session.Start(doc)
	e := editor.New(doc, s)
	w := &Workspace{
		editor: e, session: s, playback: playback.New(e, !doc.OpensAtFinding), toast: toast,
		viewport: newViewport(doc.InitialBounds), overlays: Overlays{editor: e}, scroll: ListScroll{},
		awaitingFinding: doc.OpensAtFinding, cuedStep: -1, layout: firstLayout(doc),
	}
	w.items = ItemSelection{editor: e, session: s, selection: &w.selection}
	w.jumper = jumper{playback: w.playback, selection: &w.selection, viewport: &w.viewport}
	w.stepper = tickStepper{playback: w.playback, session: s, toast: toast}
	return w
}

// Editor returns the document and its edits.
func (w *Workspace) Editor() *editor.Editor { return w.editor }

// Session returns what runs the document.
func (w *Workspace) Session() *session.Session { return w.session }

// Playback returns the playhead.
func (w *Workspace) Playback() *playback.Playback { return w.playback }

// Selection returns what the user has selected.
func (w *Workspace) Selection() *Selection { return &w.selection }

// Items returns the items of the scenario that an edit applies to.
func (w *Workspace) Items() *ItemSelection { return &w.items }

// Scroll returns how far the lists are scrolled.
func (w *Workspace) Scroll() ListScroll { return w.scroll }

// Viewport returns the camera.
func (w *Workspace) Viewport() *Viewport { return &w.viewport }

// Overlays returns the analysis results that are drawn on the canvas.
func (w *Workspace) Overlays() *Overlays { return &w.overlays }

// Snapshot returns the tick that is shown, which may be behind the playhead.
func (w *Workspace) Snapshot() *view.Snapshot { return w.session.Result().Run.Snapshot }

// CaughtUp reports whether the Snapshot is of the playhead's step, and includes every edit.
func (w *Workspace) CaughtUp() bool { return w.showsPlayhead() && w.session.UpToDate() }

func (w *Workspace) showsPlayhead() bool { return w.session.Result().Request.Step == w.playback.Step() }

// Waiting returns how far the run has got towards the playhead. If the user has waited long enough
// to notice, the Progress also has a text, which says how to stop.
func (w *Workspace) Waiting() widget.Progress {
	p := w.playback
	bar := widget.Progress{Percent: int64(100 * min(w.session.Reached(), p.Step()) / max(p.Step(), 1))}
	switch {
	case w.session.Starting():
		bar.Text = "Running the first tick. Press M to open another scene."
	case !p.Stalled() || p.Playing() || w.activity.Dragging:
	case w.showsPlayhead():
		bar.Text = "Running the scene again. Ctrl-Z takes back an edit."
	default:
		bar.Text = fmt.Sprintf("Running to tick %d. Esc cancels.", w.editor.Document().Tick(p.Step()))
	}
	return bar
}

// SetActivity must be called whenever the Activity changes. The edits of one drag or walk become one undo step.
func (w *Workspace) SetActivity(a Activity) {
	w.activity = a
	w.editor.Group(a.Dragging || a.Walking)
}

// Play moves the playhead, and calls stepped after each step that is played.
func (w *Workspace) Play(now time.Time, stepped func()) {
	w.playback.Update(now, playback.Conditions{CaughtUp: w.CaughtUp(), Scrubbing: w.activity.Scrubbing, Dragging: w.activity.Dragging}, stepped)
}

// SendRequest tells the session what is wanted now. Call it at the end of each update.
func (w *Workspace) SendRequest() {
	r := session.Request{
		Step: w.playback.Step(), Steps: w.editor.Document().Steps(), Focus: w.selection.focusWithHover(), Filter: w.selection.filter(),
		RunAhead: !w.activity.MovingEntity && !w.activity.Walking, // each move would discard the ticks ahead
	}
	r.Strategy, r.Compare = w.Comparison()
	r.AuditOnly = w.ShowsServer()
	if r.RulePending = r.AuditOnly && w.rulePending; r.RulePending {
		r.RunAhead = false // the timeline would be thrown away
	}
	if _, behind := w.playback.AchievedSpeed(); behind {
		r.RunAhead = false // it runs each tick a second time, and playback needs the CPU
	}
	r.Focus.TraceSolver = w.mode == view.ModeSolver
	r.Focus.Matrix = w.ShowsMatrix()
	r.Focus.RevealMap = w.overlays.revealMap
	r.Focus.Recompute = w.editor.IsRecording() && (w.stepper.recompute || w.mode != view.ModeTruth && w.mode != view.ModeSolver)
	w.session.Send(r)
}

// ApplyResult updates what depends on the tick that is shown. Call it after the
// session has a new result, and after the viewport has been laid out for that result.
func (w *Workspace) ApplyResult() {
	result := w.session.Result()
	run, snapshot := &result.Run, result.Run.Snapshot
	w.playback.SetSimulated(len(run.Timeline.Steps))
	w.selection.resolve(result.Request.Focus, snapshot.Focus)
	if w.viewport.needsFit && result.Request.Compare == (w.comparison != nil) {
		w.viewport.Fit(w.padded(w.editor.Document().InitialBounds))
	}
	if worker, ok := w.mode.Worker(); ok && worker >= snapshot.Config.Ranges.Workers {
		w.mode = view.ModeTruth
	}
	w.followCues(result)
	if b, alive := snapshot.Body(w.selection.focus.Selected); alive && w.viewport.tracking && !w.activity.Dragging {
		w.viewport.camera.CentreOn(b.Pos)
	}
	if snapshot.Focus.TraceSolver && w.mode == view.ModeSolver && w.playback.Playing() && !w.activity.Walking {
		w.viewport.ensureVisible(geom.Around(snapshot.CloseUp().Centre(), 0))
	}
	if w.awaitingFinding && len(run.Findings) > 0 {
		w.jumper.start(view.JumpToFinding(run.Findings[0]), w.editor.Document())
	}
	w.awaitingFinding = w.awaitingFinding && len(run.Findings) == 0 && len(run.Timeline.Steps) < w.editor.Document().Steps()
	if w.showsPlayhead() {
		w.jumper.finish(w.Snapshot())
		w.jumper.finishShowEntity(w.Snapshot())
	}
	if !w.layoutChosen && w.layout == SyncLayout && result.Document.HasServerEvents() { // a log's first events may come late
		w.layout = ServerLayout
	}
}

// padded adds the margin that a first view of an area needs. That includes the
// observer's range, except in a log, whose world may be much smaller than the range.
func (w *Workspace) padded(area geom.Rect) geom.Rect {
	_, isLog := w.editor.Document().WithoutServer().EventLog()
	return w.Snapshot().InitialArea(area, !isLog)
}

// followCues applies a demo's cues while it plays. While it is paused, the user controls the camera and the selection.
func (w *Workspace) followCues(result *session.Result) {
	if !w.playback.Playing() || result.Request.Step == w.cuedStep {
		return
	}
	w.cuedStep = result.Request.Step
	doc, snapshot, v := w.editor.Document(), result.Run.Snapshot, &w.viewport
	cues := view.CuesAt(doc, snapshot.Tick)
	if cues.SelectChanged {
		w.selection.focus = cues.Focus(w.selection.focus, func(id string) bool { b, _ := snapshot.Body(id); return b.Player })
	}
	if cues.ViewChanged {
		if cues.Mode() == view.ModeSolver && w.mode != view.ModeSolver {
			v.beforeCloseUp = v.camera
		}
		w.mode = cues.Mode() // not SetMode, since the cues move the camera themselves
	}
	if cues.CameraMoving {
		v.camera = cues.Camera(view.FitCamera(snapshot.InitialArea(doc.InitialBounds, true), v.area), snapshot, v.area)
	}
}

// Scene returns what to draw. The caller adds the layers and the pointer.
func (w *Workspace) Scene() *view.Scene {
	result, p, doc := w.session.Result(), w.playback, w.editor.Document()
	found := w.overlays.current()
	s := &view.Scene{
		RunView: result.Run, Comparison: result.Comparison, Map: result.Map, Heat: found.heatMap,
		Caption: cmp.Or(found.caption, view.CuesAt(result.Document, result.Run.Snapshot.Tick).Caption),
		Camera:  w.viewport.camera, SliceCm: w.viewport.sliceCm, Span: p.Span(), Mode: w.mode,
		SolverJob: p.SolverJob(), Playing: p.Playing(), Scroll: w.scroll, Walking: w.activity.Walking, NoSelectionRing: w.Items().InUse(),
	}
	if w.showsPlayhead() { // the worker step belongs to the playhead's tick
		s.WorkerStep = p.WorkerStep()
	}
	if loop, ok := p.Loop(); ok {
		s.SelectedSpan = &view.Span{From: float64(doc.Tick(loop.First)) - 0.5, To: float64(doc.Tick(loop.Last)) + 0.5}
	}
	return s
}
