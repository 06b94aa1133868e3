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

// Film is a history, ready to be made into a GIF as often as it takes to fit.
type GIFExport struct {
	*offscreenRenderer
	first, last int
	focus       view.Focus
	camera      *view.Camera
}

// NewGIFExport takes the steps from first to last.
func NewGIFExport(h *history.History, opts ExportOptions, first, last int, progress Progress) (*GIFExport, error) {
	s, err := newOffscreenRenderer(h, opts, last, progress)
	if err != nil {
		return nil, err
	}
	doc := h.Document()
	s.Span = view.NewSpan(doc.Tick(first), doc.Tick(last))
	f := &GIFExport{offscreenRenderer: s, first: first, last: last, camera: opts.Camera}
	for _, finding := range s.Findings {
		if finding.To >= doc.Tick(first) && finding.Observer != finding.Subject {
			f.focus = view.Focus{Observer: finding.Observer, Subject: finding.Subject}
			break
		}
	}
	for _, id := range []string{opts.Observer, opts.Subject} {
		if id != "" && !doc.Mentions(id, last) {
			return nil, fmt.Errorf("%s has no entity %q by tick %d", doc.Name, id, doc.Tick(last))
		}
	}
	return f, nil
}

// MaxRate returns the most frames a second that are any use.
func (f *GIFExport) MaxRate() float64 {
	return min(f.run.Config().Rate, float64(time.Second/gif.MinDelay))
}

// HasRoomForPanels reports whether a film of a size has a timeline unasked.
func HasRoomForPanels(size image.Point) bool { return size.X >= 400 && size.Y >= 360 }

func (f *GIFExport) panels() Panels {
	cued := func(views ...document.CueView) bool {
		return slices.ContainsFunc(f.run.Document().Cues, func(c document.Cue) bool { return slices.Contains(views, c.View) })
	}
	mode := f.ExportOptions.Mode
	panels := Panels{Legend: true, Bottom: HasRoomForPanels(f.Size), Compact: mode != view.ModeClient}
	if mode == view.ModeTruth && !cued(document.InsideView, document.ClientView, document.SolverView) {
		panels.Only = []string{"timeline"}
	}
	return *cmp.Or(f.Panels, &panels)
}

// WriteGIF draws the film at a size and a rate. Frames that the rate leaves out give
// their time to the one before, so it always lasts as long.
func (f *GIFExport) WriteGIF(out io.Writer, size image.Point, rate float64, progress Progress) error {
	f.Size, f.initialCamera = size, f.camera
	var l display.List
	panels, doc := f.panels(), f.run.Document()
	draw := func(d view.CueState) *display.List {
		f.draw(&l, panels, d)
		return l.Clone()
	}
	recorder := NewGIFRecorder(out, draw(f.seek(f.first, f.focus)), draw(f.seek((f.first+f.last)/2, f.focus)))

	var elapsed, due time.Duration
	var err error
	for step := f.first; step <= f.last && err == nil; step++ {
		pause := view.TickDuration(doc, step, f.run.Config().Rate)
		d := view.CuesAt(doc, doc.Tick(step))
		if elapsed >= due-time.Millisecond || d.Hold > 0 || d.PlayWorkerSteps {
			f.seek(step, f.focus)
			for f.Scene.WorkerStep = 1; d.PlayWorkerSteps && f.Scene.WorkerStep <= min(f.Snapshot.WorkerSteps(), maxWorkerSteps); f.Scene.WorkerStep++ {
				recorder.Add(draw(d), elapsed)
				elapsed += workerStepDuration
			}
			f.Scene.WorkerStep = 0
			recorder.Add(draw(d), elapsed)
			period := time.Duration(float64(time.Second) / rate)
			due = max(due+period, elapsed+gif.MinDelay, elapsed+period/2)
		}
		elapsed += pause
		err = cmp.Or(recorder.Err(), progress(step-f.first+1, f.last-f.first+1))
	}
	return cmp.Or(err, recorder.Close(elapsed), doc.Err())
}

// How a tick's inside is played.
const (
	workerStepDuration = 900 * time.Millisecond
	maxWorkerSteps     = 24
)
