package settings

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"aoiviz/internal/textio"
	"aoiviz/internal/yamledit"
	"aoiviz/internal/yamlx"
)

// MaxPatterns is the most patterns that log.patterns may have.
const MaxPatterns = 64

// ScaleAuto is the Log.Scale that takes the unit from the name of a column, such as
// "x (cm)". If the name has no unit, the unit is the metre.
const ScaleAuto = 0

// Pattern reads rows from the lines of a text log.
type Pattern struct {
	Match string // a valid Go regular expression; the name of a group is its role
	Event string // the event of each row, or ""
}

// YAML writes the Pattern as one item of log.patterns.
func (p Pattern) YAML() string {
	text := "{match: " + yamledit.Quote(p.Match)
	if p.Event != "" {
		text += ", event: " + p.Event
	}
	return text + "}"
}

// FormatPatterns writes patterns as the value of log.patterns.
func FormatPatterns(patterns []Pattern) string {
	items := make([]string, len(patterns))
	for i, p := range patterns {
		items[i] = p.YAML()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// EventWord gives one of a server's own words the meaning of an event.
type EventWord struct {
	Word  string
	Event string // one of EventNames
}

// FormatEventWords writes words as the value of log.events.
func FormatEventWords(words []EventWord) string {
	items := make([]string, len(words))
	for i, w := range words {
		items[i] = yamledit.Quote(w.Word) + ": " + w.Event
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// EventNames returns the events that a pattern or a server's own word can stand for.
func EventNames() []string {
	return []string{"enter", "leave", "spawn", "despawn", "teleport", "move", "ignore"}
}

func checkEventName(name string) error {
	if slices.Contains(EventNames(), name) {
		return nil
	}
	return fmt.Errorf("unknown event %s; %s", textio.Quote(name), textio.Suggest(name, EventNames()))
}

func checkMatch(match string) error {
	re, err := regexp.Compile(match)
	if err != nil {
		return err
	}
	if strings.Join(re.SubexpNames(), "") == "" {
		return fmt.Errorf(`%s has no named group; write each value as (?P<ROLE>…), such as (?P<id>\S+)`, textio.Quote(match))
	}
	return nil
}

// readPatterns reads a list of patterns. An item may be only the regular expression.
func readPatterns(list yamlx.Value) (patterns []Pattern) {
	checked := func(v yamlx.Value, check func(string) error) string {
		if err := check(v.Text()); err != nil {
			v.Fail("%v", err)
		}
		return v.Text()
	}
	for i, item := range list.OneOrMany() {
		var p Pattern
		readMatch := func(v yamlx.Value) { p.Match = checked(v, checkMatch) }
		if item.IsMap() {
			item.Read(yamlx.Fields{"match": readMatch, "event": func(v yamlx.Value) { p.Event = checked(v, checkEventName) }})
		} else {
			readMatch(item)
		}
		switch {
		case p.Match == "":
			item.Fail("a pattern needs the key match")
		case i == MaxPatterns:
			item.Fail("past the limit of %d patterns", MaxPatterns)
		}
		patterns = append(patterns, p)
	}
	return patterns
}

func readEventWords(v yamlx.Value) (words []EventWord) {
	for word, event := range v.Entries() {
		if err := checkEventName(event.Text()); err != nil {
			event.Fail("%v", err)
		}
		words = append(words, EventWord{word.Text(), event.Text()})
	}
	return words
}

// parseFlow reads the YAML in the value of a --set. Its error has no place, because the
// caller adds the place of the assignment.
func parseFlow[T any](text string, read func(yamlx.Value) T) (value T, err error) {
	root, err := yamlx.Parse("", strings.NewReader(text))
	if err == nil {
		value, err = read(root), root.Err()
	}
	return value, cmp.Or(errors.Unwrap(err), err)
}

var flowPatterns = regexp.MustCompile(`^\s*(\[\s*(\]\s*$|\{|'|")|\{\s*"?(match|event)\b)`)

// patternList accepts a YAML list, or else one regular expression.
func patternList() accessor {
	one := []JSONSchema{{Type: JSONString}, {Type: JSONObject, Values: &JSONSchema{Type: JSONString}}}
	return accessor{
		schemas:  append([]JSONSchema{{Type: JSONArray, Items: &JSONSchema{AnyOf: one}}}, one...),
		fromYAML: func(v yamlx.Value) string { return FormatPatterns(readPatterns(v)) },
		get:      func(s *Settings) string { return FormatPatterns(s.Log.Patterns) },
		set: func(s *Settings, text string) (err error) {
			switch {
			case text == "":
				s.Log.Patterns = nil
			case flowPatterns.MatchString(text):
				s.Log.Patterns, err = parseFlow(text, readPatterns)
			default:
				s.Log.Patterns, err = []Pattern{{Match: text}}, checkMatch(text)
			}
			return err
		},
	}
}

// eventWordList accepts a YAML map, or else text such as "OnEnter=enter,OnLeave=leave".
func eventWordList() accessor {
	return accessor{
		schemas:  []JSONSchema{{Type: JSONObject, Values: &JSONSchema{Enum: EventNames()}}},
		fromYAML: func(v yamlx.Value) string { return FormatEventWords(readEventWords(v)) },
		get:      func(s *Settings) string { return FormatEventWords(s.Log.Events) },
		set: func(s *Settings, text string) (err error) {
			if s.Log.Events = nil; strings.HasPrefix(text, "{") {
				s.Log.Events, err = parseFlow(text, readEventWords)
				return err
			}
			for _, item := range splitList(text) {
				word, event, ok := strings.Cut(item, "=")
				if !ok {
					return fmt.Errorf("expected word=event, such as OnEnterAOI=enter, found %s", textio.Quote(item))
				}
				w := EventWord{strings.TrimSpace(word), strings.TrimSpace(event)}
				s.Log.Events, err = append(s.Log.Events, w), cmp.Or(err, checkEventName(w.Event))
			}
			return err
		},
	}
}

// timeLayout accepts a Go layout. It refuses text in which Go finds no part of a time, such as "%H:%M:%S".
func timeLayout() accessor {
	const expected = "a Go layout, which shows how the log would write 2006-01-02 15:04:05.000"
	at := func(s *Settings) *string { return &s.Log.TimeFormat }
	return field(at, expected, func(layout string) string { return layout }, func(layout string) (string, bool) {
		return layout, layout == "" || time.Unix(0, 0).UTC().Format(layout) != layout
	}).withSchemas(JSONSchema{Type: JSONString})
}

// logScale accepts a number, or auto.
func logScale() accessor {
	const auto = "auto"
	a := number(func(s *Settings) *float64 { return &s.Log.Scale }, 1e-9, 1e9).withSchemas(JSONSchema{Enum: []string{auto}})
	setNumber := a.set
	a.get = func(s *Settings) string {
		if s.Log.Scale == ScaleAuto {
			return auto
		}
		return strconv.FormatFloat(s.Log.Scale, 'f', -1, 64)
	}
	a.set = func(s *Settings, text string) error {
		if strings.EqualFold(strings.TrimSpace(text), auto) {
			s.Log.Scale = ScaleAuto
			return nil
		}
		return setNumber(s, text)
	}
	return a
}
