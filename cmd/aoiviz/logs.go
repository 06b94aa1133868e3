package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"aoiviz/engine/world"
	"aoiviz/internal/files"
	"aoiviz/internal/replays"
	"aoiviz/internal/replays/history"
	"aoiviz/internal/replays/report"
	"aoiviz/internal/words"
)

type auditCommand struct {
	Log string `arg:"" help:"A log with Enter and Leave rows, or -."`
	jsonFlag
	Output  string `short:"o" placeholder:"OUT.yaml" help:"Where to write one finding as a small scenario."`
	Finding int    `placeholder:"N" help:"Which finding that is, by its number. Without it: the first of the largest group."`
}

func (c *auditCommand) Run(flags *Flags) error {
	doc, err := flags.read(c.Log)
	if err := cmp.Or(err, notTheInput(c.Output, c.Log)); err != nil {
		return err
	}
	result, err := report.RunAudit(doc, newProgress())
	if err := cmp.Or(doc.Err(), err); err != nil {
		return err
	}
	if err := result.Inconclusive(); err != nil {
		return err
	}
	if c.Output != "" {
		if err := c.cut(result); err != nil {
			return err
		}
	}
	return c.judge(doc, result, result.OK)
}

func (c *auditCommand) cut(result *report.Audit) error {
	text, err := result.Cut(c.Finding)
	if errors.Is(err, report.ErrNothingToCut) {
		warn(fmt.Sprintf("did not write %s: %v", c.Output, err))
		return nil
	}
	if err != nil {
		return err
	}
	result.WasCut = true
	return writeScenario(c.Output, string(text))
}

// rangeFlags cut a slice out of a run.
type rangeFlags struct {
	From *world.Tick `placeholder:"T" help:"The first tick."`
	To   *world.Tick `placeholder:"T" help:"The last tick."`
}

// steps returns the first and the last that the flags take in.
func (r rangeFlags) steps(doc *replays.Document) (first, last int, err error) {
	last = doc.Steps() - 1
	if r.To != nil {
		last = min(doc.StepAt(*r.To), last)
	}
	if r.From != nil {
		if first = doc.StepAt(*r.From); doc.Tick(first) < *r.From {
			first++
		}
	}
	if first > last || r.To != nil && doc.Tick(last) > *r.To {
		return 0, 0, fmt.Errorf("--from and --to take in no tick; %s runs from tick %d to %d", doc.Name, doc.Tick(0), doc.Tick(doc.Steps()-1))
	}
	return first, last, nil
}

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
	if err := cmp.Or(err, notTheInput(c.Output, c.File)); err != nil {
		return err
	}
	// Unlike other output it is written in place, since any part of it can be read.
	file, err := os.Create(c.Output)
	if err != nil {
		return files.CannotWrite(c.Output, err)
	}
	ctx, stop := interruptible()
	defer stop()
	h, progress := history.New(doc, doc.Settings.Engine, 0), newProgress()
	if whole {
		err = h.RecordAll(ctx, file, progress)
	} else {
		err = h.Record(file, first, last, func(done, total int) error {
			progress(done, total)
			return ctx.Err()
		})
	}
	err = cmp.Or(err, file.Close())
	if kept := cmp.Or(err, doc.Err()) == nil || keepIfReadable(c.Output); errors.Is(err, context.Canceled) {
		return errors.New("interrupted; " + words.Either(kept, c.Output+" holds the ticks so far", "did not write "+c.Output))
	}
	return files.CannotWrite(c.Output, err)
}

// keepIfReadable removes a recording that was cut before its first tick.
func keepIfReadable(name string) bool {
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return true
	}
	_, err := replays.Open(name)
	return err == nil || os.Remove(name) != nil
}
