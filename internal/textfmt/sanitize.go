package textfmt

import (
	"fmt"
	"strings"
	"unicode"
)

// isControl reports whether a character is a terminal control code, or changes the writing direction.
func isControl(c rune) bool { return unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) }

// Sanitize replaces control characters, so that text from a file cannot send escape
// sequences to the terminal.
func Sanitize(text string) string {
	return strings.Map(func(c rune) rune {
		if isControl(c) {
			return unicode.ReplacementChar
		}
		return c
	}, text)
}

// SanitizeJSON escapes the control characters that encoding/json leaves as they are.
func SanitizeJSON(encoded string) string {
	unescaped := func(c rune) bool { return c > ' ' && isControl(c) }
	if !strings.ContainsFunc(encoded, unescaped) {
		return encoded
	}
	var out strings.Builder
	for _, c := range encoded {
		if unescaped(c) {
			fmt.Fprintf(&out, `\u%04x`, c)
		} else {
			out.WriteRune(c)
		}
	}
	return out.String()
}
