package task

import (
	"io"
	"slices"

	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/render"
	"aoiviz/ui/internal/playback"
)

// ExportPage saves the selected range as a page that plays. With no range, it saves the ticket of
// an audit, or the whole run if audit is nil.
func (r *Runner) ExportPage(format GIFFormat, audit *auditrun.Result) {
	w := r.workspaces.Current()
	steps, selected := w.Playback().Loop()
	if audit != nil && !selected {
		focus := w.Selection().Focus()
		r.export(exportJob, ".html", func(j *job, _ *history.History, out io.Writer) error {
			ticket := report.Audit{Result: audit, Document: audit.Document()}.Ticket()
			leadWithPair(ticket, focus.Observer, focus.Subject)
			return render.WriteTicket(out, ticket, j.progress)
		}, nil)
		return
	}
	if !selected {
		steps = playback.Range{Last: w.Playback().End()}
	}
	options := r.exportOptions(format)
	r.export(exportJob, ".html", func(j *job, h *history.History, out io.Writer) error {
		return render.WritePage(out, h, options, steps.First, steps.Last, j.progress)
	}, nil)
}

// leadWithPair moves a pair's first finding to the front of its case, and that case to the front
// of the ticket. A case's replay, plot and lines are about its first finding.
func leadWithPair(t *report.Ticket, observer, subject string) {
	for i, c := range t.Cases {
		if j := slices.IndexFunc(c.Findings, func(f analysis.Finding) bool { return f.Observer == observer && f.Subject == subject }); j >= 0 {
			moveToFront(c.Findings, j)
			moveToFront(t.Cases, i)
			return
		}
	}
}

func moveToFront[T any](items []T, i int) {
	item := items[i]
	copy(items[1:], items[:i])
	items[0] = item
}
