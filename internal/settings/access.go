package settings

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/internal/textio"
)

// access converts one field of Settings to and from text.
type access struct {
	get     func(*Settings) string
	set     func(*Settings, string) error
	choices []string
	forms   []Form
}

func (a access) written(forms ...Form) access {
	a.forms = append(slices.Clip(a.forms), forms...)
	return a
}

// field builds an access from a parser that reports whether it could.
func field[T any](at func(*Settings) *T, expected string, format func(T) string, parse func(string) (T, bool)) access {
	return access{
		get: func(s *Settings) string { return format(*at(s)) },
		set: func(s *Settings, text string) error {
			value, ok := parse(strings.TrimSpace(text))
			if !ok {
				return fmt.Errorf("expected %s, found %s", expected, textio.Quote(text))
			}
			*at(s) = value
			return nil
		},
	}
}

// word is a name for a number that is outside a setting's range.
type word struct {
	name  string
	value int
}

func whole[T int | int32](at func(*Settings) *T, least, most int, words ...word) access {
	expected := []string{fmt.Sprintf("a whole number from %d to the limit of %d", least, most)}
	forms := []Form{ranging(aWhole, float64(least), float64(most))}
	for _, w := range words {
		expected, forms = append(expected, w.name), append(forms, Form{Words: []string{w.name}})
	}
	format := func(n T) string {
		if i := slices.IndexFunc(words, func(w word) bool { return T(w.value) == n }); i >= 0 {
			return words[i].name
		}
		return strconv.Itoa(int(n))
	}
	return field(at, textio.Or(expected), format, func(text string) (T, bool) {
		if i := slices.IndexFunc(words, func(w word) bool { return strings.EqualFold(w.name, text) }); i >= 0 {
			return T(words[i].value), true
		}
		n, err := strconv.ParseFloat(text, 64)
		return T(n), err == nil && n == math.Trunc(n) && float64(least) <= n && n <= float64(most)
	}).written(forms...)
}

func number(at func(*Settings) *float64, least, most float64) access {
	format := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	return field(at, fmt.Sprintf("a number from %s to %s", format(least), format(most)), format, func(text string) (float64, bool) {
		n, err := strconv.ParseFloat(text, 64)
		return n, err == nil && least <= n && n <= most
	}).written(ranging(aNumber, least, most))
}

func metres(at func(*Settings) *int32, leastCm int32) access {
	expected := fmt.Sprintf("metres, from %s to the limit of 10,000 km", geom.FormatMetres(leastCm))
	return field(at, expected, geom.FormatMetres, func(text string) (int32, bool) {
		n, err := strconv.ParseFloat(text, 64)
		cm, ok := geom.Cm(n)
		return cm, err == nil && ok && cm >= leastCm
	}).written(ranging(aNumber, float64(leastCm)/100, geom.LimitCm/100))
}

func boolean(at func(*Settings) *bool) access {
	return field(at, "true or false", strconv.FormatBool, textio.Bool).written(Form{Type: aBoolean})
}

func text(at func(*Settings) *string) access {
	return field(at, "text", func(s string) string { return s }, func(s string) (string, bool) { return s, true }).written(Form{Type: aString})
}

func choice[T fmt.Stringer](at func(*Settings) *T, values []T) access {
	var names []string
	for _, v := range values {
		names = append(names, v.String())
	}
	// So that A-2, as the window writes it, is a2.
	bare := strings.NewReplacer("-", "", "_", "").Replace
	a := field(at, textio.Or(names), T.String, func(text string) (T, bool) {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(bare(name), bare(text)) })
		return values[max(i, 0)], i >= 0
	})
	a.choices = names
	return a.written(Form{Words: names})
}

func seed() access {
	format := func(n uint64) string { return strconv.FormatUint(n, 10) }
	return field(func(s *Settings) *uint64 { return &s.Engine.Seed }, "a whole number", format, func(text string) (uint64, bool) {
		if n, err := strconv.ParseInt(strings.TrimSuffix(text, ".0"), 10, 64); err == nil {
			return uint64(n), true
		}
		n, err := strconv.ParseUint(text, 10, 64)
		return n, err == nil
	}).written(Form{Type: aWhole})
}

// schedule takes a Schedule's name, or a list of workers.
func schedule() access {
	named := choice(func(s *Settings) *ranges.Schedule { return &s.Engine.Ranges.Schedule }, ranges.Schedules())
	get := func(s *Settings) string {
		if order := s.Engine.Ranges.Order; len(order) > 0 {
			return strings.ReplaceAll(fmt.Sprint(order), " ", ",")
		}
		return named.get(s)
	}
	set := func(s *Settings, text string) error {
		r := &s.Engine.Ranges
		if r.Order = nil; named.set(s, text) == nil {
			return nil
		}
		r.Schedule = ranges.Lockstep
		for _, item := range strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("[], ", c) }) {
			worker, err := strconv.Atoi(item)
			if err != nil || worker < 0 {
				return fmt.Errorf("expected %s or a list of workers, found %s", strings.Join(named.choices, ", "), textio.Quote(item))
			}
			r.Order = append(r.Order, worker)
		}
		return nil
	}
	return access{get: get, set: set, choices: named.choices, forms: named.forms}.written(Form{Type: aList, Items: &Form{Type: aWhole}})
}
