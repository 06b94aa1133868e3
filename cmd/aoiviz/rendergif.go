package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/render"
)

// writeGIF writes the GIF, and retries at a lower quality until the file fits in --max-size.
func (c *renderCommand) writeGIF(doc *document.Document, opts render.ExportOptions) error {
	c.From, c.To = cmp.Or(c.From, c.Tick), cmp.Or(c.To, c.Tick)
	first, last, err := c.steps(doc)
	switch {
	case err != nil:
		return err
	case c.Step != nil:
		return errors.New("--step is for a PNG; in a GIF, a script step with view: inside plays a tick's worker steps")
	case !(c.FPS >= 0):
		return errors.New("--fps: expected a number greater than 0")
	}
	// The history is played forward, so it needs no keyframes.
	export, err := render.NewGIFExport(history.New(doc, doc.Settings.Engine, 0), opts, first, last, unstoppable(newProgress()))
	if err != nil {
		return err
	}

	requested := gifQuality{opts.Size, min(cmp.Or(c.FPS, export.MaxRate()), export.MaxRate())}
	for q := requested; ; {
		fraction, progress := 0.0, newProgress()
		err := writeWhole(c.Output, func(w io.Writer) error {
			return export.WriteGIF(c.MaxSize.limit(w), q.size, q.rate, func(done, total int) error {
				fraction = float64(done) / float64(total)
				progress(done, total)
				return nil
			})
		})
		if !errors.Is(err, errTooLarge) {
			if err == nil && q != requested {
				lostTimeline := opts.Panels == nil && render.HasRoomForPanels(requested.size) && !render.HasRoomForPanels(q.size)
				warn(fmt.Sprintf("to fit --max-size, %s is %v instead of %v%s; its duration is unchanged", c.Output, q, requested, textfmt.Either(lostTimeline, ", with no room for the timeline", "")))
			}
			return err
		}
		next := q.smaller(fraction)
		if next == q {
			return fmt.Errorf("--max-size: even %v is larger than this limit; raise the limit, or export fewer ticks with --from and --to", q)
		}
		q = next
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
	case float64(q.size.X)*scale >= minWidth && float64(q.size.Y)*scale >= minPictureSide:
		q.size = image.Pt(int(float64(q.size.X)*scale), int(float64(q.size.Y)*scale))
	case q.rate > minRate:
		q.rate = max(q.rate/2, minRate)
	}
	return q
}
