package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"aoiviz/engine/geom"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/analysis/fuzz"
	"aoiviz/internal/document"
	"aoiviz/internal/report"
	"aoiviz/internal/settings"
)

type fuzzCommand struct {
	serverFlags
	jsonFlag
	Area   area   `placeholder:"X0,Y0,X1,Y1" default:"-300,-300,300,300" help:"Where entities may be, in metres, edges included. The default is 600 m square round the origin."`
	Runs   count  `placeholder:"N" default:"100" help:"How many scenes to try. The default is 100."`
	Learn  bool   `help:"Work out the server's rule from its answers to an ordinary crowd. Settings that are given stay fixed."`
	Output string `short:"o" placeholder:"OUT.yaml" help:"Where to write the smallest failing scenario."`
}

// area is a rectangle that is written as two opposite corners.
type area geom.Rect

// Decode takes the next argument even if it starts with a minus sign.
func (a *area) Decode(ctx *kong.DecodeContext) error {
	text := ctx.Scan.Pop().String()
	invalid := fmt.Errorf("expected two opposite corners in metres, such as 0,0,1000,800, found %q", text)
	var cm []int32
	for item := range strings.SplitSeq(text, ",") {
		metres, err := strconv.ParseFloat(strings.TrimSpace(item), 64)
		value, ok := geom.Cm(metres)
		if cm = append(cm, value); err != nil || !ok {
			return invalid
		}
	}
	if len(cm) != 4 || cm[0] == cm[2] || cm[1] == cm[3] {
		return invalid
	}
	*a = area(geom.Around(geom.Point{X: cm[0], Y: cm[1]}, 0).Union(geom.Around(geom.Point{X: cm[2], Y: cm[3]}, 0)))
	return nil
}

func (c *fuzzCommand) Run(flags *Flags) error {
	options, err := c.options(flags)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	status := newStatus()
	options.Progress = func(text string) { status.show(func() string { return text }) }
	result, err := options.Run(ctx)
	if status.clear(); err != nil {
		return describeInterrupt(err)
	}

	out := report.NewFuzz(result)
	out.RuleGiven = c.Learn || auditrun.HasRule(options.Settings)
	switch {
	case c.Output != "" && out.Smallest != nil:
		if err := writeScenario(c.Output, out.Smallest.Scenario); err != nil {
			return err
		}
		out.SavedAs = c.Output
	case c.Output != "":
		warn("there is no failing scenario to write to " + c.Output)
	}
	if err := c.print(out); err != nil || result.OK {
		return err
	}
	return errFindings
}

func (c *fuzzCommand) options(flags *Flags) (o fuzz.Options, err error) {
	if c.Server == nil {
		return o, errors.New("fuzz needs a program to test, such as --server 'python3 adapter.py'")
	}
	given, err := flags.options()
	if err != nil {
		return o, err
	}
	o = fuzz.Options{Area: geom.Rect(c.Area), Runs: int(c.Runs), Learn: c.Learn, Fixed: flags.given}
	if o.Settings, err = settings.Default().With(given.Overrides...); err != nil {
		return o, err
	}
	if o.Settings.Level.File != "" {
		return o, errors.New("fuzz makes its scenes on open ground, and cannot use a level; leave level.file out of the settings")
	}
	for _, warning := range o.Settings.Warnings() {
		warn(warning)
	}
	if o.Command, err = c.command(); err != nil {
		return o, err
	}
	// A word of the command may name the program's script, which -o must not replace.
	return o, checkOutputs(flags.outputs, &document.Document{Inputs: slices.Concat(flags.Config, o.Command.Args)})
}

func (*fuzzCommand) Help() string {
	return examples("aoiviz fuzz --server ./adapter --learn --runs 20 -o bug.yaml",
		"aoiviz fuzz --server ./adapter --area 0,0,1000,1000 --set aoi.enter=30 --set aoi.leave=34")
}
