// Package number parses numbers as logs write them: with a decimal point or a decimal
// comma, with thousands separators, or as float literals such as 1.5f.
package number

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Format is the way in which one file writes its numbers.
type Format struct {
	DecimalComma bool // 1,234 means 1.234, not 1234
}

var (
	commaGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	pointGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	spaceGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([ '’\x{a0}\x{202f}]\d{3})+([.,]\d*)?$`)
)

// Detect returns the Format of some sample values. A comma is the decimal mark if a
// value such as "1,5" shows that, and no value uses a point as its decimal mark.
func Detect(samples ...[]string) Format {
	decimalPoint, decimalComma := false, false
	for _, v := range slices.Concat(samples...) {
		decimalPoint = decimalPoint || strings.Contains(v, ".") && !pointGroups.MatchString(v)
		decimalComma = decimalComma || strings.Contains(v, ",") && !commaGroups.MatchString(v)
	}
	return Format{DecimalComma: decimalComma && !decimalPoint}
}

// HasAmbiguousComma reports whether the comma in text, as in "1,234", could be either
// a decimal mark or a thousands separator.
func HasAmbiguousComma(text string) bool {
	return commaGroups.MatchString(text) && !strings.Contains(text, ".")
}

// Parse parses a finite number.
func (n Format) Parse(text string) (float64, bool) {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || n.DecimalComma {
		f, err = strconv.ParseFloat(n.normalize(text), 64)
	}
	return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}

// IsNumber reports whether Parse accepts text.
func (n Format) IsNumber(text string) bool {
	_, ok := n.Parse(text)
	return ok
}

// Centimetres converts simple decimal metres, such as "-12.34", to centimetres. It is a
// fast path that avoids floating point. It reports false for any other syntax, and for
// more than six integer digits; then use [Format.Parse].
func Centimetres(text string) (cm int32, ok bool) {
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
			cm += digit / 5 // round half away from zero
		}
	}
	if negative {
		cm = -cm
	}
	return cm, true
}

// ParseInt parses an integer exactly. It also accepts forms such as 1.0 and 1e3.
func (n Format) ParseInt(text string) (int64, bool) {
	if i, err := strconv.ParseInt(text, 10, 64); err == nil {
		return i, true
	}
	f, ok := n.Parse(text)
	return int64(f), ok && f == math.Trunc(f) && math.Abs(f) <= 1<<53
}

// normalize rewrites a number in the syntax that strconv accepts.
func (n Format) normalize(text string) string {
	text = strings.Replace(text, "−", "-", 1)
	if len(text) > 1 && text[len(text)-1] == 'f' {
		text = text[:len(text)-1] // a float literal, from C# or C++
	}
	switch {
	case spaceGroups.MatchString(text):
		text = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "").Replace(text)
	case pointGroups.MatchString(text) && (n.DecimalComma || strings.Contains(text, ",")):
		text = strings.ReplaceAll(text, ".", "")
	case commaGroups.MatchString(text) && (!n.DecimalComma || strings.Contains(text, ".")):
		return strings.ReplaceAll(text, ",", "")
	}
	return strings.Replace(text, ",", ".", 1)
}

// Valid reports whether text is a finite number in the zero Format.
func Valid(text string) bool { return Format{}.IsNumber(text) }
