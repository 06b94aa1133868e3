package render

import (
	"cmp"
	"fmt"
	"image/png"
	"io"
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/raster"
)

// DrawTick runs the whole of doc, and draws one tick of it.
func DrawTick(doc *document.Document, shot ExportOptions, progress Progress) (*display.List, error) {
	s, err := newOffscreenRenderer(history.New(doc, doc.Settings.Engine, history.DefaultBudget), shot, doc.Steps()-1, progress)
	if err != nil {
		return nil, err
	}
	step, err := s.best()
	if err != nil {
		return nil, err
	}
	d := s.look(step, view.Focus{})
	if err := s.check(); err != nil {
		return nil, err
	}
	if m := s.Snapshot; shot.Observer == "" && shot.Subject == "" && d.Select == nil && !m.Focus.TraceSolver && len(m.Findings) > 0 {
		f := slices.MaxFunc(m.Findings, func(a, b oracle.Finding) int { return cmp.Compare(a.From, b.From) })
		s.look(step, view.Focus{Observer: f.Observer, Subject: f.Subject})
		if shot.Comparison == nil {
			s.Scene.WorkerStep = s.Snapshot.CauseStep(&f)
		}
	}
	if shot.WorkerStep != nil {
		s.Scene.WorkerStep = *shot.WorkerStep
	}

	// A small picture keeps only the canvas.
	size, l := shot.Size, &display.List{}
	roomBelow := size.X >= 400 && size.Y >= 420
	panels := Panels{Right: size.X >= 900 && size.Y >= 520 && shot.Comparison == nil, Bottom: roomBelow, Legend: true}
	if s.Scene.WorkerStep == 0 && s.Scene.Mode == view.ModeTruth {
		panels.Only = []string{"inspector", "timeline"}
	}
	s.compose(l, *cmp.Or(shot.Panels, &panels), d)
	return l, nil
}

func (s *offscreenRenderer) best() (step int, err error) {
	switch doc := s.run.Document(); {
	case s.Tick != nil:
		return doc.StepOf(*s.Tick)
	case len(s.Findings) > 0:
		return doc.StepAt(s.Findings[0].From), nil
	}
	for i, other := range s.Timeline.Steps {
		if other.Alive >= s.Timeline.Steps[step].Alive {
			step = i
		}
	}
	return step, nil
}

// check holds the Shot against the moment.
func (s *offscreenRenderer) check() error {
	m := s.Snapshot
	for _, id := range []string{s.Observer, s.Subject} {
		if _, alive := m.Body(id); id != "" && !alive {
			return fmt.Errorf("%s has no entity %q on tick %d", s.run.Document().Name, id, m.Tick)
		}
	}
	switch {
	case s.Observer != "" && m.Observer == world.Nobody:
		return fmt.Errorf("--observer: %q is not a player, and only players observe", s.Observer)
	case s.ExportOptions.WorkerStep != nil && (*s.ExportOptions.WorkerStep < 0 || *s.ExportOptions.WorkerStep > m.WorkerSteps()):
		return fmt.Errorf("--step: tick %d has %s", m.Tick, textfmt.Count(m.WorkerSteps(), "worker step"))
	}
	return nil
}

// WritePNG paints a display list in software, and encodes the result.
func WritePNG(w io.Writer, l *display.List) error { return png.Encode(w, raster.Paint(l)) }
