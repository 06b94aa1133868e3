package solver

import (
	"slices"
	"strings"
)

// Traversals is the set of named floor areas that a pawn may use. The zero Traversals allows every
// area. A floor with no name is open to every pawn.
type Traversals struct {
	names string // a newline, then each name followed by a newline
}

// Only returns the Traversals that allow just these names.
func Only(names ...string) Traversals {
	return Traversals{"\n" + strings.Join(append(slices.Clip(names), ""), "\n")}
}

// Names returns the names that were given to [Only], or nil if every area is allowed.
func (t Traversals) Names() []string {
	if !t.limited() {
		return nil
	}
	lines := strings.Split(t.names, "\n")
	return lines[1 : len(lines)-1]
}

func (t Traversals) limited() bool { return t.names != "" }

// Allow reports whether a pawn may use a floor that has these names.
func (t Traversals) Allow(names []string) bool {
	if !t.limited() || len(names) == 0 {
		return true
	}
	for allowed := range strings.SplitSeq(t.names, "\n") {
		if slices.Contains(names, allowed) {
			return true
		}
	}
	return false
}
