package poslog

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// numbers reads numbers as one file writes them.
type numbers struct {
	decimalComma bool // so 1,234 is a little over one, and not a thousand
}

var (
	commaGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	pointGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	spaceGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([ '’\x{a0}\x{202f}]\d{3})+([.,]\d*)?$`)
)

// sniffNumbers takes the comma for a decimal mark unless the columns show it
// to group thousands: only a point can do that job beside it.
func sniffNumbers(columns ...*column) numbers {
	grouped, decimal := false, false
	for _, c := range columns {
		if c == nil {
			continue
		}
		grouped = grouped || c.holds(func(v string) bool { return strings.Contains(v, ".") && !pointGroups.MatchString(v) })
		decimal = decimal || c.holds(func(v string) bool { return strings.Contains(v, ",") && !commaGroups.MatchString(v) })
	}
	return numbers{decimalComma: decimal && !grouped}
}

// parse reads a finite number.
func (n numbers) parse(text string) (float64, bool) {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || n.decimalComma {
		f, err = strconv.ParseFloat(n.plain(text), 64)
	}
	return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}

// whole reads an integer exactly, also as 1.0 or 1e3.
func (n numbers) whole(text string) (int64, bool) {
	if i, err := strconv.ParseInt(text, 10, 64); err == nil {
		return i, true
	}
	f, ok := n.parse(text)
	return int64(f), ok && f == math.Trunc(f) && math.Abs(f) <= 1<<53
}

// plain rewrites a number as strconv reads it.
func (n numbers) plain(text string) string {
	text = strings.Replace(text, "−", "-", 1)
	if len(text) > 1 && text[len(text)-1] == 'f' {
		text = text[:len(text)-1] // a float literal, from C# or C++
	}
	switch {
	case spaceGroups.MatchString(text):
		text = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "").Replace(text)
	case pointGroups.MatchString(text) && (n.decimalComma || strings.Contains(text, ",")):
		text = strings.ReplaceAll(text, ".", "")
	case commaGroups.MatchString(text) && (!n.decimalComma || strings.Contains(text, ".")):
		return strings.ReplaceAll(text, ",", "")
	}
	return strings.Replace(text, ",", ".", 1)
}

func isNumber(text string) bool {
	_, ok := numbers{}.parse(text)
	return ok
}
