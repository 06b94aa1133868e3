package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/words"
	"aoiviz/render/display"
	"aoiviz/replays"
	"aoiviz/replays/history"
)

// Shot says what a still picture shows. What it leaves out is chosen to be
// worth seeing: the first finding, or else the last of the most crowded ticks.
type Shot struct {
	Size              image.Point
	Tick              *world.Tick
	Step              *int // as Scene.Inside
	Observer, Subject string
	Client            bool // as Scene.Client
	Solve             bool // follow the subject, or else the observer, through the solver
	Rival             *ranges.Strategy
}

// Still runs the whole of doc, and draws one tick of it.
func Still(doc *replays.Document, shot Shot, progress func(done, total int)) (*display.List, error) {
	h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
	for done := 1; h.Scout(); done++ {
		progress(done, doc.Steps())
	}
	h.Recompute(shot.Client || shot.Step != nil)
	s := Scene{Side: Side{}.Updated(h, ""), Span: Whole(doc.Tick(0), doc.Tick(doc.Steps()-1)), Layers: AllLayers(), Client: shot.Client}
	if err := s.aim(h, shot); err != nil {
		return nil, err
	}

	if shot.Rival != nil {
		config := h.Config()
		config.Ranges.Strategy = *shot.Rival
		rival := h.Under(config)
		for rival.Scout() {
			continue
		}
		rival.Seek(s.Moment.Step)
		s.Rival = new(Look(rival, s.Moment.Focus, ""))
	}

	// A large picture is a sharper one, and a small one keeps only the canvas.
	size := display.V(float64(shot.Size.X), float64(shot.Size.Y))
	scale := max(min(size.X/1280, size.Y/720), 1)
	l := &display.List{}
	l.Reset(size.Mul(1/scale), scale)
	layout := Dock(l, Panels{
		Inspector: size.X >= 900 && size.Y >= 520 && s.Rival == nil, Timeline: size.X >= 400 && size.Y >= 420,
		Inside: s.Inside > 0 || s.Client || shot.Solve, Split: s.Rival != nil,
	}, "")
	s.Camera = Fit(s.Moment.Opening(doc.Action, doc.Log == nil), layout.Views()[0])
	if shot.Solve {
		s.Camera = Fit(s.Moment.CloseUp(), layout.Views()[0])
	}
	s.Draw(l, layout)
	s.caption(l, layout.Bar, doc.Title)
	return l, nil
}

func (s *Scene) aim(h *history.History, shot Shot) error {
	doc, steps := h.Document(), s.Timeline.Steps
	focus := Focus{Observer: shot.Observer, Subject: shot.Subject, Chosen: shot.Observer != ""}
	if shot.Solve {
		focus.Solve, focus.Selected = true, cmp.Or(shot.Subject, shot.Observer)
	}
	step := 0
	switch {
	case shot.Tick != nil:
		var err error
		if step, err = doc.StepOf(*shot.Tick); err != nil {
			return err
		}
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
	s.Moment = Capture(h, focus)
	switch steps := s.Moment.Steps(); {
	case shot.Observer != "" && s.Moment.observer == world.Nobody:
		return fmt.Errorf("--observer: %q is not a player, and only players observe", shot.Observer)
	case shot.Step != nil && (*shot.Step < 0 || *shot.Step > steps):
		return fmt.Errorf("--step: tick %d has %s", s.Moment.Tick, words.Count(steps, "worker step"))
	case shot.Step != nil:
		s.Inside = *shot.Step
	}
	if shot.Observer == "" && shot.Subject == "" && !shot.Solve && len(s.Moment.findings) > 0 {
		f := slices.MaxFunc(s.Moment.findings, func(a, b oracle.Finding) int { return cmp.Compare(a.From, b.From) })
		s.Moment = Capture(h, Focus{Observer: f.Observer, Subject: f.Subject})
		if shot.Step == nil && shot.Rival == nil {
			s.Inside = s.Moment.Cause(&f)
		}
	}
	return nil
}

func (s *Scene) caption(l *display.List, bar display.Rect, title string) {
	l.Fill(bar, assets.Panel)
	y := bar.Centre().Y
	x, when := bar.Max.X-margin, fmt.Sprint("tick ", s.Moment.Tick)
	if s.Rival == nil { // otherwise each side has its own heading
		tally, ink := Tally(&s.Timeline)
		x, when = l.Ending(tally, display.V(x, y), Body, ink)-20, s.Moment.Config.Ranges.Strategy.Title()+" · "+when
	}
	x = l.Ending(when, display.V(x, y), Body, assets.Text)
	l.Text(l.Shorten(title, Heading, x-2*margin), display.V(margin, y), Heading, assets.Text)
}
