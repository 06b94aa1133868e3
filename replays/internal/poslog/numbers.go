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
	grouped, marks := false, false
	for _, c := range columns {
		if c == nil {
			continue
		}
		grouped = grouped || c.holds(func(v string) bool { return strings.Contains(v, ".") && !pointGroups.MatchString(v) })
		marks = marks || c.holds(func(v string) bool { return strings.Contains(v, ",") && !commaGroups.MatchString(v) })
	}
	return numbers{decimalComma: marks && !grouped}
}

// parse reads a finite number.
func (n numbers) parse(text string) (float64, bool) {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || n.decimalComma {
		f, err = strconv.ParseFloat(n.plain(text), 64)
	}
	return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}

// centimetres reads the plain metres that most logs are made of, far faster than by
// way of a float. It leaves all else, and anything near the limit, to parse.
func centimetres(text string) (cm int32, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	i := 0
	for ; i < len(digits) && digits[i]-'0' <= 9; i++ {
		cm = cm*10 + int32(digits[i]-'0')
	}
	if i == 0 || i > 6 || i < len(digits) && digits[i] != '.' || len(digits)-i > 9 {
		return 0, false
	}
	cm *= 100
	for place, c := range []byte(digits[min(i+1, len(digits)):]) {
		switch digit := int32(c - '0'); {
		case digit > 9:
			return 0, false
		case place == 0:
			cm += 10 * digit
		case place == 1:
			cm += digit
		case place == 2:
			cm += digit / 5 // half away from zero
		}
	}
	if negative {
		cm = -cm
	}
	return cm, true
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
