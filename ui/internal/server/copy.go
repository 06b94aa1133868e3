package server

import (
	"fmt"
	"path/filepath"

	"aoiviz/engine/oracle"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

func (s *logState) copy(to input.Clipboard, text, what string) {
	if to.Write(text) {
		s.toast.Show("Copied " + what + ".")
	}
}

// CopyFinding copies the selected pair's finding as text for a ticket. It works in any layout.
// If the pair has several findings, it takes the last that has begun at the playhead.
func (l *Logs) CopyFinding(to input.Clipboard) {
	s := l.current()
	selected, tick := selectedPair(s.w), s.w.Snapshot().Tick
	findings := s.w.Session().Result().Run.Findings
	if l.Audit() != nil {
		findings = s.audit.value.findings
	}
	found := -1
	for i, f := range findings {
		if pairOf(f) == selected || f.Observer == f.Subject && f.Observer == s.w.Selection().Focus().Observer {
			if found < 0 || f.From <= tick && (!f.Tolerated || findings[found].Tolerated) {
				found = i
			}
		}
	}
	if found < 0 {
		l.toast.Show("The selected pair has no finding. Press N to go to a finding first.")
		return
	}
	text := s.describeFinding(findings[found])
	if l.Audit() != nil {
		text += s.describeEvidence(findings[found])
	}
	s.copy(to, text, "the finding")
}

func (s *logState) describeFinding(f *oracle.Finding) string {
	doc := s.w.Editor().Document()
	when := "at " + doc.When(f.From)
	if f.Kind.Lasting() {
		when = fmt.Sprintf("from %s to %s, %s", doc.When(f.From), textfmt.Either(f.Healed, doc.When(f.To), "the end"), s.w.Snapshot().FindingDuration(f))
	}
	var page textfmt.Page
	page.Line("%s: %s %s, %s", filepath.Base(doc.Name), s.w.Snapshot().FindingName(f), f.Who(), when)
	page.Line("%s", f.Cause)
	return page.String()
}

// describeEvidence gives the rule, the incident and the raw lines of one of the audit's findings.
func (s *logState) describeEvidence(f *oracle.Finding) string {
	var page textfmt.Page
	page.Line("%s", s.describeRule())
	if in := s.audit.value.incidentOf[f.Serial]; in != nil {
		page.Line("Incident: %s. Likely cause (inferred): %s.", in.Summary, in.Title)
		page.Line("%s", widget.Advice(in.Advice))
	}
	if h := s.shownHistory(); h != nil && len(h.Rows) > 0 {
		return page.String() + "\n" + formatRows(h.Rows)
	}
	return page.String()
}
