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
	open, whole := flags.open, !c.isSet()
	if whole {
		open = flags.follow
	}
	doc, err := open(c.File, c.More...)
	if err != nil {
		return err
	}
	first, last, err := c.steps(doc)
	if err := cmp.Or(err, mayReplace(c.Output)); err != nil {
		return err
	}
	if doc.Map != nil {
		if _, err := doc.Map.File(); err != nil {
			warn(err.Error() + "; the recording will have no map")
		}
	}
	created, err := atomicfile.Create(c.Output)
	if err != nil {
		return atomicfile.CannotWrite(c.Output, err)
	}
	defer created.Discard()
	file := &recordingFile{File: created, live: c.File == "-"}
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
	interrupted := errors.Is(err, context.Canceled)
	if file.hasTicks && (err == nil || interrupted) {
		if err := file.Commit(); err != nil {
			return atomicfile.CannotWrite(c.Output, err)
		}
	}
	if interrupted {
		return errors.New("interrupted; " + textfmt.Either(file.hasTicks, c.Output+" holds the ticks so far", "did not write "+c.Output))
	}
	return atomicfile.CannotWrite(c.Output, err)
}

// recordingFile gives a recording its name as soon as it can be opened, so that a crash
// or a full disk loses only its last ticks. But if the input can be read again, an
// existing file is kept until the new recording is complete.
type recordingFile struct {
	*atomicfile.File
	live, hasTicks bool
}

// Checkpoint is called by [replays.Record] after each chunk of ticks.
func (f *recordingFile) Checkpoint() error {
	if f.hasTicks = true; f.Replaces() && !f.live {
		return nil
	}
	return f.Publish()
}

// mayReplace keeps a slip of the shell's completion from destroying a log or a scenario.
func mayReplace(name string) error {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !strings.EqualFold(filepath.Ext(name), ".aoiv") {
		return fmt.Errorf("-o %s exists, and its name does not end in .aoiv; choose another", name)
	}
	return nil
}

func (*recordCommand) Help() string {
	return examples("aoiviz record tour --from 40 --to 60 -o race.aoiv", "server | aoiviz record - -o match.aoiv")
}
