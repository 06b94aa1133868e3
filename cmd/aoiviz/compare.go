package main

import (
	"errors"

	"aoiviz/internal/report"
)

type compareCommand struct {
	fileArgument
	jsonFlag
	Seeds int `default:"1" placeholder:"N" help:"How many seeds to sum over, from --seed on (1)."`
}

func (c *compareCommand) Run(flags *Flags) error {
	if c.Seeds < 1 {
		return errors.New("--seeds: expected 1 or more")
	}
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	return c.judge(doc, report.Compare(doc, c.Seeds, newProgress()), true)
}

func (*compareCommand) Help() string {
	return examples("aoiviz compare wrong-hit --seeds 5", "aoiviz compare ghost-enter --set sync.schedule=threads")
}
