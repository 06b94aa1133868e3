// Package textfmt formats text for people to read.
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

// Either returns yes if the condition holds, and otherwise no.
func Either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// Page builds text for a terminal, line by line.
type Page struct{ strings.Builder }

// Line formats a line, sanitizes it, and adds it to the Page.
func (p *Page) Line(format string, args ...any) {
	p.WriteString(Sanitize(fmt.Sprintf(format, args...)) + "\n")
}
