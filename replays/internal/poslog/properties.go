package poslog

import (
	"fmt"
	"math"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/props"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowformat"
)

// propertyValue is one property's value in one row. Unlike a [props.Value], it is
// comparable, so it can be interned.
type propertyValue struct {
	text   string // of a label, a list or an enum
	number int32  // an integer, a length in centimetres, or 1 for true
	given  bool
}

// traits has the value of each of the properties, as an index into logState.values.
// Index 0 means that the value is not given, so the entity keeps its previous value.
type traits [props.MaxLogColumns]int32

// merge replaces each value of t that update gives.
func (t *traits) merge(update *traits) {
	for i, value := range update[:len(role.Properties)] {
		if value != 0 {
			t[i] = value
		}
	}
}

// changedBy reports whether merge would change t.
func (t *traits) changedBy(update *traits) bool {
	for i, value := range update[:len(role.Properties)] {
		if value != 0 && value != t[i] {
			return true
		}
	}
	return false
}

// inherited returns the traits that an id keeps in its next generation. Servers often
// say only once that an id is a player, so that property stays until a row changes it.
func (t *traits) inherited() (kept traits) {
	kept[role.Player.PropertyIndex()] = t[role.Player.PropertyIndex()]
	return kept
}

// parseProperties parses a record's properties into p.rowValues.
func (p *rowParser) parseProperties(rec record) (err error) {
	for i, text := range rec[role.FirstProperty:] {
		if text == "" {
			p.rowValues[i] = propertyValue{}
			continue
		}
		r := role.FirstProperty + role.Role(i)
		if p.rowValues[i], err = p.parseProperty(rec, r); err != nil && !r.IsOptional() {
			return err
		} else if err != nil {
			p.rowValues[i] = propertyValue{}
			p.badValues.add(p.row.Line, err.Error())
		}
	}
	return nil
}

func (p *rowParser) parseProperty(rec record, r role.Role) (propertyValue, error) {
	property, text := &role.Properties[r.PropertyIndex()], rec[r]
	switch {
	case role.IsLabel(property) && len(text) > textio.MaxNameBytes:
		return propertyValue{}, fmt.Errorf("%v is %w", r, textio.ErrLongName)
	case role.IsLabel(property), text == rowformat.Blank:
		return propertyValue{text: text, given: true}, nil
	case r == role.Worker:
		// Servers write "worker-3" or "T3" as often as "3".
		n, ok := p.numbers.ParseInt(strings.TrimLeftFunc(text, func(c rune) bool { return c < '0' || c > '9' }))
		return propertyValue{number: int32(n % math.MaxInt32), given: true}, expect(ok, rec, r, "a number")
	case property.Kind == props.Bool:
		on, ok := role.ParseBool(r, text)
		if on {
			return propertyValue{number: 1, given: true}, nil
		}
		return propertyValue{given: true}, expect(ok, rec, r, "true or false")
	case property.Kind == props.Length, property.Kind == props.Shape:
		cm, err := p.length(rec, r)
		if err != nil {
			return propertyValue{}, err
		}
		return propertyValue{number: cm, given: true}, expect(cm >= 0, rec, r, "a length")
	}
	v, err := property.Parse(text)
	switch {
	case err != nil:
		return propertyValue{}, fmt.Errorf("%v: %w", r, err)
	case property.Kind == props.Integer:
		return propertyValue{number: v.Int, given: true}, nil
	}
	return propertyValue{text: text, given: true}, nil
}

// internTraits returns the index in p.traits of p.rowValues. Last is the index from the
// same entity's previous row. Most rows repeat their values, and so need no map lookup.
func (p *rowParser) internTraits(last int32) int32 {
	previous, same := &p.traits.values[last], 0
	for same < len(p.rowValues) && p.rowValues[same] == p.values.values[previous[same]] {
		same++
	}
	if same == len(p.rowValues) {
		return last
	}
	t := *previous
	for i := same; i < len(p.rowValues); i++ {
		if v := p.rowValues[i]; v != p.values.values[t[i]] {
			t[i] = p.values.intern(v)
		}
	}
	return p.traits.intern(t)
}

// toEngine overwrites out with t. In a log that has no player column, every entity is a player.
func (s *logState) toEngine(t *traits, out *engine.Traits) {
	*out = engine.Traits{Player: !s.has.Players}
	for i := range role.Properties {
		if t[i] != 0 {
			role.Properties[i].Set(out, s.values.values[t[i]].toProps(&role.Properties[i]))
		}
	}
}

func (v propertyValue) toProps(p *props.Property) props.Value {
	switch {
	case v.text == rowformat.Blank:
		return props.Value{}
	case p.List, p.Kind == props.Enum:
		parsed, _ := p.Parse(v.text) // parseProperty has accepted the text
		return parsed
	case p.Kind == props.Shape && v.number > 0:
		return props.Value{Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: v.number}}
	}
	return props.Value{Bool: v.number != 0, Int: v.number, Text: v.text}
}

func (v propertyValue) clone() propertyValue {
	v.text = strings.Clone(v.text)
	return v
}
