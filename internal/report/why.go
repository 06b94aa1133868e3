package report

import (
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
)

// Why is the report of the why command.
type Why struct{ *explain.Answer }

func (w Why) String() string {
	var out textfmt.Page
	mark := func(passed bool) string { return textfmt.Either(passed, "yes", "NO") }
	out.Line("Does %s see %s at the end of tick %d? %s", w.Observer, w.Subject, w.Tick, textfmt.Either(w.Visible, "Yes.", "No."))
	for _, s := range w.Stages {
		result := "-"
		if s.Passed != nil {
			result = mark(*s.Passed)
		}
		out.Line("  %-3s  %-9s  %s", result, s.Name, s.Detail)
	}
	if w.Visible {
		for _, r := range w.Rules {
			out.Line("       %-3s  %s (%s): %s", mark(r.Disclosed), r.Field, r.Audience, r.Detail())
		}
	}
	if w.Client != "" {
		out.Line("Summary: %s; %s.", w.Outlook, w.Client)
	}
	return out.String()
}
