package rowformat

import (
	"strings"

	"github.com/tidwall/gjson"
)

// isJSONLines detects one JSON object on each line, even among lines of other text.
// It rejects a table that has JSON in one field: there, the quotes are doubled, or
// several delimiters come before the object.
func isJSONLines(in *input) bool {
	for _, l := range in.peek(sampleLines) {
		before, _, _ := strings.Cut(l.text, "{")
		if object, ok := findObject(l.text); ok && strings.Count(object, `":`) >= 2 && strings.Count(before, "\t")+strings.Count(before, ";") < 4 {
			return true
		}
	}
	return false
}

func openJSONLines(in *input) (decoder, error) {
	return newJSONDecoder(in, func() (line, bool) {
		l, ok := in.next()
		for ok && isComment(l.text) && !strings.Contains(l.text, "{") {
			l, ok = in.next()
		}
		return l, ok
	})
}

// findObject returns the JSON object in a line. A logger may have put text before
// or after the object, and that text may have braces too.
func findObject(text string) (string, bool) {
	const maxTries = 3
	end := strings.LastIndexByte(text, '}') + 1
	for start, tries := 0, 0; tries < maxTries; start, tries = start+1, tries+1 {
		i := strings.IndexByte(text[start:end], '{')
		if i < 0 {
			break
		}
		if start += i; gjson.Valid(text[start:end]) {
			return text[start:end], true
		}
		if !strings.Contains(text[start:end-1], "}") || strings.HasPrefix(text[start:], `{"`) {
			break // any later brace is nested in this broken object, so it does not start a row
		}
	}
	return "", false
}
