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
	"aoiviz/internal/yamlx"
)

// accessor converts one field of Settings to and from text.
type accessor struct {
	get func(*Settings) string
	set func(*Settings, string) error
	// fromYAML, if set, replaces [Flatten] for a value that has a structure. It returns YAML in flow style.
	fromYAML func(yamlx.Value) string
	choices  []string
	schemas  []JSONSchema
}

func (a accessor) withSchemas(schemas ...JSONSchema) accessor {
	a.schemas = append(slices.Clip(a.schemas), schemas...)
	return a
}

// field builds an accessor for the field that at points to. If parse reports false,
// the error says that expected was expected.
func field[T any](at func(*Settings) *T, expected string, format func(T) string, parse func(string) (T, bool)) accessor {
	return accessor{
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

// keyword is a name, such as auto, for a special number outside a setting's range.
type keyword struct {
	name  string
	value int
}

func integer[T int | int32](at func(*Settings) *T, minimum, maximum int, keywords ...keyword) accessor {
	expected := []string{fmt.Sprintf("a whole number from %d to the limit of %d", minimum, maximum)}
	schemas := []JSONSchema{JSONRange(JSONInteger, float64(minimum), float64(maximum))}
	for _, w := range keywords {
		expected, schemas = append(expected, w.name), append(schemas, JSONSchema{Enum: []string{w.name}})
	}
	format := func(n T) string {
		if i := slices.IndexFunc(keywords, func(w keyword) bool { return T(w.value) == n }); i >= 0 {
			return keywords[i].name
		}
		return strconv.Itoa(int(n))
	}
	return field(at, textio.Or(expected), format, func(text string) (T, bool) {
		if i := slices.IndexFunc(keywords, func(w keyword) bool { return strings.EqualFold(w.name, text) }); i >= 0 {
			return T(keywords[i].value), true
		}
		n, err := strconv.ParseFloat(textio.Decimal(text), 64)
		return T(n), err == nil && n == math.Trunc(n) && float64(minimum) <= n && n <= float64(maximum)
	}).withSchemas(schemas...)
}

func number(at func(*Settings) *float64, minimum, maximum float64) accessor {
	format := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	return field(at, fmt.Sprintf("a number from %s to %s", format(minimum), format(maximum)), format, func(text string) (float64, bool) {
		n, err := strconv.ParseFloat(textio.Decimal(text), 64)
		return n, err == nil && minimum <= n && n <= maximum
	}).withSchemas(JSONRange(JSONNumber, minimum, maximum))
}

func metres(at func(*Settings) *int32, minCm int32) accessor {
	expected := fmt.Sprintf("metres, from %s to the limit of 10,000 km", geom.FormatMetres(minCm))
	return field(at, expected, geom.FormatMetres, func(text string) (int32, bool) {
		n, err := strconv.ParseFloat(textio.Decimal(text), 64)
		cm, ok := geom.Cm(n)
		return cm, err == nil && ok && cm >= minCm
	}).withSchemas(JSONRange(JSONNumber, float64(minCm)/100, geom.LimitCm/100))
}

func boolean(at func(*Settings) *bool) accessor {
	return field(at, "true or false", strconv.FormatBool, textio.Bool).withSchemas(JSONSchema{Type: JSONBoolean})
}

func text(at func(*Settings) *string) accessor {
	return field(at, "text", func(s string) string { return s }, func(s string) (string, bool) { return s, true }).withSchemas(JSONSchema{Type: JSONString})
}

func choice[T fmt.Stringer](at func(*Settings) *T, values []T) accessor {
	var names []string
	for _, v := range values {
		names = append(names, v.String())
	}
	// Hyphens and underscores are ignored, so that "A-2", as the window shows it, means a2.
	normalize := strings.NewReplacer("-", "", "_", "").Replace
	a := field(at, textio.Or(names), T.String, func(text string) (T, bool) {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(normalize(name), normalize(text)) })
		return values[max(i, 0)], i >= 0
	})
	a.choices = names
	return a.withSchemas(JSONSchema{Enum: names})
}

func seed() accessor {
	format := func(n uint64) string { return strconv.FormatUint(n, 10) }
	return field(func(s *Settings) *uint64 { return &s.Engine.Seed }, "a whole number", format, func(text string) (uint64, bool) {
		if n, err := strconv.ParseInt(strings.TrimSuffix(text, ".0"), 10, 64); err == nil {
			return uint64(n), true
		}
		n, err := strconv.ParseUint(textio.Decimal(text), 10, 64)
		return n, err == nil
	}).withSchemas(JSONSchema{Type: JSONInteger})
}

// schedule accepts a Schedule's name, or a list of workers.
func schedule() accessor {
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
			worker, err := strconv.Atoi(textio.Decimal(item))
			if err != nil || worker < 0 {
				return fmt.Errorf("expected %s or a list of workers, found %s", strings.Join(named.choices, ", "), textio.Quote(item))
			}
			r.Order = append(r.Order, worker)
		}
		return nil
	}
	return accessor{get: get, set: set, choices: named.choices, schemas: named.schemas}.withSchemas(JSONSchema{Type: JSONArray, Items: &JSONSchema{Type: JSONInteger}})
}
