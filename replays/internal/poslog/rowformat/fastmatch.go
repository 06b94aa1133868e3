package rowformat

import (
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// fastMatcher is a shortcut for the usual pattern, which is a sequence of literal text,
// groups, and repeated character classes such as \S+. It is several times faster than
// package regexp, because it tries only the path that a backtracking matcher would try
// first. If that path matches, it is the regular expression's match. If it does not, the
// caller must still ask package regexp.
type fastMatcher []matchStep

type matchStep struct {
	op      stepOp
	literal string
	offset  int // for markOffset: the index in the match's offsets

	class  [utf8.RuneSelf]bool
	least  int // how often the class must repeat
	isLazy bool
	until  string // for a lazy repeat: the literal that follows it
}

type stepOp uint8

const (
	matchLiteral stepOp = iota
	matchRepeat
	markOffset
	atStart
	atEnd
)

// newFastMatcher returns nil if the pattern has any other construct, such as an alternation.
func newFastMatcher(re *syntax.Regexp) fastMatcher {
	var m fastMatcher
	if !m.compile(re) {
		return nil
	}
	for i := range m {
		if m[i].isLazy {
			if m[i].until = m[i+1:].firstLiteral(); m[i].until == "" {
				return nil
			}
		}
	}
	return m
}

func (m *fastMatcher) compile(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if !m.compile(sub) {
				return false
			}
		}
	case syntax.OpCapture:
		*m = append(*m, matchStep{op: markOffset, offset: 2 * re.Cap})
		ok := m.compile(re.Sub[0])
		*m = append(*m, matchStep{op: markOffset, offset: 2*re.Cap + 1})
		return ok
	case syntax.OpLiteral:
		*m = append(*m, matchStep{op: matchLiteral, literal: string(re.Rune)})
		return re.Flags&syntax.FoldCase == 0 && !strings.ContainsRune(string(re.Rune), utf8.RuneError)
	case syntax.OpBeginText:
		*m = append(*m, matchStep{op: atStart})
	case syntax.OpEndText:
		*m = append(*m, matchStep{op: atEnd})
	case syntax.OpStar, syntax.OpPlus:
		return m.compileRepeat(re)
	default:
		return false
	}
	return true
}

func (m *fastMatcher) compileRepeat(re *syntax.Regexp) bool {
	step := matchStep{op: matchRepeat, isLazy: re.Flags&syntax.NonGreedy != 0}
	if re.Op == syntax.OpPlus {
		step.least = 1
	}
	var ranges []rune
	switch sub := re.Sub[0]; {
	case sub.Op == syntax.OpCharClass:
		ranges = sub.Rune
	case sub.Op == syntax.OpAnyCharNotNL:
		ranges = []rune{0, '\n' - 1, '\n' + 1, utf8.MaxRune}
	case sub.Op == syntax.OpLiteral && len(sub.Rune) == 1 && sub.Flags&syntax.FoldCase == 0:
		ranges = []rune{sub.Rune[0], sub.Rune[0]}
	default:
		return false
	}
	for i := 0; i < len(ranges); i += 2 {
		for c := ranges[i]; c <= ranges[i+1] && c < utf8.RuneSelf; c++ {
			step.class[c] = true
		}
	}
	*m = append(*m, step)
	return true
}

// firstLiteral returns the text with which every match starts, or "".
func (m fastMatcher) firstLiteral() string {
	for i := range m {
		if m[i].op != markOffset {
			return m[i].literal
		}
	}
	return ""
}

// match stores the offsets of the first match as [regexp.Regexp.FindStringSubmatchIndex]
// would. If it reports false, the pattern may still match.
func (m fastMatcher) match(text string, offsets []int) bool {
	at := strings.Index(text, m.firstLiteral())
	if m == nil || at < 0 {
		return false
	}
	offsets[0] = at
	for i := range m {
		ok := true
		switch step := &m[i]; step.op {
		case matchLiteral:
			ok, at = strings.HasPrefix(text[at:], step.literal), at+len(step.literal)
		case matchRepeat:
			at, ok = step.repeat(text, at)
		case markOffset:
			offsets[step.offset] = at
		case atStart:
			ok = at == 0
		case atEnd:
			ok = at == len(text)
		}
		if !ok {
			return false
		}
	}
	offsets[1] = at
	return true
}

// repeat returns where a repeat ends. It gives up at a character that is not ASCII.
func (s *matchStep) repeat(text string, start int) (end int, ok bool) {
	for end = start; end < len(text); end++ {
		switch c := text[end]; {
		case s.isLazy && c == s.until[0] && end-start >= s.least && strings.HasPrefix(text[end:], s.until):
			return end, true
		case c >= utf8.RuneSelf:
			return 0, false
		case !s.class[c]:
			return end, end-start >= s.least
		}
	}
	return end, end-start >= s.least
}
