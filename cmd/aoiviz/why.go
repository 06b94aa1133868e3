package main

import (
	"context"
	"fmt"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/analysis/why"
	"aoiviz/internal/report"
)

type whyCommand struct {
	fileArgument
	jsonFlag
	Tick     tickOrTime `required:"" placeholder:"T" help:"The tick, or a time in the log such as 10:03:12. The answer describes the end of that tick."`
	Observer string     `required:"" placeholder:"ID" help:"The player."`
	Subject  string     `required:"" placeholder:"ID" help:"The entity that the player does or does not see."`
}

func (c *whyCommand) Run(flags *Flags) error {
	flags.sceneConfigs = true // so that it takes the same flags as audit
	doc, err := flags.open(c.File, c.More...)
	if err != nil {
		return err
	}
	tick, err := doc.ParseTick(string(c.Tick))
	if err != nil {
		return fmt.Errorf("--tick: %w", err)
	}
	answer, err := why.Run(doc, tick, c.Observer, c.Subject, newProgress())
	if err != nil {
		return err
	}
	out := report.Why{Answer: answer, Document: doc}
	if doc.HasServerEvents() {
		options := auditrun.Options{Progress: newProgress()}
		if out.Reported, err = why.AskServer(context.Background(), doc, options, tick, c.Observer, c.Subject); err != nil {
			return err
		}
	}
	warnOfEmptyClients(doc)
	return c.print(out)
}

func (*whyCommand) Help() string {
	return examples("aoiviz why door --tick 40 --observer hero --subject thief")
}
