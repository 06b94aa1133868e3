package main

import (
	"fmt"

	"aoiviz/internal/analysis/tune"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
)

type tuneCommand struct {
	fileArgument
	jsonFlag
	Budget count `required:"" placeholder:"BYTES" help:"The most bytes that the busiest client may be sent on a tick, at its 99th percentile."`
}

func (c *tuneCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File, c.More...)
	if err != nil {
		return err
	}
	if net := doc.Settings.Engine.Net; !net.Enabled {
		warn("net.enabled is false, so tune switches it on; pass --set net.enabled=true to check too")
	} else if net.BudgetBytes > 0 {
		warn(fmt.Sprintf("net.budget is %d, so updates beyond that are held back and not counted; to measure all that the radii ask for, pass --set net.budget=0", net.BudgetBytes))
	}
	status := newStatus()
	result, err := tune.Run(history.New(doc, doc.Settings.Engine, 0), tune.Options{Budget: int(c.Budget)}, func(done, total int) error {
		status.show(func() string { return bar("trying radii and caps", float64(done)/float64(total)) })
		return nil
	})
	if status.clear(); err != nil {
		return err
	}
	return c.judge(doc, report.Tune{Result: result, Name: doc.Name}, true)
}

func (*tuneCommand) Help() string {
	return examples("aoiviz tune tour --budget 400 --ticks 40", "aoiviz tune server.csv --budget 200 --json")
}
