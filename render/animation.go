package render

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
)

// animation draws a range of steps as frames, for a GIF or a page.
type animation struct {
	*offscreenRenderer
	first, last int
	focus       view.Focus
}

// newAnimation prepares to draw the steps from first to last, inclusive.
func newAnimation(h *history.History, opts ExportOptions, first, last int, progress Progress) (*animation, error) {
	r, err := newOffscreenRenderer(h, opts, last, progress)
	if err != nil {
		return nil, err
	}
	doc := h.Document()
	r.scene.Span = view.NewSpan(doc.Tick(first), doc.Tick(last))
	a := &animation{offscreenRenderer: r, first: first, last: last}
	for _, finding := range r.scene.Findings {
		if finding.To >= doc.Tick(first) && finding.Observer != finding.Subject {
			a.focus = view.Focus{Observer: finding.Observer, Subject: finding.Subject}
			break
		}
	}
	for _, id := range []string{opts.Observer, opts.Subject} {
		if id != "" && !doc.Mentions(id, last) {
			return nil, fmt.Errorf("%s has no entity %q by tick %d", doc.Name, id, doc.Tick(last))
		}
	}
	return a, nil
}

func (a *animation) panels() Panels {
	cued := func(views ...document.CueView) bool {
		return slices.ContainsFunc(a.run.Document().Cues, func(c document.Cue) bool { return slices.Contains(views, c.View) })
	}
	mode := a.opts.Mode
	panels := Panels{Legend: true, Bottom: HasRoomForPanels(a.opts.Size), Compact: mode != view.ModeClient, Only: []string{"timeline"}}
	if mode != view.ModeTruth || cued(document.InsideView, document.ClientView, document.SolverView) {
		panels.Only = append(panels.Only, "inside")
	}
	return *cmp.Or(a.opts.Panels, &panels)
}

// The cue "view: inside" plays a tick's worker steps, with one frame for each step.
const (
	workerStepDuration = 900 * time.Millisecond
	maxWorkerSteps     = 24
)

// frames seeks to a step, and draws its frames in l: one for each worker step if the cues say
// so, and then one for the whole tick. It yields how long each frame is shown.
func (a *animation) frames(l *display.List, step int) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		cues, panels := a.seek(step, a.focus), a.panels()
		for n := 1; cues.PlayWorkerSteps && n <= min(a.scene.Snapshot.WorkerSteps(), maxWorkerSteps); n++ {
			a.scene.WorkerStep = n
			if a.draw(l, panels, cues); !yield(workerStepDuration) {
				return
			}
		}
		a.scene.WorkerStep = 0
		a.draw(l, panels, cues)
		yield(view.TickDuration(a.run.Document(), step, a.run.Config().Rate))
	}
}
