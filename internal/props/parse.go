package props

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/textio"
)

// DefaultWord is how text gives a number its default back, when 0 is outside its range.
const DefaultWord = "default"

// AcceptsDefaultWord reports whether the property's value may be [DefaultWord].
func (p Property) AcceptsDefaultWord() bool { return p.Min > 0 }

// Parse reads a value from one line of text, and checks its range. Commas separate
// the items of a list. A Shape has several parts, so it cannot be read this way.
func (p Property) Parse(text string) (Value, error) {
	switch {
	case p.List:
		return p.parseList(text)
	case p.AcceptsDefaultWord() && text == DefaultWord, p.Kind == Enum && text == "":
		return Value{}, nil
	}
	switch p.Kind {
	case Bool:
		b, ok := textio.Bool(text)
		return Value{Bool: b}, expect(ok, "true or false", text)
	case Integer, Length:
		return p.parseNumber(text)
	case Enum:
		name, err := p.choice(text)
		return Value{Text: name}, err
	case Text, ID, Area:
		return Value{Text: text}, nil
	default:
		return Value{}, expect(false, "a shape, such as {kind: sphere, radius: 1}", text)
	}
}

func (p Property) parseNumber(text string) (Value, error) {
	n, err := strconv.ParseFloat(textio.Decimal(strings.TrimSpace(text)), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return Value{}, expect(false, "a finite number", text)
	}
	if p.Kind == Integer {
		ok := n == math.Trunc(n) && float64(p.Min) <= n && n <= float64(p.Max)
		return Value{Int: int32(n)}, expect(ok, fmt.Sprintf("a whole number from %d to %d", p.Min, p.Max), text)
	}
	cm, ok := geom.Cm(n)
	if !ok {
		return Value{}, fmt.Errorf("%s is past the coordinate limit of ±10,000 km", text)
	}
	return Value{Int: cm}, expect(int(cm) >= p.Min, fmt.Sprintf("a length of at least %s m", geom.FormatMetres(int32(p.Min))), text)
}

func (p Property) parseList(text string) (Value, error) {
	items := []string{}
	for item := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune("[]{},", c) }) {
		item = strings.TrimSpace(item)
		switch {
		case item == "", p.Kind == Enum && item == "none":
		case p.Kind == Enum:
			name, err := p.choice(item)
			if err != nil {
				return Value{}, err
			}
			items = append(items, name)
		default:
			items = append(items, item)
		}
	}
	return Value{List: items}, nil
}

func (p Property) choice(text string) (string, error) {
	if name := strings.ToLower(text); slices.Contains(p.Choices, name) {
		return name, nil
	}
	return "", fmt.Errorf("unknown value %s; %s", textio.Quote(text), textio.Suggest(text, p.Choices))
}

// expect returns an error that says what was expected, unless ok.
func expect(ok bool, expected, found string) error {
	if ok {
		return nil
	}
	return fmt.Errorf("expected %s, found %s", expected, textio.Quote(found))
}
