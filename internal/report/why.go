package report

import (
	"fmt"

	"aoiviz/internal/analysis/why"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// Why is the report of the why command.
type Why struct {
	Reported *why.Reported `json:"reported,omitempty"` // nil unless the file is a log with events
	*explain.Answer
	Document *document.Document `json:"-"`
}

func (w Why) String() string {
	var out textfmt.Page
	mark := func(passed bool) string { return textfmt.Either(passed, "yes", "NO") }
	question := fmt.Sprintf("Does %s see %s at the end of %s?", w.Observer, w.Subject, w.Document.When(w.Tick))
	if w.Reported != nil {
		w.writeReported(&out, question)
		question = "For comparison, aoiviz's own simulation of the same moves, which is not your server:"
	}
	out.Line("%s %s", question, textfmt.Either(w.Visible, "Yes.", "No."))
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
	if w.Client != "" && w.Reported == nil {
		out.Line("Summary: %s; %s.", w.Outlook, w.Client)
	}
	return out.String()
}

func (w Why) writeReported(out *textfmt.Page, question string) {
	r := w.Reported
	answer := view.ServerAnswer{Observer: w.Observer, Subject: w.Subject, Status: r.Status}
	out.Line("%s %s.", question, answer.Seen())
	out.Line("  server   %s", answer.ServerSays())
	out.Line("  verdict  %s", answer.RuleSays())
	if f := r.Finding; f != nil {
		out.Line("  finding  %s, %s%s", f.Kind, timeRange(w.Document, *f), textfmt.Either(f.Tolerated, " (tolerated)", ""))
		out.Line("           %s", f.Cause)
	}
	if r.Incident != nil {
		out.Line("  incident %s, likely cause (inferred): %s", r.Incident.Summary, r.Incident.Title)
	}
	out.Line("  rule     %s", r.Rule)
	switch r.RuleSource {
	case why.LearnedRule:
		out.Line("           No rule was given, so this rule was learned from the log, as by audit --learn.")
	case why.DefaultRule:
		out.Line("           No rule was given, so this is the default; pass the server's own with --set or --config.")
	case why.GivenRule:
	}
	for i, line := range r.Lines {
		out.Line("  %-8s %s:%d: %s", textfmt.Either(i == 0, "lines", ""), line.File, line.Line, line.Text)
	}
	out.Line("")
}
