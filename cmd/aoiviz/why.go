package main

import (
	"aoiviz/engine/world"
	"aoiviz/internal/report"
)

type whyCommand struct {
	fileArgument
	jsonFlag
	Tick     world.Tick `required:"" placeholder:"T" help:"The tick, whose end is described."`
	Observer string     `required:"" placeholder:"ID" help:"The player."`
	Subject  string     `required:"" placeholder:"ID" help:"What it sees, or does not."`
}

func (c *whyCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	answer, err := report.Why(doc, c.Tick, c.Observer, c.Subject, newProgress())
	if err != nil {
		return err
	}
	warnOfEmptyClients(doc)
	return c.print(answer)
}

func (*whyCommand) Help() string {
	return examples("aoiviz why door --tick 40 --observer hero --subject thief")
}
