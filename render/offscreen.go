package render

import (
	"cmp"
	"fmt"
	"image"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
)

// Shot says what a picture or a film shows. What it leaves out comes from the
// scenario's cues, or is chosen to be worth seeing.
type ExportOptions struct {
	Size              image.Point
	Observer, Subject string
	Mode              view.Mode // ModeTruth follows the cues
	Comparison        *ranges.Strategy
	Layers            *view.Layers
	Panels            *Panels
	Camera            *view.Camera

	// Of a still. Without them it is the first finding, or else the last of the most crowded ticks.
	Tick       *world.Tick
	WorkerStep *int // as Scene.Inside
}

// Progress is told how far the work has got. An error ends it.
type Progress func(done, total int) error

// studio draws a history with no window.
type offscreenRenderer struct {
	ExportOptions
	view.Scene
	run, comparison *history.History
	renderer        Renderer
	initialCamera   *view.Camera
}

// newOffscreenRenderer runs the history through, so that the timeline is whole.
func newOffscreenRenderer(h *history.History, opts ExportOptions, last int, progress Progress) (*offscreenRenderer, error) {
	doc := h.Document()
	s := &offscreenRenderer{ExportOptions: opts, run: h, initialCamera: opts.Camera}
	s.Scene = view.Scene{Span: view.NewSpan(doc.Tick(0), doc.Tick(last)), Layers: *cmp.Or(opts.Layers, new(view.AllLayers())), Map: doc.Map}
	if doc.Map != nil {
		if _, err := doc.Map.Picture(); err != nil {
			return nil, fmt.Errorf("%s: %w", doc.Name, err)
		}
	}
	if opts.Comparison != nil {
		config := h.Config()
		config.Ranges.Strategy = *opts.Comparison
		s.comparison, s.Scene.Comparison = h.WithConfig(config), &view.RunView{}
	}
	for step := range last + 1 {
		h.RunAheadTo(step)
		if s.comparison != nil {
			s.comparison.RunAheadTo(step)
		}
		if err := progress(step+1, last+1); err != nil {
			return nil, err
		}
	}
	s.RunView = s.WithTimeline(h, "")
	if s.comparison != nil {
		*s.Scene.Comparison = s.Scene.Comparison.WithTimeline(s.comparison, "")
	}
	return s, doc.Err()
}

// seek goes to a step. Focus is whom to show if neither the Shot nor the cues say.
func (s *offscreenRenderer) seek(step int, focus view.Focus) view.CueState {
	doc := s.run.Document()
	d := view.CuesAt(doc, doc.Tick(step))
	s.Scene.Mode = cmp.Or(s.ExportOptions.Mode, d.Mode())
	if d.Mode() == view.ModeSolver {
		s.Scene.Mode = view.ModeSolver
	}
	s.Caption = d.Caption
	s.run.Recompute(s.Scene.Mode == view.ModeClient || s.ExportOptions.WorkerStep != nil || s.Panels != nil && s.Panels.Bottom && s.Panels.shows("inside"))
	v := s.run.Seek(step)
	if s.Observer != "" || s.Subject != "" {
		focus = view.Focus{Observer: s.Observer, Subject: s.Subject, ObserverFixed: s.Observer != ""}
	} else {
		focus = d.Focus(focus, func(id string) bool { slot, alive := v.Lookup(id); return alive && v.Frame().World.Bodies[slot].Player })
	}
	focus.TraceSolver = s.Scene.Mode == view.ModeSolver
	if focus.TraceSolver {
		focus.Selected = cmp.Or(focus.Subject, focus.Observer)
	}
	s.Snapshot = view.Capture(s.run, focus)
	if s.comparison != nil {
		s.comparison.Seek(step)
		s.Scene.Comparison.Snapshot = view.Capture(s.comparison, s.Snapshot.Focus)
	}
	return d
}

// draw draws the moment. A large picture is a sharper one.
func (s *offscreenRenderer) draw(l *display.List, panels Panels, d view.CueState) {
	doc := s.run.Document()
	size := display.V(float64(s.Size.X), float64(s.Size.Y))
	scale := max(min(size.X/1280, size.Y/720), 1)
	l.Reset(size.Mul(1/scale), scale)
	panels.Split = s.comparison != nil
	layout := NewLayout(l, panels, "")
	viewport := layout.Viewports()[0]
	if s.initialCamera == nil {
		_, isLog := doc.EventLog()
		s.initialCamera = new(view.FitCamera(s.Snapshot.InitialArea(doc.InitialBounds, !isLog), viewport))
	}
	s.Scene.Camera = d.Camera(*s.initialCamera, s.Snapshot, viewport)
	if s.ExportOptions.Mode == view.ModeSolver && s.ExportOptions.Camera == nil {
		s.Scene.Camera = view.FitCamera(s.Snapshot.CloseUp(), viewport)
	}
	s.renderer.DrawWithTitle(l, &s.Scene, layout, doc.Title)
}
