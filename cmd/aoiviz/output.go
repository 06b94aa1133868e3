package main

import (
	"cmp"
	"encoding/json"
	"errors"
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

// writeWhole makes a file appear complete or not at all.
func writeWhole(name string, data []byte) error {
	draft := fmt.Sprintf("%s.%d.part", name, os.Getpid())
	err := os.WriteFile(draft, data, 0o666)
	if err == nil {
		err = os.Rename(draft, name)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
	}
	return cannotWrite(name, err)
}

// cannotWrite words an error, if there is one, without the name of any draft.
func cannotWrite(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, cmp.Or(errors.Unwrap(err), err))
}

// notTheInput refuses to write over the file that is being read.
func notTheInput(output, input string) error {
	a, errA := os.Stat(output)
	if b, errB := os.Stat(input); errA == nil && errB == nil && os.SameFile(a, b) {
		return fmt.Errorf("-o %s is the input; choose another name", output)
	}
	return nil
}
