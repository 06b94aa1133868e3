package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"aoiviz/internal/document"
	"aoiviz/internal/history"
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

	progress := unstoppable(newProgress())
	concession, err := export.WriteWithin(int64(c.MaxSize), c.FPS, func(fill func(io.Writer) error) error { return writeWhole(c.Output, fill) }, progress)
	if errors.Is(err, render.ErrTooLarge) {
		return fmt.Errorf("--max-size: %w; raise the limit, or export fewer ticks with --from and --to", err)
	}
	if concession != "" {
		warn(fmt.Sprintf("to fit --max-size, %s is %s; its duration is unchanged", c.Output, concession))
	}
	return err
}
