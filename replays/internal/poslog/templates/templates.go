// Package templates groups the lines of an unknown text log into templates, and guesses
// what each template means. The technique is log template mining, as in Drain: the numbers
// and ids of each line are masked, and lines with the same remaining text form a group.
package templates

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/replays/internal/poslog/number"
)

// The limits keep mining quick, whatever the file.
const (
	maxLines     = 50_000
	maxBytes     = 16 << 20
	maxTokens    = 100 // a line with more tokens, or more bytes, is cut
	maxLineBytes = 2 << 10
	cutTokens    = 40 // how many tokens a line keeps when it is cut
	maxTemplates = settings.MaxPatterns
)

type line struct {
	number int
	text   string
}

// group is the lines that have one shape.
type group struct {
	line   int
	count  int
	tokens []token // of its first line
	seen   []observed
	isCut  bool // its lines go on after these tokens
}

// observed is what the lines of a group have had at one token.
type observed struct {
	noSpace, oneSpace, otherSpace bool // before the token
	text, fraction                bool // a value that is not a number; a number with a decimal point
}

// Mine returns the templates of a log's first lines.
func Mine(lines iter.Seq2[int, string]) *document.Templates {
	var sample []line
	size := 0
	for number, text := range lines {
		sample = append(sample, line{number, text})
		if size += len(text); len(sample) == maxLines || size > maxBytes {
			break
		}
	}
	groups := groupLines(sample, nil)
	if names := findNames(groups); len(names) > 0 {
		groups = groupLines(sample, names)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.count, a.count) })

	all := &document.Templates{Lines: len(sample)}
	for _, g := range groups[:min(len(groups), maxTemplates)] {
		all.List = append(all.List, g.template(guessRoles(g)))
		if all.List[len(all.List)-1].IsUsed() && slices.ContainsFunc(g.tokens, isUnrealTime) {
			all.Scale = 0.01
		}
	}
	dropUnusedClocks(all.List)
	return all
}

var unrealTime = regexp.MustCompile(`^\d{4}\.\d\d\.\d\d-\d\d\.\d\d\.\d\d:\d{3}$`)

// isUnrealTime shows that a log is from Unreal Engine, whose unit is the centimetre.
func isUnrealTime(t token) bool { return t.kind == timeToken && unrealTime.MatchString(t.text) }

func groupLines(lines []line, names map[string]bool) (groups []*group) {
	var (
		tokens []token
		shape  []byte
	)
	z, byShape := tokenizer{names: names}, map[string]*group{}
	for _, l := range lines {
		tokens = z.split(tokens[:0], l.text[:min(len(l.text), maxLineBytes)])
		isCut := len(l.text) > maxLineBytes || len(tokens) > maxTokens
		if isCut && len(tokens) > 0 {
			tokens = tokens[:min(len(tokens)-1, cutTokens)] // the last token may be incomplete
		}
		if len(tokens) == 0 {
			continue
		}
		shape = appendShape(strconv.AppendBool(shape[:0], isCut), tokens)
		g := byShape[string(shape)]
		if g == nil {
			g = &group{line: l.number, tokens: slices.Clone(tokens), seen: make([]observed, len(tokens)), isCut: isCut}
			byShape[string(shape)], groups = g, append(groups, g)
		}
		g.add(tokens)
	}
	return groups
}

func (g *group) add(tokens []token) {
	g.count++
	for i, t := range tokens {
		o := &g.seen[i]
		switch t.space {
		case "":
			o.noSpace = true
		case " ":
			o.oneSpace = true
		default:
			o.otherSpace = true
		}
		if t.isField() && !o.text {
			o.text, o.fraction = !number.Valid(t.text), o.fraction || strings.Contains(t.text, ".")
		}
	}
}

// findNames returns the words that are ids although they have no digit, such as "hero". If
// several groups with numbers differ in only one word, those words are ids, unless they
// name events.
func findNames(groups []*group) map[string]bool {
	const maxGroups = 5000
	wordsByRest := map[string][]string{}
	for _, g := range groups[:min(len(groups), maxGroups)] {
		if len(g.coordinates()) == 0 {
			continue
		}
		for i, t := range g.tokens {
			if isKey := i+1 < len(g.tokens) && g.tokens[i+1].text == "="; t.kind == wordToken && !isKey && GuessEvent(t.text) == "" && !moveWords[strings.ToLower(t.text)] {
				g.tokens[i].kind = valueToken
				rest := string(appendShape(fmt.Append(nil, i), g.tokens))
				g.tokens[i].kind, wordsByRest[rest] = wordToken, append(wordsByRest[rest], t.text)
			}
		}
	}
	names := map[string]bool{}
	for _, words := range wordsByRest {
		for _, word := range words {
			if len(words) >= 2 && !idWords[strings.ToLower(word)] {
				names[word] = true
			}
		}
	}
	return names
}

func (g *group) template(m meaning) document.Template {
	t := document.Template{Count: g.count, Line: g.line, Event: m.event}
	for i, tok := range g.tokens {
		if pattern := g.spacePattern(i); pattern != "" {
			t.Parts = append(t.Parts, document.TemplatePart{Text: strings.Clone(tok.space), Pattern: pattern})
		}
		t.Parts = append(t.Parts, document.TemplatePart{Text: strings.Clone(tok.text), Varies: tok.isField(), Pattern: g.tokenPattern(i), Role: m.roles[i]})
	}
	if g.isCut {
		t.Parts = append(t.Parts, document.TemplatePart{Text: " …", Pattern: ".*"})
	}
	return t
}

// spacePattern returns the regular expression for the spaces before a token. The padding of
// a number, as in "[  7]", disappears when the number grows.
func (g *group) spacePattern(i int) string {
	switch o := g.seen[i]; {
	case !o.oneSpace && !o.otherSpace:
		return ""
	case o.noSpace, i == 0, g.tokens[i-1].text == "[", o.otherSpace && g.tokens[i-1].kind == markToken:
		return `\s*`
	case o.otherSpace:
		return `\s+`
	}
	return " "
}

func (g *group) tokenPattern(i int) string {
	t := g.tokens[i]
	endsAtSpace := i+1 == len(g.tokens) || !g.seen[i+1].noSpace
	anyText := textfmt.Either(endsAtSpace, `\S+`, `\S+?`)
	switch t.kind {
	case quotedToken:
		return `[^"]*`
	case tupleToken:
		closer := regexp.QuoteMeta(t.text[len(t.text)-1:])
		return regexp.QuoteMeta(t.text[:1]) + "[^" + closer + "]*" + closer
	case timeToken:
		return strings.Repeat(`\S+ +`, len(strings.Fields(t.text))-1) + anyText
	case valueToken:
		return anyText
	default:
		if c := []rune(t.text)[0]; !unicode.IsPrint(c) {
			return fmt.Sprintf(`\x{%x}`, c)
		}
		return regexp.QuoteMeta(t.text)
	}
}
