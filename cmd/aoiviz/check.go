package main

import (
	"aoiviz/internal/report"
)

type checkCommand struct {
	fileArgument
	jsonFlag
}

func (c *checkCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	result := report.RunCheck(doc, newProgress())
	return c.judge(doc, result, result.OK)
}

func (*checkCommand) Help() string {
	return examples("aoiviz check ghost-enter --strategy naive", "aoiviz check boss-extent --set faults=center-only --json")
}
