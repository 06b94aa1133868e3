// Package textio is what every reader of files shares: errors that point at a
// line, suggestions for misspelt names, and the way from bytes to text.
package textio

import (
	"fmt"
	"strings"
)

// Place is where something was written: a file and line, or a flag.
type Place struct {
	File string
	Line int // 0 if there is none
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Errorf returns an error that begins with p.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%v: %w", p, fmt.Errorf(format, args...))
}

// Quote quotes a value from a file, cut to a length that suits a message.
func Quote(value string) string {
	const most = 60
	if runes := []rune(value); len(runes) > most {
		value = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", value)
}

// Or joins choices as "a, b or c".
func Or(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
