package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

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
	return writeAndSay(name, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// writeAndSay is writeWhole for a file that is not the command's main result, and so is announced.
func writeAndSay(name string, fill func(io.Writer) error) error {
	err := writeWhole(name, fill)
	if err == nil {
		warn("wrote " + name)
	}
	return err
}

// outputFile is a file that a flag tells the command to write.
type outputFile struct{ flag, path string }

// findOutputs returns the outputs of the parsed command. A flag names an output if its
// placeholder starts with OUT, as in -o OUT.gif, so every such flag is checked.
func findOutputs(ctx *kong.Context) (outputs []outputFile) {
	for _, flag := range ctx.Flags() {
		if path := flag.Target; strings.HasPrefix(flag.PlaceHolder, "OUT") && !path.IsZero() {
			name := textfmt.Either(flag.Short != 0, "-"+string(flag.Short), "--"+flag.Name)
			outputs = append(outputs, outputFile{name, reflect.Indirect(path).String()})
		}
	}
	return outputs
}

// checkOutputs refuses a name that is a mistake, such as the name of a file that the run reads.
func checkOutputs(outputs []outputFile, doc *document.Document) error {
	for i, out := range outputs {
		if out.path == "-" {
			return fmt.Errorf("%s -: name a file, or /dev/stdout", out.flag)
		}
		if err := doc.CheckOutput(out.path); err != nil {
			return fmt.Errorf("%s %w", out.flag, err)
		}
		for _, earlier := range outputs[:i] {
			if filepath.Clean(earlier.path) == filepath.Clean(out.path) || document.SameFile(earlier.path, out.path) {
				return fmt.Errorf("%s and %s both name %s; choose two names", earlier.flag, out.flag, out.path)
			}
		}
	}
	return nil
}
