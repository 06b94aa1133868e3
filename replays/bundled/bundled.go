// Package bundled holds the scenarios that are built into the program. Each is
// also a test: it passes check under A-2, expectations included.
package bundled

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed *.yaml *.obj *.csv.gz
var files embed.FS

// Default is the scenario that the window opens when given none.
const Default = "tour"

// Names lists the scenarios, in the order that they are best met.
func Names() []string {
	return []string{
		Default, "solver", "hysteresis", "boss-extent", "teleport", "door", "team-change", "reorder", "late-delete",
		"duplicate-enter", "ghost-enter", "missed-enter", "wrong-hit", "hotspot", "server-log",
	}
}

// Text returns a scenario's YAML, or a log.
func Text(name string) ([]byte, bool) {
	text, err := files.ReadFile(name + ".csv.gz")
	if err != nil {
		text, err = files.ReadFile(name + ".yaml")
	}
	return text, err == nil && slices.Contains(Names(), name)
}

// Config returns the settings that a log is meant to be read with.
func Config(name string) ([]byte, bool) {
	text, err := files.ReadFile(name + ".config.yaml")
	return text, err == nil
}

// About returns what to watch for in a log: the comment that its Config starts with.
func About(name string) string {
	text, _ := Config(name)
	var lines []string
	for line := range strings.Lines(string(text)) {
		if comment, is := strings.CutPrefix(line, "# "); is {
			lines = append(lines, strings.TrimSpace(comment))
		}
	}
	return strings.Join(lines, " ")
}

// Open opens a level that a scenario names.
func Open(name string) (fs.File, error) { return files.Open(name) }
