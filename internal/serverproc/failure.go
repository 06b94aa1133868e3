package serverproc

import (
	"fmt"
	"strings"

	"aoiviz/engine/world"
)

// FailureKind is a way in which a program breaks the protocol.
type FailureKind string

// The kinds of failure.
const (
	Crash  FailureKind = "crash" // it exited, or closed its standard output
	Hang   FailureKind = "hang"
	Flood  FailureKind = "flood"
	BadRow FailureKind = "bad-row"
)

// Failure is the error of a program that started, but did not answer a tick.
type Failure struct {
	Kind   FailureKind
	Tick   world.Tick
	Cause  string   // what the program did, as the rest of a sentence that begins "the server"
	Stderr []string // the last lines of its standard error
}

func (f *Failure) Error() string {
	message := fmt.Sprintf("on tick %d, the server %s", f.Tick, f.Cause)
	if len(f.Stderr) == 0 {
		return message
	}
	return message + "; the last lines of its standard error: " + strings.Join(strings.Fields(strings.Join(f.Stderr, " | ")), " ")
}
