package main

import (
	"aoiviz/internal/analysis/compare"
	"aoiviz/internal/report"
)

type compareCommand struct {
	fileArgument
	jsonFlag
	Seeds count `default:"1" placeholder:"N" help:"How many seeds to sum over, starting at --seed (1)."`
}

func (c *compareCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File, c.More...)
	if err != nil {
		return err
	}
	result := compare.Run(doc, int(c.Seeds), newProgress())
	return c.judge(doc, report.Compare{Result: result, Name: doc.Name}, true)
}

func (*compareCommand) Help() string {
	return examples("aoiviz compare wrong-hit --seeds 5", "aoiviz compare ghost-enter --set sync.schedule=threads")
}
