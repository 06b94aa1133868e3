package main

import (
	"fmt"
	"strings"

	"aoiviz/replays"
)

type listCommand struct{ jsonFlag }

type listing []listed

type listed struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	About string `json:"about"`
}

func (l listing) String() string {
	var text strings.Builder
	for _, s := range l {
		firstSentence, _, _ := strings.Cut(s.About, ". ")
		fmt.Fprintf(&text, "%-16s %s.\n", s.Name, firstSentence)
	}
	return text.String()
}

func (c *listCommand) Run() error {
	var all listing
	for _, name := range replays.BundledNames() {
		doc, err := replays.OpenBundled(name)
		if err != nil {
			return err
		}
		all = append(all, listed{name, doc.Title, doc.About})
	}
	return c.print(all)
}

func (*listCommand) Help() string { return examples("aoiviz list", "aoiviz list --json") }
