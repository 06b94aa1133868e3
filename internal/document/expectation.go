package document

import "aoiviz/engine/world"

// Expectation states that one player does, or does not, see one subject or one
// field of that subject at the end of a tick.
type Expectation struct {
	Tick              world.Tick
	Observer, Subject string
	Field             string // or "" for the subject itself
	Sees              bool
	Line              int // where the file states it
}
