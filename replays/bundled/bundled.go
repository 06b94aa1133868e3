// Package bundled holds the scenarios that are built into the program. Each is
// also a test: it passes check under A-2, expectations included.
package bundled

import (
	"embed"
	"io/fs"
)

//go:embed *.yaml *.obj
var files embed.FS

// Default is the scenario that the window opens when given none.
const Default = "tour"

// Names lists the scenarios, in the order that they are best met.
func Names() []string {
	return []string{
		Default, "solver", "hysteresis", "boss-extent", "teleport", "door", "team-change", "reorder", "late-delete",
		"duplicate-enter", "ghost-enter", "missed-enter", "wrong-hit", "hotspot",
	}
}

// Text returns a scenario's YAML.
func Text(name string) ([]byte, bool) {
	text, err := files.ReadFile(name + ".yaml")
	return text, err == nil
}

// Open opens a level that a scenario names.
func Open(name string) (fs.File, error) { return files.Open(name) }
