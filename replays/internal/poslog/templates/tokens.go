package templates

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/timestamp"
)

// token is a piece of a line.
type token struct {
	space string // before the text
	text  string
	kind  tokenKind
}

type tokenKind uint8

const (
	markToken tokenKind = iota // one punctuation mark
	wordToken                  // letters only

	// The rest are fields, which are masked.
	valueToken // a number, or an id
	quotedToken
	tupleToken
	timeToken
)

func (t token) isField() bool { return t.kind >= valueToken }

var (
	leadingNumber = regexp.MustCompile(`^[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`)
	leadingTuple  = regexp.MustCompile(`^[(<\[{][^()<>\[\]{}]{3,120}[)>\]}]`)
)

// tokenizer splits lines into tokens.
type tokenizer struct {
	times timestamp.Finder
	names map[string]bool // words that are known to be ids
}

func (z *tokenizer) split(tokens []token, line string) []token {
	hasTime := false
	for {
		text := strings.TrimLeft(line, " \t")
		if text == "" {
			return tokens
		}
		t := z.next(text, tokens, hasTime)
		t.space, line = line[:len(line)-len(text)], text[len(t.text):]
		hasTime, tokens = hasTime || t.kind == timeToken, append(tokens, t)
		if inside, _, closed := strings.Cut(line, `"`); t.text == `"` && closed && isQuotedValue(inside) && opensQuote(tokens) {
			tokens = append(tokens, token{text: inside, kind: quotedToken}, token{text: `"`})
			line = line[len(inside)+1:]
		}
	}
}

// isQuotedValue reports whether the text in quotes is one value, and not a message with values of its own.
func isQuotedValue(text string) bool {
	return !strings.Contains(text, " ") || number.IsTuple(text) || !strings.ContainsAny(text, "0123456789=")
}

func opensQuote(tokens []token) bool {
	quotes := 0
	for _, t := range tokens {
		if t.text == `"` {
			quotes++
		}
	}
	return quotes%2 == 1
}

// next returns the token with which text starts.
func (z *tokenizer) next(text string, before []token, hasTime bool) token {
	const timeWithin = 12 // tokens from the start of the line
	if !hasTime && len(before) < timeWithin && strings.Count(text, ":")+strings.Count(text, ".") >= 2 {
		if stamp := z.times.Prefix(text); stamp != "" {
			return token{text: stamp, kind: timeToken}
		}
	}
	if strings.IndexByte("(<[{", text[0]) >= 0 {
		if tuple := leadingTuple.FindString(text); tuple != "" && isPosition(tuple) {
			return token{text: tuple, kind: tupleToken}
		}
	}
	name := leadingName(text)
	if text[0] == '-' || text[0] == '+' {
		name = leadingNumber.FindString(text)
	}
	switch {
	case name == "":
		_, size := utf8.DecodeRuneInString(text)
		return token{text: text[:size]}
	case strings.ContainsFunc(name, unicode.IsDigit), z.names[name], followsIDKey(before):
		return token{text: withPadding(text, name), kind: valueToken}
	}
	return token{text: name, kind: wordToken}
}

// isPosition rejects brackets that hold other labelled numbers, such as "(id=7 hp=90)".
func isPosition(tuple string) bool {
	return number.IsTuple(tuple) && !strings.ContainsFunc(strings.ToLower(tuple), func(c rune) bool { return unicode.IsLetter(c) && !strings.ContainsRune("xyzef", c) })
}

// leadingName returns the word, the id or the unsigned number with which text starts. A
// joining mark is part of it only between letters or digits, as in "carflow.0" or "1e-5".
func leadingName(text string) string {
	isAlphanumeric := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' }
	for i, c := range text {
		if next, _ := utf8.DecodeRuneInString(text[min(i+1, len(text)):]); !isAlphanumeric(c) && (i == 0 || !strings.ContainsRune(".-+#@", c) || !isAlphanumeric(next)) {
			return text[:i]
		}
	}
	return text
}

// withPadding extends an id over the padding of Base64, as in "id=Zk3= pos".
func withPadding(text, id string) string {
	if rest := strings.TrimLeft(text[len(id):], "="); rest == "" || rest[0] == ' ' || rest[0] == ')' {
		return text[:len(text)-len(rest)]
	}
	return id
}

func followsIDKey(before []token) bool {
	n := len(before)
	return n >= 2 && before[n-1].text == "=" && idWords[strings.ToLower(before[n-2].text)]
}

// appendShape appends what all lines of a template have in common: their tokens, with each field masked.
func appendShape(shape []byte, tokens []token) []byte {
	for _, t := range tokens {
		if t.isField() {
			shape = append(shape, 0, byte(t.kind))
		} else {
			shape = append(append(shape, 0), t.text...)
		}
	}
	return shape
}
