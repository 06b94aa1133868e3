package props

import (
	"reflect"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
)

// zeroFields returns the fields under v that still have their zero value.
func zeroFields(path string, v reflect.Value) (paths []string) {
	if v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[geom.Shape]() {
		for field, value := range v.Fields() {
			paths = append(paths, zeroFields(path+"."+field.Name, value)...)
		}
	} else if v.IsZero() {
		paths = append(paths, path)
	}
	return paths
}

func TestEveryFieldOfTraitsHasARow(t *testing.T) {
	var traits engine.Traits
	for _, p := range All() {
		if _, given := p.Get(&traits); given {
			t.Errorf("%s shares its field with an earlier row", p.Key)
		}
		v := Value{Bool: true, Int: 7, Text: "x", List: []string{"x"}, Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: 1}}
		if p.Kind == Enum {
			v.Text, v.List = p.Choices[len(p.Choices)-1], p.Choices
		}
		p.Set(&traits, v)
		if _, given := p.Get(&traits); !given {
			t.Errorf("%s still has its default after Set", p.Key)
		}
		if found, _ := Lookup(p.Key); found.Help != p.Help || !strings.HasSuffix(p.Help, ".") {
			t.Errorf("%s needs a key of its own, and help in whole sentences", p.Key)
		}
	}
	for _, path := range zeroFields("Traits", reflect.ValueOf(traits)) {
		t.Errorf("no row of the table sets %s", path)
	}
}

func TestParse(t *testing.T) {
	for _, c := range []struct {
		key, text string
		want      Value
		err       string
	}{
		{"hidden", "yes", Value{Bool: true}, ""},
		{"hidden", "maybe", Value{}, "expected true or false"},
		{"team", "007", Value{Text: "007"}, ""},
		{"enter", "12.345", Value{Int: 1235}, ""},
		{"enter", "default", Value{}, ""},
		{"enter", "0", Value{}, "at least 0.01 m"},
		{"enter", "1e9", Value{}, "past the coordinate limit"},
		{"enter", "NaN", Value{}, "a finite number"},
		{"priority", "-3", Value{Int: -3}, ""},
		{"priority", "default", Value{}, "a finite number"},
		{"importance", "1.5", Value{}, "a whole number from 1 to 1000000"},
		{"worker", "64", Value{}, "a whole number from 0 to 63"},
		{"cheats", "No-Pawns, no-world", Value{List: []string{"no-pawns", "no-world"}}, ""},
		{"cheats", "none", Value{List: []string{}}, ""},
		{"cheats", "no-gravty", Value{}, "no-gravity"},
		{"shape", "cube", Value{}, "expected a shape"},
	} {
		p, _ := Lookup(c.key)
		got, err := p.Parse(c.text)
		if c.err == "" && (err != nil || !reflect.DeepEqual(got, c.want)) || c.err != "" && (err == nil || !strings.Contains(err.Error(), c.err)) {
			t.Errorf("%s: %s gave %+v, %v", c.key, c.text, got, err)
		}
	}
}

func TestLogColumnsFitTheirArray(t *testing.T) {
	if n := len(LogColumns()); n == 0 || n > MaxLogColumns {
		t.Errorf("%d properties are log columns, and MaxLogColumns is %d", n, MaxLogColumns)
	}
}
