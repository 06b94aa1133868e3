package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
)

// splitList splits text such as "a,b" or "[a, b]". The word none is an empty list.
func splitList(text string) []string {
	list := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("[]{},", c) })
	for i := range list {
		list[i] = strings.TrimSpace(list[i])
	}
	return slices.DeleteFunc(list, func(item string) bool { return item == "" || item == "none" })
}

// Switch is an enumeration, numbered from 0, of options that are each on or off.
type Switch interface {
	~uint8
	fmt.Stringer
}

// FormatSwitches lists the switches that are on, as the value of a setting such as Faults.
func FormatSwitches[T Switch](on []bool) string {
	var names []string
	for i, is := range on {
		if is {
			names = append(names, T(i).String())
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ",")
}

// parseSwitches reads what FormatSwitches writes.
func parseSwitches[T Switch](noun, text string, on []bool) error {
	names := switchNames[T](len(on))
	clear(on)
	for _, name := range splitList(text) {
		i := slices.Index(names, strings.ToLower(name))
		if i < 0 {
			return fmt.Errorf("there is no %s %s; %s", noun, textio.Quote(name), textio.Suggest(name, names))
		}
		on[i] = true
	}
	return nil
}

func switchNames[T Switch](count int) (names []string) {
	for i := range count {
		names = append(names, T(i).String())
	}
	return names
}

func switches[T Switch](noun string, at func(*Settings) []bool) accessor {
	one := JSONSchema{Enum: switchNames[T](len(at(&Settings{})))}
	return accessor{
		schemas: []JSONSchema{{Type: JSONArray, Items: &one}, one, {Enum: []string{"none"}}},
		get:     func(s *Settings) string { return FormatSwitches[T](at(s)) },
		set:     func(s *Settings, text string) error { return parseSwitches[T](noun, text, at(s)) },
	}
}

func fieldList() accessor {
	return accessor{
		schemas: []JSONSchema{{Type: JSONObject, Values: &audience(nil).schemas[0]}},
		get: func(s *Settings) string {
			var fields []string
			for _, f := range s.Engine.Interest.Fields {
				fields = append(fields, f.Name+"="+f.Audience.String())
			}
			return strings.Join(fields, ",")
		},
		set: func(s *Settings, text string) error {
			s.Engine.Interest.Fields = nil
			for _, item := range splitList(text) {
				name, value, _ := strings.Cut(strings.Replace(item, ":", "=", 1), "=")
				if err := setField(s, strings.TrimSpace(name), value); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
			}
			return nil
		},
	}
}

// layerList splits only at commas, because the name of a layer may have brackets in it.
func layerList() accessor {
	name := JSONSchema{Type: JSONString}
	join := func(names []string) string { return strings.Join(names, ",") }
	return field(func(s *Settings) *[]string { return &s.Level.Solid }, "a list of names", join, func(text string) (names []string, ok bool) {
		if strings.HasPrefix(text, "[") && strings.Index(text, "]") == len(text)-1 {
			text = text[1 : len(text)-1]
		}
		for name := range strings.SplitSeq(text, ",") {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
		return names, true
	}).withSchemas(JSONSchema{Type: JSONArray, Items: &name}, name)
}

func optionalList() accessor {
	name := JSONSchema{Type: JSONString}
	return accessor{
		schemas: []JSONSchema{{Type: JSONArray, Items: &name}, name},
		get:     func(s *Settings) string { return cmp.Or(strings.Join(s.optional, ","), "none") },
		set: func(s *Settings, text string) error {
			s.optional = append([]string(nil), splitList(text)...)
			return nil
		},
	}
}

func (s *Settings) markOptionalFields() {
	fields := slices.Clone(s.Engine.Interest.Fields)
	for i := range fields {
		fields[i].Optional = slices.Contains(s.optional, fields[i].Name)
	}
	s.Engine.Interest.Fields = fields
}

// setField adds one field, or changes its audience.
func setField(s *Settings, name, value string) error {
	if name == "" || strings.ContainsAny(name, "[]{},:=") || name != textfmt.Sanitize(name) {
		return fmt.Errorf("a field cannot be called %s; use letters, digits, - and _", textio.Quote(name))
	}
	fields := slices.Clone(s.Engine.Interest.Fields)
	i := fields.Index(name)
	if i < 0 {
		i, fields = len(fields), append(fields, world.Field{Name: name})
	}
	if len(fields) > world.MaxFields {
		return fmt.Errorf("past the limit of %d fields", world.MaxFields)
	}
	s.Engine.Interest.Fields = fields
	return audience(&fields[i].Audience).set(s, value)
}

func audience(at *world.Audience) accessor {
	return choice(func(*Settings) *world.Audience { return at }, world.Audiences())
}
