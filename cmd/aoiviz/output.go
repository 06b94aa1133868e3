package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// jsonFlag is the --json flag of a command that prints a report.
type jsonFlag struct {
	JSON bool `help:"Print JSON."`
}

func (f jsonFlag) print(report fmt.Stringer) error {
	if !f.JSON {
		return say(report.String())
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(report); err != nil {
		return err
	}
	return say(textfmt.SanitizeJSON(text.String()))
}

// judge prints a report on a whole run, and returns errFindings unless ok. If the
// run was cut short, the report would mislead, so judge returns that error instead.
func (f jsonFlag) judge(doc *document.Document, report fmt.Stringer, ok bool) error {
	if err := doc.Err(); err != nil {
		return err
	}
	if err := f.print(report); err != nil || ok {
		return err
	}
	return errFindings
}

func say(text string) error {
	_, err := os.Stdout.WriteString(text)
	return atomicfile.CannotWrite("standard output", err)
}

func writeScenario(name, text string) error {
	err := writeWhole(name, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err == nil {
		warn("wrote " + name)
	}
	return err
}

// checkOutput refuses a name for -o that is a mistake, such as the name of the input.
func checkOutput(output, input string) error {
	if output == "-" {
		return errors.New("-o -: name a file, or /dev/stdout")
	}
	a, errA := os.Stat(output)
	if b, errB := os.Stat(input); errA == nil && errB == nil && os.SameFile(a, b) {
		return fmt.Errorf("-o %s is the input; choose another name", output)
	}
	return nil
}
