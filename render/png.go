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
func DrawTick(doc *document.Document, opts ExportOptions, progress Progress) (*display.List, error) {
	s, err := newOffscreenRenderer(history.New(doc, doc.Settings.Engine, history.DefaultBudget), opts, doc.Steps()-1, progress)
	if err != nil {
		return nil, err
	}
	step, err := s.defaultStep()
	if err != nil {
		return nil, err
	}
	d := s.seek(step, view.Focus{})
	if err := s.checkOptions(); err != nil {
		return nil, err
	}
	if snap := s.Snapshot; opts.Observer == "" && opts.Subject == "" && d.Select == nil && !snap.Focus.TraceSolver && len(snap.Findings) > 0 {
		f := slices.MaxFunc(snap.Findings, func(a, b oracle.Finding) int { return cmp.Compare(a.From, b.From) })
		s.seek(step, view.Focus{Observer: f.Observer, Subject: f.Subject})
		if opts.Comparison == nil {
			s.Scene.WorkerStep = s.Snapshot.CauseStep(&f)
		}
	}
	if opts.WorkerStep != nil {
		s.Scene.WorkerStep = *opts.WorkerStep
	}

	// A small picture keeps only the canvas.
	size, l := opts.Size, &display.List{}
	roomBelow := size.X >= 400 && size.Y >= 420
	panels := Panels{Right: size.X >= 900 && size.Y >= 520 && opts.Comparison == nil, Bottom: roomBelow, Legend: true}
	if s.Scene.WorkerStep == 0 && s.Scene.Mode == view.ModeTruth {
		panels.Only = []string{"inspector", "timeline"}
	}
	s.draw(l, *cmp.Or(opts.Panels, &panels), d)
	return l, nil
}

func (s *offscreenRenderer) defaultStep() (step int, err error) {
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

// checkOptions holds the Shot against the moment.
func (s *offscreenRenderer) checkOptions() error {
	snap := s.Snapshot
	for _, id := range []string{s.Observer, s.Subject} {
		if _, alive := snap.Body(id); id != "" && !alive {
			return fmt.Errorf("%s has no entity %q on tick %d", s.run.Document().Name, id, snap.Tick)
		}
	}
	switch {
	case s.Observer != "" && snap.Observer == world.Nobody:
		return fmt.Errorf("--observer: %q is not a player, and only players observe", s.Observer)
	case s.ExportOptions.WorkerStep != nil && (*s.ExportOptions.WorkerStep < 0 || *s.ExportOptions.WorkerStep > snap.WorkerSteps()):
		return fmt.Errorf("--step: tick %d has %s", snap.Tick, textfmt.Count(snap.WorkerSteps(), "worker step"))
	}
	return nil
}

// WritePNG paints a display list in software, and encodes the result.
func WritePNG(w io.Writer, l *display.List) error { return png.Encode(w, raster.Paint(l)) }
