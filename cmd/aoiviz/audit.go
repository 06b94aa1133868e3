package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/report"
	"aoiviz/replays"
)

type auditCommand struct {
	Log string `arg:"" help:"A log with Enter and Leave rows, or - for standard input. With --server, any FILE."`
	moreArgument
	jsonFlag
	serverFlags
	Output   string `short:"o" placeholder:"OUT.yaml" help:"Where to write one finding as a small scenario."`
	Finding  int    `placeholder:"N" help:"The number of the finding that -o writes. The default is the first finding of the largest incident."`
	Learn    bool   `help:"Work out the server's rule from the log, and judge by it. Settings that are given stay fixed."`
	SaveRule string `placeholder:"OUT.yaml" help:"Where to write the rule that was used, as a --config file."`
}

func (c *auditCommand) Run(flags *Flags) error {
	flags.sceneConfigs = true
	doc, err := flags.read(c.Log, c.More...)
	if err == nil {
		doc, err = c.askServer(flags, doc)
	}
	if err != nil {
		return err
	}
	result, err := auditrun.Options{Learn: c.Learn, Fixed: flags.given, Progress: newProgress()}.Run(context.Background(), doc)
	if err := cmp.Or(doc.Err(), err); err != nil {
		return err
	}
	if err := result.Inconclusive(); err != nil {
		return err
	}
	if c.SaveRule != "" {
		if err := c.saveRule(result); err != nil {
			return err
		}
	}
	out := report.Audit{Result: result, Document: doc}
	if c.Output != "" {
		if out.ReproSaved, err = c.saveRepro(result); err != nil {
			return err
		}
	}
	return c.judge(doc, out, result.OK)
}

func (c *auditCommand) saveRule(result *auditrun.Result) error {
	if result.Settings.Log.Obstacles != nil {
		warn(c.SaveRule + " cannot hold walls and blocks; pass the scenario as a --config too")
	}
	return writeScenario(c.SaveRule, result.RuleYAML())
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
	return examples("aoiviz audit server-log -o ghost.yaml", "aoiviz audit server.csv --learn --save-rule rule.yaml", "aoiviz audit server.csv --set aoi.enter=30 --set aoi.leave=34")
}
