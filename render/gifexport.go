package render

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/render/internal/gif"
)

// GIFExport writes a range of a history as a GIF. It can write the GIF again at another size
// or frame rate, so a caller can retry until the file is small enough.
type GIFExport struct {
	*offscreenRenderer
	first, last int
	focus       view.Focus
	camera      *view.Camera
}

// NewGIFExport prepares to export the steps from first to last, inclusive.
func NewGIFExport(h *history.History, opts ExportOptions, first, last int, progress Progress) (*GIFExport, error) {
	r, err := newOffscreenRenderer(h, opts, last, progress)
	if err != nil {
		return nil, err
	}
	doc := h.Document()
	r.scene.Span = view.NewSpan(doc.Tick(first), doc.Tick(last))
	e := &GIFExport{offscreenRenderer: r, first: first, last: last, camera: opts.Camera}
	for _, finding := range r.scene.Findings {
		if finding.To >= doc.Tick(first) && finding.Observer != finding.Subject {
			e.focus = view.Focus{Observer: finding.Observer, Subject: finding.Subject}
			break
		}
	}
	for _, id := range []string{opts.Observer, opts.Subject} {
		if id != "" && !doc.Mentions(id, last) {
			return nil, fmt.Errorf("%s has no entity %q by tick %d", doc.Name, id, doc.Tick(last))
		}
	}
	return e, nil
}

// MaxRate returns the highest useful frame rate: one frame for each tick, but no more than
// browsers can play.
func (e *GIFExport) MaxRate() float64 {
	return min(e.run.Config().Rate, float64(time.Second/gif.MinDelay))
}

// HasRoomForPanels reports whether a GIF of this size has a timeline by default.
func HasRoomForPanels(size image.Point) bool { return size.X >= 400 && size.Y >= 360 }

func (e *GIFExport) panels() Panels {
	cued := func(views ...document.CueView) bool {
		return slices.ContainsFunc(e.run.Document().Cues, func(c document.Cue) bool { return slices.Contains(views, c.View) })
	}
	mode := e.opts.Mode
	panels := Panels{Legend: true, Bottom: HasRoomForPanels(e.opts.Size), Compact: mode != view.ModeClient, Only: []string{"timeline"}}
	if mode != view.ModeTruth || cued(document.InsideView, document.ClientView, document.SolverView) {
		panels.Only = append(panels.Only, "inside")
	}
	return *cmp.Or(e.opts.Panels, &panels)
}

// WriteGIF writes the GIF with at most rate frames a second. When a tick is skipped, the
// previous frame stays for longer, so the GIF has the same duration at any rate.
func (e *GIFExport) WriteGIF(out io.Writer, size image.Point, rate float64, progress Progress) error {
	e.opts.Size, e.initialCamera = size, e.camera
	var l display.List
	panels, doc := e.panels(), e.run.Document()
	draw := func(cues view.CueState) *display.List {
		e.draw(&l, panels, cues)
		return l.Clone()
	}
	recorder := NewGIFRecorder(out, draw(e.seek(e.first, e.focus)), draw(e.seek((e.first+e.last)/2, e.focus)))

	var elapsed, nextFrameAt time.Duration
	var err error
	for step := e.first; step <= e.last && err == nil; step++ {
		duration := view.TickDuration(doc, step, e.run.Config().Rate)
		cues := view.CuesAt(doc, doc.Tick(step))
		if elapsed >= nextFrameAt-time.Millisecond || cues.Hold > 0 || cues.PlayWorkerSteps {
			e.seek(step, e.focus)
			for e.scene.WorkerStep = 1; cues.PlayWorkerSteps && e.scene.WorkerStep <= min(e.scene.Snapshot.WorkerSteps(), maxWorkerSteps); e.scene.WorkerStep++ {
				recorder.Add(draw(cues), elapsed)
				elapsed += workerStepDuration
			}
			e.scene.WorkerStep = 0
			recorder.Add(draw(cues), elapsed)
			period := time.Duration(float64(time.Second) / rate)
			nextFrameAt = max(nextFrameAt+period, elapsed+gif.MinDelay, elapsed+period/2)
		}
		elapsed += duration
		err = cmp.Or(recorder.Err(), progress(step-e.first+1, e.last-e.first+1))
	}
	return cmp.Or(err, recorder.Close(elapsed), doc.Err())
}

// The cue "view: inside" plays a tick's worker steps, with one frame for each step.
const (
	workerStepDuration = 900 * time.Millisecond
	maxWorkerSteps     = 24
)
