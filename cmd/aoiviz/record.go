package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
)

type recordCommand struct {
	fileArgument
	rangeFlags
	Output string `short:"o" required:"" placeholder:"OUT.aoiv" help:"The recording to write."`
}

func (c *recordCommand) Run(flags *Flags) error {
	open, whole := flags.open, c.From == nil && c.To == nil
	if whole {
		open = flags.follow
	}
	doc, err := open(c.File)
	if err != nil {
		return err
	}
	first, last, err := c.steps(doc)
	if err := cmp.Or(err, mayReplace(c.Output)); err != nil {
		return err
	}
	// Unlike other output it is written in place, since any part of it can be read.
	file, err := os.Create(c.Output)
	if err != nil {
		return atomicfile.CannotWrite(c.Output, err)
	}
	ctx, stop := interruptible()
	defer stop()
	h, progress := history.New(doc, doc.Settings.Engine, 0), newProgress()
	if whole {
		err = replays.RecordAll(ctx, h, file, progress)
	} else {
		err = replays.Record(h, file, first, last, func(done, total int) error {
			progress(done, total)
			return ctx.Err()
		})
	}
	err = cmp.Or(err, file.Close())
	kept := cmp.Or(err, doc.Err()) == nil || keepIfReadable(c.Output)
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; " + textfmt.Either(kept, c.Output+" holds the ticks so far", "did not write "+c.Output))
	}
	return atomicfile.CannotWrite(c.Output, err)
}

// mayReplace keeps a slip of the shell's completion from destroying a log or a scenario.
func mayReplace(name string) error {
	if info, err := os.Lstat(name); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !strings.EqualFold(filepath.Ext(name), ".aoiv") {
		return fmt.Errorf("-o %s exists, and its name does not end in .aoiv; choose another", name)
	}
	return nil
}

// keepIfReadable removes a recording that was cut before its first tick.
func keepIfReadable(name string) bool {
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return true
	}
	_, err := replays.Open(name)
	return err == nil || os.Remove(name) != nil
}

func (*recordCommand) Help() string {
	return examples("aoiviz record tour --from 40 --to 60 -o race.aoiv", "server | aoiviz record - -o match.aoiv")
}
