package render

import (
	"image"
	"image/color"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/render/internal/gif"
	"aoiviz/render/internal/raster"
)

// Reel turns display lists into a GIF in the background. A few are painted at
// once and encoded in order, so its memory does not depend on its length.
type GIFRecorder struct {
	queue      chan pendingFrame
	freeImages chan *image.RGBA // that are free
	end        time.Duration
	failure    atomic.Pointer[error]
	done       chan struct{}
}

// exposure is a frame on its way.
type pendingFrame struct {
	at      time.Duration
	painted chan *image.RGBA
}

// NewGIFRecorder starts a GIF of the size of the samples, with a palette to suit them. It keeps every list that it is given.
func NewGIFRecorder(out io.Writer, samples ...*display.List) *GIFRecorder {
	depth := min(runtime.GOMAXPROCS(0), 4) + 1
	bounds := samples[0].Pixels()
	r := &GIFRecorder{queue: make(chan pendingFrame, depth), freeImages: make(chan *image.RGBA, depth+1), done: make(chan struct{})}
	for range cap(r.freeImages) {
		r.freeImages <- image.NewRGBA(bounds)
	}
	go r.encode(out, samples)
	return r
}

func choosePalette(samples []*display.List) *gif.Palette {
	const shades = 8
	var census gif.Histogram
	for _, l := range samples {
		census.Count(raster.Paint(l))
	}
	for _, background := range []color.NRGBA{assets.Background, assets.Panel} {
		for _, colour := range assets.Inks() {
			for i := 1.0; i <= shades; i++ {
				census.Expect(assets.Mix(background, colour, i/shades), 20)
			}
			census.Expect(colour, 5000)
		}
	}
	return census.Palette()
}

func (r *GIFRecorder) encode(out io.Writer, samples []*display.List) {
	defer close(r.done)
	w := gif.NewWriter(out, samples[0].Pixels().Size(), choosePalette(samples))
	var (
		held  *image.RGBA // until it is known how long it lasts
		since time.Duration
	)
	release := func(until time.Duration) {
		if held != nil {
			r.fail(w.Add(held, until-since))
			r.freeImages <- held
		}
	}
	for e := range r.queue {
		release(e.at)
		held, since = <-e.painted, e.at
	}
	release(r.end)
	r.fail(w.Close())
}

func (r *GIFRecorder) fail(err error) {
	if err != nil {
		r.failure.CompareAndSwap(nil, &err)
	}
}

// Add shows a list from a time on.
func (r *GIFRecorder) Add(l *display.List, at time.Duration) {
	picture := <-r.freeImages
	e := pendingFrame{at, make(chan *image.RGBA, 1)}
	go func() {
		raster.PaintOver(picture, l)
		e.painted <- picture
	}()
	r.queue <- e
}

// Err returns the first error in writing so far.
func (r *GIFRecorder) Err() error {
	if err := r.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Close ends the GIF at a time, and waits for it to be written.
func (r *GIFRecorder) Close(end time.Duration) error {
	r.end = end
	close(r.queue)
	<-r.done
	return r.Err()
}
