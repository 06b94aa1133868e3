package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"aoiviz/engine/world"
	"aoiviz/internal/files"
	"aoiviz/internal/replays"
	"aoiviz/internal/replays/report"
)

type checkCommand struct {
	fileArgument
	jsonFlag
}

func (c *checkCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	result := report.RunCheck(doc, newProgress())
	return c.judge(doc, result, result.OK)
}

type whyCommand struct {
	fileArgument
	jsonFlag
	Tick     world.Tick `required:"" placeholder:"T" help:"The tick, whose end is described."`
	Observer string     `required:"" placeholder:"ID" help:"The player."`
	Subject  string     `required:"" placeholder:"ID" help:"What it sees, or does not."`
}

func (c *whyCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	answer, err := report.Why(doc, c.Tick, c.Observer, c.Subject, newProgress())
	if err != nil {
		return err
	}
	warnOfEmptyClients(doc)
	return c.print(answer)
}

// warnOfEmptyClients is for the commands that show what clients believe.
func warnOfEmptyClients(doc *replays.Document) {
	if doc.Recording != nil && doc.Recording.Slice {
		warn(fmt.Sprintf("%s is a slice, so its clients are recomputed and start empty on tick %d; "+
			"for what they really believed, use the whole run", doc.Name, doc.Tick(0)))
	}
}

type eventsCommand struct {
	fileArgument
	Layer []report.Layer `default:"aoi" placeholder:"L" help:"Which rows: moves, range, aoi, client."`
	JSON  bool           `hidden:"" help:"The rows are JSON with or without this."`
}

func (c *eventsCommand) Run(flags *Flags) error {
	doc, err := flags.follow(c.File)
	if err != nil {
		return err
	}
	if slices.Contains(c.Layer, report.Client) {
		warnOfEmptyClients(doc)
	}
	progress := newProgress()
	if isTerminal(os.Stdout) {
		progress = noProgress // the rows are progress enough
	}
	ctx, stop := interruptible()
	defer stop()
	if err = report.Events(ctx, os.Stdout, doc, c.Layer, progress); errors.Is(err, context.Canceled) {
		return errors.New("interrupted; the rows are those of the ticks so far")
	}
	return files.CannotWrite("standard output", err)
}
