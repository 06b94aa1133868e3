package templates

import (
	"regexp"
	"slices"
	"strings"

	"aoiviz/internal/document"
)

// meaning is a guess at what a group's lines say.
type meaning struct {
	roles []string // by token
	event string
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	idWords    = wordSet("id guid uid eid netid entity player actor unit npc mob object pawn agent vehicle character conn client observer watcher viewer subject target")
	moveWords  = wordSet("move moved moves pos position location loc at to")
	levelWords = wordSet("trace debug info notice warn warning error fatal")

	// The first match wins, because "no longer sees" also has "sees", and "despawn" has "spawn".
	eventGuesses = []struct {
		event string
		words *regexp.Regexp
	}{
		{"despawn", regexp.MustCompile(`\b(despawn|destroy|disconnect|delete)`)},
		{"spawn", regexp.MustCompile(`\b(spawn|respawn|create)`)},
		{"teleport", regexp.MustCompile(`\b(teleport|warp)`)},
		{"leave", regexp.MustCompile(`\b(no longer|not |stop|leav|left\b|exit|close|lost\b|lose|hid|remov|disappear|invisible|irrelevant|out\b|unwatch|unsubscribe)`)},
		{"enter", regexp.MustCompile(`\b(enter|sees?\b|seeing|open|show|add|appear|visible|relevant|gain|watch|subscribe)`)},
	}
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})|_`)
)

// GuessEvent returns the event that some words seem to name, such as "enter" for
// "OnEnterAOI". It returns "" if they name none.
func GuessEvent(words string) string {
	words = strings.ToLower(wordStart.ReplaceAllString(words, "$1$3 $2$4"))
	for _, guess := range eventGuesses {
		if guess.words.MatchString(words) {
			return guess.event
		}
	}
	return ""
}

// guessRoles gives no roles to a group that seems to be neither a row nor a clock.
func guessRoles(g *group) meaning {
	m := meaning{roles: make([]string, len(g.tokens))}
	if g.isCut {
		return m // so long a line is more often a dump than a row
	}
	clock, clockRole := g.clock()
	if clock >= 0 {
		m.roles[clock] = clockRole
	}
	coordinates := slices.DeleteFunc(g.coordinates(), func(i int) bool { return i == clock })
	for axis, i := range coordinates {
		m.roles[i] = "xyz"[axis : axis+1]
		if label := g.label(i); g.tokens[i].kind == tupleToken || g.isQuotedTuple(i) {
			m.roles[i] = "position"
		} else if isAxis(label) {
			m.roles[i] = label
		}
	}

	var words []string
	for _, t := range g.tokens {
		if t.kind == wordToken {
			words = append(words, t.text)
		}
	}
	ids, event := g.ids(m.roles), GuessEvent(strings.Join(words, " "))
	isPair := event == "enter" || event == "leave"
	switch {
	case isPair && len(ids) >= 2:
		observer, subject := min(ids[0], ids[1]), max(ids[0], ids[1])
		if slices.Contains([]string{"of", "for", "by", "to", "observer", "watcher", "viewer"}, g.label(subject)) { // 7 is visible to 32
			observer, subject = subject, observer
		}
		m.roles[observer], m.roles[subject], m.event = "observer", "subject", event
	case len(ids) > 0 && event != "" && !isPair:
		m.roles[ids[0]], m.event = "id", event
	case len(ids) > 0 && len(coordinates) > 0:
		m.roles[ids[0]] = "id"
	default:
		if clear(m.roles); clock >= 0 && len(ids) == 0 && len(coordinates) == 0 {
			m.roles[clock] = clockRole
		}
	}
	return m
}

// label returns the word before a field, in lower case. It skips punctuation such as the = in "X=1".
func (g *group) label(field int) string {
	for _, t := range slices.Backward(g.tokens[:field]) {
		if t.kind == wordToken {
			return strings.ToLower(t.text)
		}
		if t.isField() {
			break
		}
	}
	return ""
}

func isAxis(label string) bool { return label == "x" || label == "y" || label == "z" }

func (g *group) isNumber(i int) bool {
	return (g.tokens[i].kind == valueToken || g.tokens[i].kind == quotedToken) && !g.seen[i].text
}

func (g *group) isQuotedTuple(i int) bool {
	return g.tokens[i].kind == quotedToken && isPosition(g.tokens[i].text)
}

// clock returns the field that is the tick or the time, or -1.
func (g *group) clock() (field int, role string) {
	for i := range g.tokens {
		if label := g.label(i); g.isNumber(i) && label == "tick" {
			return i, "tick"
		}
	}
	for i, t := range g.tokens {
		label := g.label(i)
		switch startsLine := i == 0 || i == 1 && g.tokens[0].kind == markToken; {
		case t.kind == timeToken, t.isField() && (label == "time" || label == "t" || label == "ts"), startsLine && g.isNumber(i) && g.seen[i].fraction:
			return i, "time"
		case g.isNumber(i) && (startsLine || label == "frame" || label == "step"):
			return i, "tick"
		}
	}
	return -1, ""
}

// coordinates returns the fields of the position: those labelled x, y and z, or else a
// tuple, or else two or three numbers in a row.
func (g *group) coordinates() (fields []int) {
	for i := range g.tokens {
		label := g.label(i)
		if g.isNumber(i) && isAxis(label) && !slices.ContainsFunc(fields, func(j int) bool { return g.label(j) == label }) {
			fields = append(fields, i)
		}
	}
	if len(fields) >= 2 {
		return fields
	}
	for i, t := range g.tokens {
		if t.kind == tupleToken || g.isQuotedTuple(i) {
			return []int{i}
		}
	}
	for start := range g.tokens {
		if run := g.numberRun(start); len(run) >= 2 && (g.seen[start].fraction || moveWords[g.label(start)]) {
			return run[:min(len(run), 3)]
		}
	}
	return nil
}

// numberRun returns the numbers from a token onwards that only commas or spaces separate.
func (g *group) numberRun(start int) (fields []int) {
	for i := start; i < len(g.tokens) && (g.isNumber(i) || i > start && g.tokens[i].text == ","); i++ {
		if g.isNumber(i) {
			fields = append(fields, i)
		}
	}
	return fields
}

// ids returns the fields with no role that could be ids, the likeliest first.
func (g *group) ids(roles []string) (fields []int) {
	for i, t := range g.tokens {
		isCounter := g.isNumber(i) && i > 0 && g.tokens[i-1].text == "[" && !idWords[g.label(i)] // such as a frame or a thread
		if (t.kind == valueToken || t.kind == quotedToken) && roles[i] == "" && !isCounter && !levelWords[strings.ToLower(t.text)] && (g.seen[i].text || !g.seen[i].fraction) {
			fields = append(fields, i)
		}
	}
	unlikeliness := func(i int) int {
		switch label := g.label(i); {
		case label == "id":
			return 0
		case idWords[label]:
			return 1
		case i > 0 && (g.tokens[i-1].text == "=" || g.tokens[i-1].text == "["), label == "tick", label == "frame":
			return 3
		}
		return 2
	}
	slices.SortStableFunc(fields, func(a, b int) int { return unlikeliness(a) - unlikeliness(b) })
	return fields
}

// dropUnusedClocks removes the guess from templates that have only a tick or a time, unless
// some row needs such a line for its own time.
func dropUnusedClocks(list []document.Template) {
	isClock := func(p document.TemplatePart) bool { return p.Role == "tick" || p.Role == "time" }
	isRow := func(t document.Template) bool {
		return slices.ContainsFunc(t.Parts, func(p document.TemplatePart) bool { return p.Role != "" && !isClock(p) })
	}
	if slices.ContainsFunc(list, func(t document.Template) bool { return isRow(t) && !slices.ContainsFunc(t.Parts, isClock) }) {
		return
	}
	for i, t := range list {
		if part := slices.IndexFunc(t.Parts, isClock); part >= 0 && !isRow(t) {
			list[i].SetRole(part, "")
		}
	}
}
