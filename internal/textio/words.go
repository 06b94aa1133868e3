package textio

import (
	"strconv"
	"strings"
	"unicode"
)

// Words splits text into runs of letters and digits: "pos_x (m)" gives pos, x and m.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// Bool parses the common spellings of true and false.
func Bool(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "true", "t", "yes", "y", "on", "1", "1.0":
		return true, true
	case "false", "f", "no", "n", "off", "0", "0.0":
		return false, true
	}
	return false, false
}

// Decimal rewrites a hexadecimal or octal integer of YAML 1.2, such as 0x1F or 0o17, in
// decimal. It returns any other text unchanged, so 017 is still seventeen.
func Decimal(text string) string {
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		if n, err := strconv.ParseUint(text, 0, 64); err == nil {
			return strconv.FormatUint(n, 10)
		}
	}
	return text
}
