package main

import (
	"context"
	"fmt"

	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/internal/textfmt"
)

type exploreCommand struct {
	fileArgument
	jsonFlag
	Output    string `short:"o" placeholder:"OUT.yaml" help:"Where to write the smallest failing scenario."`
	Schedules uint   `placeholder:"N" help:"How many schedules to sample, if there are too many to try them all. The default takes a few seconds."`
}

func (c *exploreCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File, c.More...)
	if err != nil {
		return err
	}
	status := newStatus()
	summary, err := explore.Summarize(context.Background(), history.New(doc, doc.Settings.Engine, 0), explore.Options{
		Samples: int(c.Schedules),
		Progress: func(schedules int, done float64) {
			status.show(func() string { return fmt.Sprintf("%s, %.0f%%", textfmt.Count(schedules, "schedule"), 100*done) })
		},
	})
	if status.clear(); doc.Err() != nil {
		return doc.Err()
	}
	if err != nil {
		warn(err.Error())
	}
	result := report.NewExplore(doc.Name, summary)
	switch {
	case c.Output != "" && result.Smallest != nil:
		if err := writeScenario(c.Output, result.Smallest.Scenario); err != nil {
			return err
		}
	case c.Output != "":
		warn("there is no failing scenario to write to " + c.Output)
	}
	return c.judge(doc, result, result.OK)
}

func (*exploreCommand) Help() string {
	return examples("aoiviz explore ghost-enter --strategy naive -o race.yaml", "aoiviz explore ghost-enter --strategy a2")
}
