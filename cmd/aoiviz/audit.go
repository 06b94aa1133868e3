package main

import (
	"cmp"
	"context"

	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/document"
	"aoiviz/internal/report"
)

type auditCommand struct {
	Log string `arg:"" help:"A log with Enter and Leave rows, or - for standard input. With --server, any FILE."`
	moreArgument
	jsonFlag
	serverFlags
	Output   string `short:"o" placeholder:"OUT.yaml" help:"Where to write one finding: as a small scenario, or with OUT.jsonl as a trimmed log that still fails."`
	Finding  int    `placeholder:"N" help:"The number of the finding that -o writes. The default is the first finding of the largest incident."`
	Learn    bool   `help:"Work out the server's rule from the log, and judge by it. Settings that are given stay fixed."`
	SaveRule string `placeholder:"OUT.yaml" help:"Where to write the rule that was used, as a --config file."`
	ticketFlags

	Observer   string `group:"Only these findings" placeholder:"ID" help:"The observer."`
	Subject    string `group:"Only these findings" placeholder:"ID" help:"The subject."`
	rangeFlags `group:"Only these findings"`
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
	filter, err := c.filter(doc)
	if err != nil {
		return err
	}
	result, err := auditrun.Options{Learn: c.Learn, Fixed: flags.given, Filter: filter, Progress: newProgress()}.Run(context.Background(), doc)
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
		if out.ReproSaved, err = c.saveFinding(result, flags); err != nil {
			return err
		}
	}
	if err := c.writeTicket(out.Ticket); err != nil {
		return err
	}
	return c.judge(doc, out, result.OK)
}

// filter returns nil if no flag selects findings.
func (c *auditCommand) filter(doc *document.Document) (*auditrun.Filter, error) {
	if c.Observer == "" && c.Subject == "" && !c.isSet() {
		return nil, nil
	}
	first, last, err := c.steps(doc)
	if err := cmp.Or(err, analysis.CheckIDs(doc, c.Observer, c.Subject)); err != nil {
		return nil, err
	}
	return &auditrun.Filter{Observer: c.Observer, Subject: c.Subject, From: doc.Tick(first), To: doc.Tick(last)}, nil
}

func (c *auditCommand) saveRule(result *auditrun.Result) error {
	if result.Settings.Log.Obstacles != nil {
		warn(c.SaveRule + " cannot hold walls and blocks; pass the scenario as a --config too")
	}
	return writeScenario(c.SaveRule, result.RuleYAML())
}

func (*auditCommand) Help() string {
	return examples("aoiviz audit server-log -o ghost.yaml", "aoiviz audit server-log --html ticket.html --junit audit.xml",
		"aoiviz audit server.csv --learn --save-rule rule.yaml", "aoiviz audit server.csv --set aoi.enter=30 --set aoi.leave=34")
}
