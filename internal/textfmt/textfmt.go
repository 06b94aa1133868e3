// Package textfmt formats text for people to read.
package textfmt

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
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

// Bytes writes an amount of data in a few digits: "840 B", "12.3 kB" or "1.2 MB".
func Bytes(n int) string {
	if n < 1000 {
		return strconv.Itoa(n) + " B"
	}
	amount, units := float64(n)/1000, []string{"kB", "MB", "GB", "TB"}
	for amount >= 999.95 && len(units) > 1 {
		amount, units = amount/1000, units[1:]
	}
	return fmt.Sprintf("%.1f %s", amount, units[0])
}

// Metres writes a length that the user set, such as a radius: "50 m".
func Metres(cm int32) string { return geom.FormatMetres(cm) + " m" }

// Distance writes a measured distance: "50.01 m". It rounds up, so that a distance
// just past a radius never looks equal to that radius.
func Distance(cm float64) string { return fmt.Sprintf("%.2f m", math.Ceil(cm)/100) }
