package render

import (
	"cmp"
	"fmt"
	"image"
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

// AnimationPanels returns the panels that a GIF or a page has by default.
func AnimationPanels(doc *document.Document, mode view.Mode, size image.Point) Panels {
	panels := Panels{Legend: true, Bottom: HasRoomForPanels(size), Compact: mode != view.ModeClient, Only: []string{"timeline"}}
	if mode != view.ModeTruth || cuesLookInside(doc) {
		panels.Only = append(panels.Only, "inside")
	}
	return panels
}

// cuesLookInside reports whether any cue changes to a view that needs the inside panel.
func cuesLookInside(doc *document.Document) bool {
	return slices.ContainsFunc(doc.Cues, func(c document.Cue) bool { return c.View != "" && c.View != document.TruthView })
}

// panels returns the panels of the step that has just been captured. If the cues open the inside panel
// for only a part of the run, the timeline has that room for the rest, so that no panel is empty.
func (a *animation) panels(cues view.CueState) Panels {
	doc := a.run.Document()
	panels := *cmp.Or(a.opts.Panels, new(AnimationPanels(doc, a.opts.Mode, a.opts.Size)))
	idle := a.scene.Mode == view.ModeTruth && !cues.PlayWorkerSteps
	if idle && slices.Contains(panels.Only, "inside") && panels.shows("timeline") && cuesLookInside(doc) {
		panels.Only = slices.DeleteFunc(slices.Clone(panels.Only), func(name string) bool { return name == "inside" })
		panels.Compact = false // the same height as with the inside panel, so that the map stays still
	}
	return panels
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
		cues := a.seek(step, a.focus)
		panels := a.panels(cues)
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
