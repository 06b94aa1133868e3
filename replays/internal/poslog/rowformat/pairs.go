package rowformat

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// pair is one key=value in a line of other text.
type pair struct {
	before     string // the text between the previous pair and this pair
	key, value string
}

// appendPairs appends the pairs of a line, and returns the text after the last pair.
func appendPairs(pairs []pair, text string) (all []pair, rest string) {
	for from := 0; ; {
		equals := strings.IndexByte(text[from:], '=')
		if equals < 0 {
			return pairs, text
		}
		keyEnd, valueStart := from+equals, from+equals+1
		if keyEnd > 0 && text[keyEnd-1] == ' ' && strings.HasPrefix(text[valueStart:], " ") { // x = 1
			keyEnd, valueStart = keyEnd-1, valueStart+1
		}
		keyStart := keyEnd
		for keyStart > 0 && isKeyByte(text[keyStart-1]) {
			keyStart--
		}
		if keyStart == keyEnd || text[keyStart] < 'A' || hasKeyAndValue(text[valueStart:]) && text[valueStart+1] == '=' { // as in Location=X=1 Y=2
			from = valueStart
			continue
		}
		value, length := scanValue(text[valueStart:])
		pairs = append(pairs, pair{before: text[:keyStart], key: text[keyStart:keyEnd], value: value})
		text, from = text[valueStart+length:], 0
	}
}

func isKeyByte(c byte) bool {
	return c|0x20-'a' <= 'z'-'a' || c-'0' <= 9 || c == '_' || c == '.' || c == '-' || c >= utf8.RuneSelf
}

// hasKeyAndValue reports whether text starts with a key, an equals sign and a value.
func hasKeyAndValue(text string) bool {
	i := 0
	for i < len(text) && isKeyByte(text[i]) {
		i++
	}
	return i > 0 && text[0] >= 'A' && i+1 < len(text) && text[i] == '=' && text[i+1] > ' ' && text[i+1] != '='
}

// scanValue returns the value with which text starts, and how many bytes the value takes.
// A value is quoted, or has brackets, or else ends at a space or at punctuation.
func scanValue(text string) (value string, length int) {
	if value, length, ok := scanQuoted(text); ok {
		return value, length
	}
	const openers, closers = "([{<", ")]}>"
	end := 0
scan:
	for ; end < len(text) && text[end] > ' '; end++ {
		switch c := text[end]; c {
		case '(', '[', '{', '<':
			n := strings.IndexByte(text[end:min(end+maxBracketBytes, len(text))], closers[strings.IndexByte(openers, c)])
			end += max(n, 0)
		case ')', ']', '}', '>', '"':
			break scan
		case ',', ';', '|', '&':
			if hasKeyAndValue(text[end+1:]) {
				break scan
			}
		}
	}
	return strings.TrimRight(text[:end], ",;."), end
}

// maxBracketBytes bounds the search for a closing bracket, so that a line of opening
// brackets is not searched once for each of them.
const maxBracketBytes = 64 << 10

func scanQuoted(text string) (value string, length int, ok bool) {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return "", 0, false
	}
	hasEscape := false
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			hasEscape = true
			i++
		case text[0]:
			if hasEscape {
				if unquoted, err := strconv.Unquote(text[:i+1]); err == nil {
					return unquoted, i + 1, true
				}
			}
			return text[1:i], i + 1, true
		}
	}
	return "", 0, false
}
