package main

import (
	"encoding/json"
	"fmt"
	"os"
)

// jsonFlag is the --json of a report.
type jsonFlag struct {
	JSON bool `help:"Print JSON."`
}

func (f jsonFlag) print(report fmt.Stringer) error {
	if !f.JSON {
		_, err := fmt.Print(report)
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}

// notTheInput refuses to write over the file that is being read.
func notTheInput(output, input string) error {
	a, errA := os.Stat(output)
	if b, errB := os.Stat(input); errA == nil && errB == nil && os.SameFile(a, b) {
		return fmt.Errorf("-o %s is the input; choose another name", output)
	}
	return nil
}
