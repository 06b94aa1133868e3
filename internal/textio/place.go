// Package textio has the helpers that all file parsers share: decompression and
// decoding, line splitting, errors that name a file and line, and suggestions for
// misspelt names.
package textio

import (
	"fmt"
	"strings"
)

// Place is where a value came from: a file and line, or a flag.
type Place struct {
	File string
	Line int // 0 if there is no line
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

// Quote quotes a value from a file, and truncates a long value to fit in a message.
func Quote(value string) string {
	const maxRunes = 60
	if runes := []rune(value); len(runes) > maxRunes {
		value = string(runes[:maxRunes]) + "…"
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
