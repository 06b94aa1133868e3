package main

import (
	"io"

	"aoiviz/internal/report"
	"aoiviz/render"
)

// ticketFlags are the flags of a command whose result can be handed to CI or to a colleague.
type ticketFlags struct {
	JUnit string `name:"junit" placeholder:"OUT.xml" help:"Where to write the result as JUnit XML, for CI."`
	HTML  string `name:"html" placeholder:"OUT.html" help:"Where to write an offline page for a ticket, with a replay of each failure."`
}

// writeTicket writes the files that the flags ask for. It makes the Ticket only if there are any.
func (f ticketFlags) writeTicket(makeTicket func() *report.Ticket) error {
	if f == (ticketFlags{}) {
		return nil
	}
	ticket := makeTicket()
	if f.JUnit != "" {
		if err := writeAndSay(f.JUnit, ticket.WriteJUnit); err != nil {
			return err
		}
	}
	if f.HTML == "" {
		return nil
	}
	return writeAndSay(f.HTML, func(w io.Writer) error { return render.WriteTicket(w, ticket, unstoppable(newProgress())) })
}
