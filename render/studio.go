package render

import (
	"cmp"
	"fmt"
	"image"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
)

// Shot says what a picture or a film shows. What it leaves out comes from the
// scenario's cues, or is chosen to be worth seeing.
type Shot struct {
	Size              image.Point
	Observer, Subject string
	Client            bool // as Scene.Client
	Solve             bool // follow the subject, or else the observer, through the solver
	Rival             *ranges.Strategy
	Layers            *Layers
	Panels            *Panels
	Camera            *Camera

	// Of a still. Without them it is the first finding, or else the last of the most crowded ticks.
	Tick *world.Tick
	Step *int // as Scene.Inside
}

// Progress is told how far the work has got. An error ends it.
type Progress func(done, total int) error

// studio draws a history with no window.
type studio struct {
	Shot
	Scene
	run, rival *history.History
	opening    *Camera
}

// newStudio runs the history through, so that the timeline is whole.
func newStudio(h *history.History, shot Shot, last int, progress Progress) (*studio, error) {
	doc := h.Document()
	s := &studio{Shot: shot, run: h, opening: shot.Camera}
	s.Scene = Scene{Span: Whole(doc.Tick(0), doc.Tick(last)), Layers: *cmp.Or(shot.Layers, new(AllLayers())), Map: doc.Map, Relief: &Relief{}}
	if doc.Map != nil {
		if _, err := doc.Map.Picture(); err != nil {
			return nil, fmt.Errorf("%s: %w", doc.Name, err)
		}
	}
	if shot.Rival != nil {
		config := h.Config()
		config.Ranges.Strategy = *shot.Rival
		s.rival, s.Scene.Rival = h.WithConfig(config), &Side{}
	}
	for step := range last + 1 {
		h.RunAheadTo(step)
		if s.rival != nil {
			s.rival.RunAheadTo(step)
		}
		if err := progress(step+1, last+1); err != nil {
			return nil, err
		}
	}
	s.Side = s.Updated(h, "")
	if s.rival != nil {
		*s.Scene.Rival = s.Scene.Rival.Updated(s.rival, "")
	}
	return s, doc.Err()
}

// look goes to a step. Focus is whom to show if neither the Shot nor the cues say.
func (s *studio) look(step int, focus Focus) Direction {
	doc := s.run.Document()
	d := Direct(doc, doc.Tick(step))
	s.Scene.Client = s.Shot.Client || d.View == document.ClientView
	s.Caption = d.Caption
	s.run.Recompute(s.Scene.Client || s.Step != nil || s.Panels != nil && s.Panels.Inside)
	v := s.run.Seek(step)
	if s.Observer != "" || s.Subject != "" {
		focus = Focus{Observer: s.Observer, Subject: s.Subject, Chosen: s.Observer != ""}
	} else {
		focus = d.Focus(focus, func(id string) bool { slot, alive := v.Lookup(id); return alive && v.Frame().World.Bodies[slot].Player })
	}
	focus.Solve = s.Solve || d.View == document.SolverView
	if focus.Solve {
		focus.Selected = cmp.Or(focus.Subject, focus.Observer)
	}
	s.Moment = Capture(s.run, focus)
	if s.rival != nil {
		s.rival.Seek(step)
		s.Scene.Rival.Moment = Capture(s.rival, s.Moment.Focus)
	}
	return d
}

// compose draws the moment. A large picture is a sharper one.
func (s *studio) compose(l *display.List, panels Panels, d Direction) {
	doc := s.run.Document()
	size := display.V(float64(s.Size.X), float64(s.Size.Y))
	scale := max(min(size.X/1280, size.Y/720), 1)
	l.Reset(size.Mul(1/scale), scale)
	panels.Split = s.rival != nil
	layout := Dock(l, panels, "")
	view := layout.Views()[0]
	if s.opening == nil {
		_, isLog := doc.EventLog()
		s.opening = new(Fit(s.Moment.Opening(doc.InitialBounds, !isLog), view))
	}
	s.Scene.Camera = d.Camera(*s.opening, s.Moment, view)
	if s.Solve && s.Shot.Camera == nil {
		s.Scene.Camera = Fit(s.Moment.CloseUp(), view)
	}
	s.Print(l, layout, doc.Title)
}
