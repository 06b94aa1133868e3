package main

import (
	"cmp"
	"errors"
	"fmt"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/report"
	"aoiviz/replays"
)

type auditCommand struct {
	Log string `arg:"" help:"A log with Enter and Leave rows, or - for standard input."`
	jsonFlag
	Output  string `short:"o" placeholder:"OUT.yaml" help:"Where to write one finding as a small scenario."`
	Finding int    `placeholder:"N" help:"The number of the finding that -o writes. The default is the first finding of the largest group."`
}

func (c *auditCommand) Run(flags *Flags) error {
	doc, err := flags.read(c.Log)
	if err != nil {
		return err
	}
	result, err := auditrun.Run(doc, newProgress())
	if err := cmp.Or(doc.Err(), err); err != nil {
		return err
	}
	if err := result.Inconclusive(); err != nil {
		return err
	}
	out := report.Audit{Result: result, Document: doc}
	if c.Output != "" {
		if out.ReproSaved, err = c.saveRepro(result); err != nil {
			return err
		}
	}
	return c.judge(doc, out, result.OK)
}

// saveRepro writes one finding as a scenario. It only warns if there is no such finding.
func (c *auditCommand) saveRepro(result *auditrun.Result) (saved bool, err error) {
	repro, err := result.ExtractRepro(c.Finding)
	if errors.Is(err, auditrun.ErrNoRepro) {
		warn(fmt.Sprintf("did not write %s: %v", c.Output, err))
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, writeScenario(c.Output, string(replays.WriteScenario(repro)))
}

func (*auditCommand) Help() string {
	return examples("aoiviz audit server-log -o ghost.yaml", "aoiviz audit server.csv --set aoi.enter=30 --set aoi.leave=34")
}
