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
	"aoiviz/render/internal/raster"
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

// History returns the History that is drawn. Another export of it does not have to run its steps again.
func (e *GIFExport) History() *history.History { return e.run }

// Duration returns how long the GIF plays, apart from any worker steps that the cues play.
func (e *GIFExport) Duration() (total time.Duration) {
	for step := e.first; step <= e.last; step++ {
		total += view.TickDuration(e.run.Document(), step, e.run.Config().Rate)
	}
	return total
}

// Preview paints the GIF's frame for a step of its range.
func (e *GIFExport) Preview(step int) *image.RGBA {
	var l display.List
	draw := func(step int) {
		cues := e.seek(step, e.focus)
		e.draw(&l, e.panels(cues), cues)
	}
	draw(e.first) // the first frame decides the camera
	draw(step)
	return raster.Paint(&l)
}

// WriteGIF writes the GIF with at most rate frames a second. When a tick is skipped, the
// previous frame stays for longer, so the GIF has the same duration at any rate.
func (e *GIFExport) WriteGIF(out io.Writer, size image.Point, rate float64, progress Progress) error {
	e.opts.Size, e.initialCamera = size, e.opts.Camera
	var l display.List
	doc := e.run.Document()
	sample := func(step int) *display.List {
		cues := e.seek(step, e.focus)
		e.draw(&l, e.panels(cues), cues)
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
