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

func (c *renderCommand) film(doc *document.Document, shot render.ExportOptions) error {
	if c.Tick != nil {
		c.From, c.To = cmp.Or(c.From, c.Tick), cmp.Or(c.To, c.Tick)
	}
	first, last, err := c.steps(doc)
	switch {
	case err != nil:
		return err
	case c.Step != nil:
		return errors.New("--step is for a PNG; in a GIF, a script step with view: inside plays a tick's worker steps")
	case !(c.FPS >= 0):
		return errors.New("--fps: expected more than 0")
	}
	// It is played straight through, so it needs no keyframes.
	film, err := render.NewGIFExport(history.New(doc, doc.Settings.Engine, 0), shot, first, last, unstoppable(newProgress()))
	if err != nil {
		return err
	}

	asked := take{shot.Size, min(cmp.Or(c.FPS, film.MaxRate()), film.MaxRate())}
	for t := asked; ; {
		share, progress := 0.0, newProgress()
		err := writeWhole(c.Output, func(w io.Writer) error {
			return film.WriteGIF(c.MaxSize.cap(w), t.size, t.rate, func(done, total int) error {
				share = float64(done) / float64(total)
				progress(done, total)
				return nil
			})
		})
		if !errors.Is(err, errTooLarge) {
			if err == nil && t != asked {
				cramped := shot.Panels == nil && render.HasRoomForPanels(asked.size) && !render.HasRoomForPanels(t.size)
				warn(fmt.Sprintf("to fit --max-size, %s is %v instead of %v%s; it is as long", c.Output, t, asked, textfmt.Either(cramped, ", with no room for the timeline", "")))
			}
			return err
		}
		next := t.smaller(share)
		if next == t {
			return fmt.Errorf("--max-size: even %v is larger; raise it, or take fewer ticks with --from and --to", t)
		}
		t = next
	}
}

// take is one try at a GIF.
type take struct {
	size image.Point
	rate float64
}

func (t take) String() string {
	return fmt.Sprintf("%dx%d at %.3g frames a second", t.size.X, t.size.Y, t.rate)
}

// smaller returns the next to try, given what share of this one fitted. The rate
// goes first, down to where motion still reads; then the size; then the rest of the rate.
func (t take) smaller(share float64) take {
	const smooth, slowest, narrowest = 5, 1, 160
	switch scale := max(min(math.Sqrt(share), 0.85), 0.6); {
	case t.rate > smooth:
		t.rate = max(t.rate/math.Ceil(1/min(max(share, 0.01), 0.5)), smooth)
	case float64(t.size.X)*scale >= narrowest && float64(t.size.Y)*scale >= leastSide:
		t.size = image.Pt(int(float64(t.size.X)*scale), int(float64(t.size.Y)*scale))
	case t.rate > slowest:
		t.rate = max(t.rate/2, slowest)
	}
	return t
}
