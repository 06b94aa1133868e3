package rowformat

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// isJSONLines detects one JSON object on each line, even among lines of other text.
func isJSONLines(in *input) bool {
	return slices.ContainsFunc(in.peek(sampleLines), func(l line) bool { return isJSONRow(l.text) })
}

// isJSONRow rejects the line of a table that has JSON in one field: there, the quotes are
// doubled, or several delimiters come before the object.
func isJSONRow(text string) bool {
	before, _, _ := strings.Cut(text, "{")
	object, ok := findObject(text)
	return ok && strings.Count(object, `":`) >= 2 && strings.Count(before, "\t")+strings.Count(before, ";") < 4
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
