package role

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/rowformat"
)

// SplitIDs splits a JSON list, or text such as "a,b", "a;b" or "[a b]".
func SplitIDs(text string) (ids []string) {
	if text == rowformat.Blank {
		return nil
	}
	if strings.HasPrefix(text, "[") && gjson.Valid(text) {
		for _, item := range gjson.Parse(text).ForEach {
			ids = append(ids, cmp.Or(item.Str, item.Raw))
		}
		return ids
	}
	text, separators := strings.Trim(text, "[](){}<>"), ",;|"
	if !strings.ContainsAny(text, separators) {
		separators = " "
	}
	for item := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(separators, c) }) {
		if id := strings.Trim(item, ` "'`); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// couldBeSet reports whether a value is neither a flag nor a count.
func couldBeSet(text string) bool {
	_, isFlag := textio.Bool(text)
	return !isFlag && (!number.Valid(text) || strings.Contains(text, ","))
}
