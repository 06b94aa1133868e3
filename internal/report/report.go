// Package report writes the results of analyses for the command line.
//
// Each report type wraps one result. Its String method gives the text for a
// terminal, and encoding/json gives the --json output. [Events] writes a run as
// JSON Lines. Nothing here decides whether a run passes.
package report

import (
	"fmt"

	"aoiviz/internal/analysis"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// tickRange says when a finding began and ended.
func tickRange(f analysis.Finding) string {
	switch {
	case f.To == nil:
		return fmt.Sprintf("tick %d to the end", f.From)
	case *f.To == f.From:
		return fmt.Sprintf("tick %d", f.From)
	}
	return fmt.Sprintf("ticks %d to %d", f.From, *f.To)
}

// timeRange is tickRange, with the log's own times first if it has any.
func timeRange(doc *document.Document, f analysis.Finding) string {
	switch {
	case doc.Clock == nil:
		return tickRange(f)
	case f.To == nil:
		return doc.When(f.From) + " to the end"
	case *f.To == f.From:
		return doc.When(f.From)
	}
	return doc.Period(f.From, *f.To)
}

func writeFailedExpectations(out *textfmt.Page, file string, failed []analysis.FailedExpectation) {
	for _, x := range failed {
		if x.Field != "" {
			x.Subject += "." + x.Field
		}
		if x.Team != "" {
			x.Observer = textfmt.Either(x.Observer == "", "team ", x.Observer+" of team ") + x.Team
		}
		should := textfmt.Either(x.Sees, "should", "should not")
		out.Line("%s:%d: at tick %d, %s %s see %s, but %s", file, x.Line, x.Tick, x.Observer, should, x.Subject, x.Cause)
	}
}

// verdict begins the last line of a report.
func verdict(ok bool, failing int) string {
	return textfmt.Either(ok, "ok", "FAILED") + ": " + textfmt.Count(failing, "finding")
}
