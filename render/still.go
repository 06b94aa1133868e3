package render

import (
	"fmt"
	"image"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/render/display"
	"aoiviz/replays"
	"aoiviz/replays/history"
)

// Shot says what a still picture shows. What it leaves out is chosen to be
// worth seeing: the first finding, or else the last of the most crowded ticks.
type Shot struct {
	Size              image.Point
	Tick              *world.Tick
	Observer, Subject string
}

// Still runs the whole of doc, and draws one tick of it.
func Still(doc *replays.Document, shot Shot, progress func(done, total int)) (*display.List, error) {
	h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
	for done := 1; h.Scout(); done++ {
		progress(done, doc.Steps)
	}
	s := Scene{Timeline: h.Timeline(""), Span: Whole(doc.Tick(0), doc.Tick(doc.Steps-1)), Layers: AllLayers()}
	s.Findings = s.Timeline.Findings()
	if err := s.aim(h, shot); err != nil {
		return nil, err
	}

	// A large picture is a sharper one, and a small one keeps only the canvas.
	size := display.V(float64(shot.Size.X), float64(shot.Size.Y))
	scale := max(min(size.X/1280, size.Y/720), 1)
	l := &display.List{}
	l.Reset(size.Mul(1/scale), scale)
	layout := Dock(l, Panels{Inspector: size.X >= 900 && size.Y >= 500, Timeline: size.X >= 400 && size.Y >= 420}, "")
	s.Camera = Fit(s.Moment.Opening(doc.Action, doc.Endless), layout.View())
	s.Draw(l, layout)
	s.caption(l, layout.Bar, doc.Title)
	return l, nil
}

func (s *Scene) aim(h *history.History, shot Shot) error {
	doc, steps := h.Document(), s.Timeline.Steps
	focus := Focus{Observer: shot.Observer, Subject: shot.Subject, Chosen: shot.Observer != ""}
	step := 0
	switch first, last := steps[0].Tick, steps[len(steps)-1].Tick; {
	case shot.Tick != nil && (*shot.Tick < first || *shot.Tick > last):
		return fmt.Errorf("--tick: %s runs from tick %d to %d, and has no tick %d", doc.Name, first, last, *shot.Tick)
	case shot.Tick != nil:
		step = doc.StepAt(*shot.Tick)
	case len(s.Findings) > 0:
		step = doc.StepAt(s.Findings[0].From)
	default:
		for i := range steps {
			if steps[i].Alive >= steps[step].Alive {
				step = i
			}
		}
	}
	e := h.Seek(step)
	for _, id := range []string{shot.Observer, shot.Subject} {
		if _, alive := e.Lookup(id); id != "" && !alive {
			return fmt.Errorf("%s has no entity %q on tick %d", doc.Name, id, doc.Tick(step))
		}
	}
	if s.Moment = Capture(h, focus); shot.Observer == "" && shot.Subject == "" && len(s.Moment.findings) > 0 {
		f := s.Moment.findings[0]
		s.Moment = Capture(h, Focus{Observer: f.Observer, Subject: f.Subject})
	}
	return nil
}

func (s *Scene) caption(l *display.List, bar display.Rect, title string) {
	l.Fill(bar, assets.Panel)
	y := bar.Centre().Y
	tally, ink := Tally(&s.Timeline)
	x := l.Ending(tally, display.V(bar.Max.X-margin, y), Body, ink)
	x = l.Ending(fmt.Sprintf("%s · tick %d", s.Moment.Config.Ranges.Strategy.Title(), s.Moment.Tick), display.V(x-20, y), Body, assets.Text)
	l.Text(l.Shorten(title, Heading, x-2*margin), display.V(margin, y), Heading, assets.Text)
}
