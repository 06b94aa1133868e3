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

// GIFRecorder turns display lists into a GIF in the background. It paints a few frames in
// parallel and encodes them in order, so its memory use does not grow with the length of the
// GIF.
type GIFRecorder struct {
	queue      chan pendingFrame
	freeImages chan *image.RGBA // a pool that limits how many frames are in progress
	end        time.Duration
	failure    atomic.Pointer[error]
	done       chan struct{}
}

// pendingFrame is a frame that is being painted, or is waiting to be encoded.
type pendingFrame struct {
	at      time.Duration
	painted chan *image.RGBA
}

// NewGIFRecorder starts a GIF. The samples decide its size and its palette. The caller must
// not change a list after passing it here or to Add; see [display.List.Clone].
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

// choosePalette counts the colours in the samples. It adds the program's own colours and their
// blends with the backgrounds, because later frames may use them.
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
		previous *image.RGBA // written when the next frame arrives, since that gives its duration
		since    time.Duration
	)
	writePrevious := func(until time.Duration) {
		if previous != nil {
			r.fail(w.Add(previous, until-since))
			r.freeImages <- previous
		}
	}
	for frame := range r.queue {
		writePrevious(frame.at)
		previous, since = <-frame.painted, frame.at
	}
	writePrevious(r.end)
	r.fail(w.Close())
}

func (r *GIFRecorder) fail(err error) {
	if err != nil {
		r.failure.CompareAndSwap(nil, &err)
	}
}

// Add appends a frame that starts at a time from the start of the GIF.
func (r *GIFRecorder) Add(l *display.List, at time.Duration) {
	picture := <-r.freeImages
	frame := pendingFrame{at, make(chan *image.RGBA, 1)}
	go func() {
		raster.PaintOver(picture, l)
		frame.painted <- picture
	}()
	r.queue <- frame
}

// Err returns the first write error so far.
func (r *GIFRecorder) Err() error {
	if err := r.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Close ends the last frame at the time end, and waits until the GIF is written.
func (r *GIFRecorder) Close(end time.Duration) error {
	r.end = end
	close(r.queue)
	<-r.done
	return r.Err()
}
