package render

import (
	"cmp"
	"image"
	"io"
	"time"

	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/render/internal/gif"
)

// GIFExport writes a range of a history as a GIF. It can write the GIF again at another size
// or frame rate, so a caller can retry until the file is small enough.
type GIFExport struct{ *animation }

// NewGIFExport prepares to export the steps from first to last, inclusive.
func NewGIFExport(h *history.History, opts ExportOptions, first, last int, progress Progress) (*GIFExport, error) {
	a, err := newAnimation(h, opts, first, last, progress)
	if err != nil {
		return nil, err
	}
	return &GIFExport{a}, nil
}

// MaxRate returns the highest useful frame rate: one frame for each tick, but no more than
// browsers can play.
func (e *GIFExport) MaxRate() float64 {
	return min(e.run.Config().Rate, float64(time.Second/gif.MinDelay))
}

// HasRoomForPanels reports whether a GIF of this size has a timeline by default.
func HasRoomForPanels(size image.Point) bool { return size.X >= 400 && size.Y >= 360 }

// WriteGIF writes the GIF with at most rate frames a second. When a tick is skipped, the
// previous frame stays for longer, so the GIF has the same duration at any rate.
func (e *GIFExport) WriteGIF(out io.Writer, size image.Point, rate float64, progress Progress) error {
	e.opts.Size, e.initialCamera = size, e.opts.Camera
	var l display.List
	doc := e.run.Document()
	sample := func(step int) *display.List {
		e.draw(&l, e.panels(), e.seek(step, e.focus))
		return l.Clone()
	}
	recorder := NewGIFRecorder(out, sample(e.first), sample((e.first+e.last)/2))

	var elapsed, nextFrameAt time.Duration
	var err error
	for step := e.first; step <= e.last && err == nil; step++ {
		if cues := view.CuesAt(doc, doc.Tick(step)); elapsed >= nextFrameAt-time.Millisecond || cues.Hold > 0 || cues.PlayWorkerSteps {
			var shownAt time.Duration
			for duration := range e.frames(&l, step) {
				recorder.Add(l.Clone(), elapsed)
				shownAt, elapsed = elapsed, elapsed+duration
			}
			period := time.Duration(float64(time.Second) / rate)
			nextFrameAt = max(nextFrameAt+period, shownAt+gif.MinDelay, shownAt+period/2)
		} else {
			elapsed += view.TickDuration(doc, step, e.run.Config().Rate)
		}
		err = cmp.Or(recorder.Err(), progress(step-e.first+1, e.last-e.first+1))
	}
	return cmp.Or(err, recorder.Close(elapsed), doc.Err())
}
