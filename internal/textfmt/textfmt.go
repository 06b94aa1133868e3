// Package textfmt helps to write for people.
package textfmt

import (
	"fmt"
	"strconv"
	"strings"
)

// Count writes "1 entity" or "2 entities".
func Count(n int, noun string) string {
	if n != 1 {
		if stem, ok := strings.CutSuffix(noun, "y"); ok {
			noun = stem + "ie"
		}
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Either picks one of two wordings.
func Either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// Page is text for a terminal.
type Page struct{ strings.Builder }

// Line adds a line, made Sanitize.
func (p *Page) Line(format string, args ...any) {
	p.WriteString(Sanitize(fmt.Sprintf(format, args...)) + "\n")
}
