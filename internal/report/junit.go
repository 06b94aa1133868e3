package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"

	"aoiviz/internal/textfmt"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"` // always 0, but some readers require it
}

type junitSuite struct {
	junitCounts
	Cases  []junitCase `xml:"testcase"`
	Output string      `xml:"system-out"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a test case for each Case. A Ticket with no Cases has one test case
// that passes, because many CI systems take a report with no tests for an error.
func (t *Ticket) WriteJUnit(w io.Writer) error {
	name := textfmt.Sanitize(t.Document.Name)
	suite := junitSuite{junitCounts: junitCounts{Name: name}}
	cases := t.Cases
	if len(cases) == 0 {
		cases = []Case{{Name: "no findings"}}
	}
	for _, c := range cases {
		test := junitCase{Name: textfmt.Sanitize(c.Name), Class: name, Line: c.Line}
		if c.Line > 0 {
			test.File = name
		}
		if len(c.Findings) > 0 {
			test.Failure = t.junitFailure(c)
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, test)
	}
	var facts textfmt.Page
	for _, f := range t.Facts {
		facts.Line("%s: %s", f.Name, f.Text)
	}
	suite.Tests, suite.Output = len(cases), facts.String()

	root := junitSuites{junitCounts: suite.junitCounts, Suite: suite}
	root.Name = "aoiviz " + textfmt.Either(t.IsAudit, "audit", "check")
	text, err := xml.MarshalIndent(root, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func (t *Ticket) junitFailure(c Case) *junitFailure {
	const listed = 50
	var text textfmt.Page
	for _, paragraph := range c.Details {
		text.Line("%s", paragraph)
	}
	for _, f := range c.Findings[:min(len(c.Findings), listed)] {
		text.Line("%s: %s %s: %s", t.When(f), f.Kind, f.Who, f.Cause)
	}
	if more := len(c.Findings) - listed; more > 0 {
		text.Line("… and %d more, which --json lists", more)
	}
	message := slices.Concat(c.Details, []string{c.Findings[0].Cause})[0]
	return &junitFailure{Message: textfmt.Sanitize(message), Type: c.Kind, Text: text.String()}
}
