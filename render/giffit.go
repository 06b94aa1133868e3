package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"aoiviz/internal/textfmt"
)

// MinPictureSide is the least width or height of an exported picture, in pixels.
const MinPictureSide = 64

// ErrTooLarge means that a file does not fit in its limit.
var ErrTooLarge = errors.New("larger than this limit")

// LimitWriter returns a Writer that fails with [ErrTooLarge] when more than limit bytes are written. 0 means no limit.
func LimitWriter(w io.Writer, limit int64) io.Writer {
	if limit == 0 {
		return w
	}
	return &limitedWriter{w, limit}
}

type limitedWriter struct {
	io.Writer
	remaining int64
}

func (c *limitedWriter) Write(p []byte) (int, error) {
	if c.remaining -= int64(len(p)); c.remaining < 0 {
		return 0, ErrTooLarge
	}
	return c.Writer.Write(p)
}

// WriteWithin writes the GIF, and retries at a lower quality until the file has at most limit bytes.
// A limit of 0 is no limit, and a rate of 0 is [GIFExport.MaxRate]. Each attempt calls create, which
// must pass a new file to fill, and discard that file if fill fails.
//
// If the quality was lowered, the result says how, as in "640x360 at 5 frames a second instead of …".
func (e *GIFExport) WriteWithin(limit int64, rate float64, create func(fill func(io.Writer) error) error, progress Progress) (concession string, err error) {
	requested := gifQuality{e.opts.Size, min(cmp.Or(rate, e.MaxRate()), e.MaxRate())}
	for q := requested; ; {
		fraction := 0.0
		err := create(func(w io.Writer) error {
			return e.WriteGIF(LimitWriter(w, limit), q.size, q.rate, func(done, total int) error {
				fraction = float64(done) / float64(total)
				return progress(done, total)
			})
		})
		switch next := q.smaller(fraction); {
		case err == nil && q != requested:
			lostTimeline := e.opts.Panels == nil && HasRoomForPanels(requested.size) && !HasRoomForPanels(q.size)
			return fmt.Sprintf("%v instead of %v%s", q, requested, textfmt.Either(lostTimeline, ", with no room for the timeline", "")), nil
		case !errors.Is(err, ErrTooLarge):
			return "", err
		case next == q:
			return "", fmt.Errorf("even %v is %w", q, ErrTooLarge)
		default:
			q = next
		}
	}
}

// gifQuality is the size and frame rate of one attempt to write a GIF.
type gifQuality struct {
	size image.Point
	rate float64
}

func (q gifQuality) String() string {
	return fmt.Sprintf("%dx%d at %.3g frames a second", q.size.X, q.size.Y, q.rate)
}

// smaller returns the quality to try next, given the fraction of the GIF that fitted in the
// limit. It lowers the rate to 5 frames a second, then the size, and then the rate again. It
// returns q if nothing can be lowered.
func (q gifQuality) smaller(fraction float64) gifQuality {
	const smoothRate, minRate, minWidth = 5, 1, 160
	switch scale := max(min(math.Sqrt(fraction), 0.85), 0.6); {
	case q.rate > smoothRate:
		q.rate = max(q.rate/math.Ceil(1/min(max(fraction, 0.01), 0.5)), smoothRate)
	case float64(q.size.X)*scale >= minWidth && float64(q.size.Y)*scale >= MinPictureSide:
		q.size = image.Pt(int(float64(q.size.X)*scale), int(float64(q.size.Y)*scale))
	case q.rate > minRate:
		q.rate = max(q.rate/2, minRate)
	}
	return q
}
