package textfmt

import (
	"fmt"
	"strings"
	"unicode"
)

// isControl reports whether a character tells a terminal what to do, or which way to write.
func isControl(c rune) bool { return unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) }

// Sanitize disarms control characters, so that a file cannot drive the terminal.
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
