package render

import (
	"cmp"
	"fmt"
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
)

// Still runs the whole of doc, and draws one tick of it.
func Still(doc *document.Document, shot Shot, progress Progress) (*display.List, error) {
	s, err := newStudio(history.New(doc, doc.Settings.Engine, history.DefaultBudget), shot, doc.Steps()-1, progress)
	if err != nil {
		return nil, err
	}
	step, err := s.best()
	if err != nil {
		return nil, err
	}
	d := s.look(step, Focus{})
	if err := s.check(); err != nil {
		return nil, err
	}
	if m := s.Moment; shot.Observer == "" && shot.Subject == "" && d.Select == nil && !m.Focus.Solve && len(m.findings) > 0 {
		f := slices.MaxFunc(m.findings, func(a, b oracle.Finding) int { return cmp.Compare(a.From, b.From) })
		s.look(step, Focus{Observer: f.Observer, Subject: f.Subject})
		if shot.Rival == nil {
			s.Inside = s.Moment.Cause(&f)
		}
	}
	if shot.Step != nil {
		s.Inside = *shot.Step
	}

	// A small picture keeps only the canvas.
	size, l := shot.Size, &display.List{}
	roomBelow := size.X >= 400 && size.Y >= 420
	s.compose(l, *cmp.Or(shot.Panels, &Panels{
		Inspector: size.X >= 900 && size.Y >= 520 && shot.Rival == nil, Legend: true,
		Timeline: roomBelow, Inside: roomBelow && (s.Inside > 0 || s.Scene.Client || s.Moment.Focus.Solve),
	}), d)
	return l, nil
}

func (s *studio) best() (step int, err error) {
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
func (s *studio) check() error {
	m := s.Moment
	for _, id := range []string{s.Observer, s.Subject} {
		if _, alive := m.Body(id); id != "" && !alive {
			return fmt.Errorf("%s has no entity %q on tick %d", s.run.Document().Name, id, m.Tick)
		}
	}
	switch {
	case s.Observer != "" && m.observer == world.Nobody:
		return fmt.Errorf("--observer: %q is not a player, and only players observe", s.Observer)
	case s.Step != nil && (*s.Step < 0 || *s.Step > m.Steps()):
		return fmt.Errorf("--step: tick %d has %s", m.Tick, textfmt.Count(m.Steps(), "worker step"))
	}
	return nil
}
