package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"aoiviz/replays"
	"aoiviz/replays/bundled"
	"aoiviz/replays/report"
)

type listCommand struct {
	JSON bool `help:"Print JSON."`
}

func (c *listCommand) Run() error {
	type entry struct {
		Name  string `json:"name"`
		Title string `json:"title"`
		About string `json:"about"`
	}
	var entries []entry
	var text strings.Builder
	for _, name := range bundled.Names() {
		doc, err := replays.OpenBundled(name)
		if err != nil {
			return err
		}
		entries = append(entries, entry{name, doc.Title, doc.About})
		opening, _, _ := strings.Cut(doc.About, ". ")
		fmt.Fprintf(&text, "%-16s %s.\n", name, opening)
	}
	if c.JSON {
		return printJSON(entries)
	}
	_, err := fmt.Print(&text)
	return err
}

type checkCommand struct {
	fileArgument
	JSON bool `help:"Print JSON."`
}

func (c *checkCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	result := report.RunCheck(doc, newProgress())
	if c.JSON {
		err = printJSON(result)
	} else {
		_, err = fmt.Print(result)
	}
	if err == nil && !result.OK {
		return errFindings
	}
	return err
}

type eventsCommand struct {
	fileArgument
	Layer []report.Layer `default:"aoi" placeholder:"L" help:"Which rows: moves, range, aoi."`
	JSON  bool           `hidden:"" help:"The rows are JSON with or without this."`
}

func (c *eventsCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	progress := newProgress()
	if isTerminal(os.Stdout) {
		progress = noProgress // the rows are progress enough
	}
	return report.Events(os.Stdout, doc, c.Layer, progress)
}

func printJSON[T any](value T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
