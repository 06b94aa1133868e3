package settings

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/replays/internal/input"
)

// items splits a list as --set or a person writes it.
func items(text string) []string {
	list := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("[]{},", c) })
	for i := range list {
		list[i] = strings.TrimSpace(list[i])
	}
	return slices.DeleteFunc(list, func(item string) bool { return item == "" || item == "none" })
}

// Switch is one of a few things that can be on, numbered from 0.
type Switch interface {
	~uint8
	fmt.Stringer
}

// FormatSwitches writes a value for a setting such as Faults.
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

// ParseSwitches reads what FormatSwitches writes.
func ParseSwitches[T Switch](noun, text string, on []bool) error {
	var names []string
	for i := range on {
		names = append(names, T(i).String())
	}
	clear(on)
	for _, name := range items(text) {
		i := slices.Index(names, strings.ToLower(name))
		if i < 0 {
			return fmt.Errorf("there is no %s %s; %s", noun, input.Quote(name), input.Suggest(name, names))
		}
		on[i] = true
	}
	return nil
}

func switches[T Switch](noun string, at func(*Settings) []bool) access {
	return access{
		get: func(s *Settings) string { return FormatSwitches[T](at(s)) },
		set: func(s *Settings, text string) error { return ParseSwitches[T](noun, text, at(s)) },
	}
}

func schema() access {
	return access{
		get: func(s *Settings) string {
			var fields []string
			for _, f := range s.Engine.Interest.Fields {
				fields = append(fields, f.Name+"="+f.Audience.String())
			}
			return strings.Join(fields, ",")
		},
		set: func(s *Settings, text string) error {
			s.Engine.Interest.Fields = nil
			for _, item := range items(text) {
				name, audience, _ := strings.Cut(strings.Replace(item, ":", "=", 1), "=")
				if err := setField(s, strings.TrimSpace(name), audience); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
			}
			return nil
		},
	}
}

// setField adds one field, or changes its audience.
func setField(s *Settings, name, audience string) error {
	fields := slices.Clone(s.Engine.Interest.Fields)
	i := fields.Index(name)
	if i < 0 {
		i, fields = len(fields), append(fields, world.Field{Name: name})
	}
	if len(fields) > world.MaxFields {
		return fmt.Errorf("past the limit of %d fields", world.MaxFields)
	}
	s.Engine.Interest.Fields = fields
	return choice(func(*Settings) *world.Audience { return &fields[i].Audience }, world.Audiences()).set(s, audience)
}
