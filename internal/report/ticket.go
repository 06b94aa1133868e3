package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// Ticket is the result of an audit or a check as a list of test cases. It can be written as
// JUnit XML, or by package render as a page.
type Ticket struct {
	Document *document.Document // with the settings that it was judged by
	IsAudit  bool               // it judges a server's own events, and not a simulation
	Facts    []Fact
	Cases    []Case
}

// Fact is a line of a Ticket's summary.
type Fact struct{ Name, Text string }

// Case is an incident, an expectation, or the findings of one kind.
type Case struct {
	Name     string
	Kind     string             // such as the likely cause, in a word
	Details  []string           // paragraphs
	Findings []analysis.Finding // what failed, in order of tick; a Case that passed has none
	Line     int                // where a scenario states the expectation, or 0
}

// SharedName returns a file's name for another person to read. An absolute path, such as that of a file
// that was dropped on the window, loses its folders, because those are private to the user's computer.
func SharedName(file string) string {
	return textfmt.Either(filepath.IsAbs(file), filepath.Base(file), file)
}

// When says when a finding began and ended, on the log's own clock if it has one.
func (t *Ticket) When(f analysis.Finding) string { return timeRange(t.Document, f) }

// Ticket returns a Case for each incident.
func (r Audit) Ticket() *Ticket {
	doc, m := r.Result.Document(), r.Metrics
	t := &Ticket{Document: doc, IsAudit: true, Facts: []Fact{
		{"Result", verdict(r.OK, m.Failing) + textfmt.Either(r.OK, "", " in "+textfmt.Count(len(r.Incidents), "incident"))},
		{"Log", fmt.Sprintf("%s, from %s: %s, %d Enter and %d Leave rows", SharedName(doc.Name), doc.DescribeSpan(), textfmt.Count(r.Entities, "entity"), m.Enters, m.Leaves)},
	}}
	if r.Has.Positions {
		t.addFact("Rule", fmt.Sprintf("%s; events may be up to %s late", audit.NewRule(r.Settings).Describe(), textfmt.Count(r.Settings.Log.Grace, "tick")))
	}
	var lead textfmt.Page
	r.writeLead(&lead)
	if words := strings.Fields(strings.ReplaceAll(strings.TrimSpace(lead.String()), "\n", ".\n")); len(words) > 0 {
		t.addFact(textfmt.Either(r.Learned != nil, "Learned", "Warning"), strings.Join(words[1:], " ")) // the first word is the lead's own label
	}
	t.addFact("Proves", r.describeProof())
	if r.Filter != nil {
		t.addFact("Only", r.describeFilter())
	}
	for _, note := range r.Notes {
		t.addFact("Note", note.Summary)
	}
	for _, in := range r.Incidents {
		c := Case{Name: in.Summary, Kind: in.Likely, Details: []string{"Likely cause (inferred): " + in.Title + ".", in.Advice}}
		for _, i := range in.Findings {
			c.Findings = append(c.Findings, r.Findings[i])
		}
		t.Cases = append(t.Cases, c)
	}
	return t
}

func (t *Ticket) addFact(name, text string) { t.Facts = append(t.Facts, Fact{name, text}) }

// Ticket returns a Case for each expectation, and for each kind of finding that fails the check.
func (c Check) Ticket(doc *document.Document) *Ticket {
	t := &Ticket{Document: doc, Cases: c.expectationCases()}
	failing, indexes := 0, map[string]int{}
	for _, f := range c.Findings {
		if f.Tolerated {
			continue
		}
		name := f.Layer + " " + f.Kind
		if _, seen := indexes[name]; !seen {
			indexes[name], t.Cases = len(t.Cases), append(t.Cases, Case{Name: name, Kind: f.Kind})
		}
		group := &t.Cases[indexes[name]]
		group.Findings, failing = append(group.Findings, f), failing+1
	}
	t.addFact("Result", c.summary(failing))
	t.addFact("Run", fmt.Sprintf("%s, from %s: %s, strategy %s, hash %s", SharedName(c.Name), doc.DescribeSpan(), textfmt.Count(c.Entities, "entity"), c.Strategy, c.Hash))
	t.addFact("Rule", audit.NewRule(settings.Settings{Engine: doc.Settings.Engine}).Describe())
	for _, clauses := range c.describeFailedRoutes() { // they do not fail the check, so they are not Cases
		t.addFact("Route", strings.Join(clauses, "; "))
	}
	return t
}

func (c Check) expectationCases() (cases []Case) {
	for _, x := range c.Checks {
		one := Case{Name: view.DescribeExpectation(x.Expectation), Kind: "expectation", Line: x.Line}
		if x.Failure != "" {
			one.Findings = []analysis.Finding{{
				Kind: "unmet", Observer: x.FailedObserver, Subject: x.Subject, Who: cmp.Or(x.FailedObserver, x.Team) + " → " + x.Subject,
				From: x.FailedTick, To: &x.FailedTick, Cause: x.Failure,
			}}
		}
		cases = append(cases, one)
	}
	return cases
}
