package main

import (
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/report"
)

type checkCommand struct {
	fileArgument
	jsonFlag
	ticketFlags
}

func (c *checkCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File, c.More...)
	if err != nil {
		return err
	}
	if log, ok := doc.EventLog(); ok && log.Summary().Has.AnyEvents() {
		warn("check runs only the positions in " + doc.Name + "; to judge the server's own Enter and Leave events, use aoiviz audit")
	}
	result := check.Run(doc, newProgress())
	if err := doc.Err(); err != nil {
		return err
	}
	out := report.Check{Result: result, Name: doc.Name}
	if err := c.writeTicket(func() *report.Ticket { return out.Ticket(doc) }); err != nil {
		return err
	}
	return c.judge(doc, out, result.OK)
}

func (*checkCommand) Help() string {
	return examples("aoiviz check ghost-enter --strategy naive", "aoiviz check boss-extent --set faults=center-only --json")
}
