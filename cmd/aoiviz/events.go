package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/report"
)

type eventsCommand struct {
	fileArgument
	Layer []report.Layer `default:"aoi" placeholder:"L" help:"Which kinds of row to write: moves, range, aoi, client."`
	JSON  bool           `hidden:"" help:"The rows are JSON with or without this."`
}

func (c *eventsCommand) Run(flags *Flags) error {
	doc, err := flags.follow(c.File, c.More...)
	if err != nil {
		return err
	}
	if len(c.Layer) == 0 {
		return errors.New("--layer: expected moves, range, aoi or client")
	}
	if slices.Contains(c.Layer, report.Client) {
		if !doc.Settings.Engine.Net.Enabled {
			warn("net.enabled is false, so there are no client rows")
		}
		warnOfEmptyClients(doc)
	}
	progress := newProgress()
	if isTerminal(os.Stdout) {
		progress = noProgress // the rows themselves show the progress
	}
	ctx, stop := interruptible()
	defer stop()
	if err = report.Events(ctx, os.Stdout, doc, c.Layer, progress); errors.Is(err, context.Canceled) {
		return errors.New("interrupted; only the rows of the ticks so far were written")
	}
	return atomicfile.CannotWrite("standard output", err)
}

func (*eventsCommand) Help() string {
	return examples("aoiviz events door", "aoiviz events hysteresis --layer moves,aoi | aoiviz audit -")
}
