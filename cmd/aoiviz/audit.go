package main

import (
	"cmp"
	"errors"
	"fmt"

	"aoiviz/internal/report"
)

type auditCommand struct {
	Log string `arg:"" help:"A log with Enter and Leave rows, or -."`
	jsonFlag
	Output  string `short:"o" placeholder:"OUT.yaml" help:"Where to write one finding as a small scenario."`
	Finding int    `placeholder:"N" help:"Which finding that is, by its number. Without it: the first of the largest group."`
}

func (c *auditCommand) Run(flags *Flags) error {
	doc, err := flags.read(c.Log)
	if err := cmp.Or(err, checkOutput(c.Output, c.Log)); err != nil {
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

func (*auditCommand) Help() string {
	return examples("aoiviz audit server-log -o ghost.yaml", "aoiviz audit server.csv --set aoi.enter=30 --set aoi.leave=34")
}
