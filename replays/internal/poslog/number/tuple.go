package number

import "strings"

// Tuple is a position that is written as one value.
type Tuple struct {
	Parts [3]string
	Len   int // 2 or 3
}

// SplitTuple splits a position such as "(1.5, 0, -2)", "<1 2>", "[1,2]", "Vector3(1, 2, 3)",
// "X=1 Y=2 Z=3" or "{x: 1, y: 2}". It does not check that the parts are numbers.
func SplitTuple(text string) (t Tuple, ok bool) {
	if open := strings.IndexAny(text, "(<[{"); open >= 0 {
		if !strings.ContainsAny(text[len(text)-1:], ")>]}") {
			return t, false
		}
		text = text[open+1 : len(text)-1]
	}
	// In some locales, Unity writes "(1,50, 0,00, -2,00)". Only a comma before a space separates those parts.
	decimalCommas := strings.ContainsAny(text, "; ") && !strings.Contains(text, ".")
	start := 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) {
			c := text[i]
			if c == ':' || c == '=' { // a label, such as "X="
				start = i + 1
				continue
			}
			if c != ' ' && c != ';' && c != '|' && (c != ',' || decimalCommas && i+1 < len(text) && text[i+1]-'0' <= 9) {
				continue
			}
		}
		if i > start {
			if t.Len == len(t.Parts) {
				return t, false
			}
			t.Parts[t.Len] = text[start:i]
			t.Len++
		}
		start = i + 1
	}
	return t, t.Len >= 2
}

// IsTuple reports whether text is a Tuple of finite numbers.
func IsTuple(text string) bool {
	t, ok := SplitTuple(text)
	for _, part := range t.Parts[:t.Len] {
		ok = ok && Valid(part)
	}
	return ok && !Valid(text)
}
