package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// ExportOptions says what an exported picture, GIF or page shows. A field that is left unset comes from
// the scenario's cues, or else has a default that shows something of interest.
type ExportOptions struct {
	Size              image.Point
	Observer, Subject string
	Mode              view.Mode // ModeTruth lets the cues choose the mode
	Comparison        *ranges.Strategy
	Simulate          bool // in a log with events, show aoiviz's own run of the moves, and not what the server did
	Layers            *view.Layers
	Panels            *Panels
	Camera            *view.Camera
	CameraViewport    display.Vec // if not zero, Camera is for a viewport of this size, and is zoomed to show the same ground
	NoCaptions        bool
	Warn              func(message string) // is told about characters that cannot be drawn; may be nil

	// These two are for a picture of one tick. The default is the first finding. With no findings, the
	// default is the last tick that has the most entities.
	Tick       *world.Tick
	WorkerStep *int // see [view.Scene.WorkerStep]
}

// NeedsSimulation reports whether the options ask for anything that a server's log does not have.
func (o *ExportOptions) NeedsSimulation() bool {
	showsWorkers := o.WorkerStep != nil || o.Panels != nil && slices.Contains(o.Panels.Only, "inside")
	return o.Simulate || o.Mode != view.ModeTruth || o.Comparison != nil || showsWorkers
}

// Progress is called with how much of the work is done. It cancels the work by returning an
// error.
type Progress func(done, total int) error

// offscreenRenderer draws the ticks of a history without a window.
type offscreenRenderer struct {
	opts            ExportOptions
	scene           view.Scene
	run, comparison *history.History
	renderer        Renderer
	initialCamera   *view.Camera
	initialArea     *geom.Rect // if not nil, what the initialCamera is fitted to
}

// newOffscreenRenderer first runs the history up to the step last, so that every picture has
// the complete timeline.
func newOffscreenRenderer(h *history.History, opts ExportOptions, last int, progress Progress) (*offscreenRenderer, error) {
	h = h.WithAuditOnly(!opts.NeedsSimulation())
	doc := h.Document()
	r := &offscreenRenderer{opts: opts, run: h, initialCamera: opts.Camera}
	r.scene = view.Scene{Span: view.NewSpan(doc.Tick(0), doc.Tick(last)), Layers: *cmp.Or(opts.Layers, new(view.AllLayers())), Map: doc.Map}
	if doc.Map != nil {
		if _, err := doc.Map.Picture(); err != nil {
			return nil, fmt.Errorf("%s: %w", doc.Name, err)
		}
	}
	if opts.Comparison != nil {
		config := h.Config()
		config.Ranges.Strategy = *opts.Comparison
		r.comparison, r.scene.Comparison = h.WithConfig(config), &view.RunView{}
	}
	for step := range last + 1 {
		h.RunAheadTo(step)
		if r.comparison != nil {
			r.comparison.RunAheadTo(step)
		}
		if err := progress(step+1, last+1); err != nil {
			return nil, err
		}
	}
	r.scene.RunView = r.scene.WithTimeline(h, "")
	if r.comparison != nil {
		*r.scene.Comparison = r.scene.Comparison.WithTimeline(r.comparison, "")
	}
	return r, doc.Err()
}

// seek captures a step, and returns the state of the cues there. It uses focus only if neither
// the options nor the cues say which entities to show.
func (r *offscreenRenderer) seek(step int, focus view.Focus) view.CueState {
	doc := r.run.Document()
	cues := view.CuesAt(doc, doc.Tick(step))
	r.scene.Mode = cmp.Or(r.opts.Mode, cues.Mode())
	if cues.Mode() == view.ModeSolver {
		r.scene.Mode = view.ModeSolver
	}
	r.scene.Caption = textfmt.Either(r.opts.NoCaptions, "", cues.Caption)
	// A recording has no clients or worker steps, so the engine must run to show either.
	p := r.opts.Panels
	r.run.Recompute(r.scene.Mode == view.ModeClient || r.opts.WorkerStep != nil || p != nil && p.Bottom && p.shows("inside"))
	v := r.run.Seek(step)
	if r.opts.Observer != "" || r.opts.Subject != "" {
		focus = view.Focus{Observer: r.opts.Observer, Subject: r.opts.Subject, ObserverFixed: r.opts.Observer != ""}
	} else {
		focus = cues.Focus(focus, func(id string) bool {
			slot, alive := v.Lookup(id)
			return alive && v.Frame().World.Bodies[slot].Player
		})
	}
	focus.TraceSolver = r.scene.Mode == view.ModeSolver
	if focus.TraceSolver {
		focus.Selected = cmp.Or(focus.Subject, focus.Observer)
	}
	r.scene.Snapshot = view.Capture(r.run, focus)
	if r.comparison != nil {
		r.comparison.Seek(step)
		r.scene.Comparison.Snapshot = view.Capture(r.comparison, r.scene.Snapshot.Focus)
	}
	return cues
}

// draw draws the captured step. Above 1280×720 the picture is scaled up, so it gets sharper
// and does not show more.
func (r *offscreenRenderer) draw(l *display.List, panels Panels, cues view.CueState) {
	doc := r.run.Document()
	size := display.V(float64(r.opts.Size.X), float64(r.opts.Size.Y))
	scale := max(min(size.X/1280, size.Y/720), 1)
	l.Reset(size.Mul(1/scale), scale)
	panels.Split = r.comparison != nil
	layout := NewLayout(l, panels)
	viewport := layout.Viewports()[0]
	if r.initialCamera == nil {
		_, isLog := doc.EventLog()
		area := cmp.Or(r.initialArea, new(r.scene.Snapshot.InitialArea(doc.InitialBounds, !isLog)))
		r.initialCamera = new(view.FitCamera(*area, viewport))
	}
	camera := *r.initialCamera
	if from := r.opts.CameraViewport; from.X > 0 && from.Y > 0 {
		camera.PointsPerCm *= min(viewport.Width()/from.X, viewport.Height()/from.Y)
	}
	r.scene.Camera = cues.Camera(camera, r.scene.Snapshot, viewport)
	if r.opts.Mode == view.ModeSolver && r.opts.Camera == nil {
		r.scene.Camera = view.FitCamera(r.scene.Snapshot.CloseUp(), viewport)
	}
	r.renderer.DrawWithTitle(l, &r.scene, layout, doc.Title)
	if warning := l.TakeGlyphWarning(); warning != "" && r.opts.Warn != nil {
		r.opts.Warn(doc.Name + ": " + warning)
	}
}
