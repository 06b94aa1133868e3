package settings

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/replays/internal/input"
)

// items splits a list as --set or a person writes it.
func items(text string) []string {
	list := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("[]{},", c) })
	for i := range list {
		list[i] = strings.TrimSpace(list[i])
	}
	return slices.DeleteFunc(list, func(item string) bool { return item == "" || item == "none" })
}

// FormatFaults writes a value for the Faults setting.
func FormatFaults(faults engine.Faults) string {
	var on []string
	for f, is := range faults {
		if is {
			on = append(on, engine.Fault(f).String())
		}
	}
	if on == nil {
		return "none"
	}
	return strings.Join(on, ",")
}

func faults() access {
	var names []string
	for f := range len(engine.Faults{}) {
		names = append(names, engine.Fault(f).String())
	}
	return access{
		get: func(s *Settings) string { return FormatFaults(s.Engine.Faults) },
		set: func(s *Settings, text string) error {
			s.Engine.Faults = engine.Faults{}
			for _, name := range items(text) {
				f := slices.Index(names, strings.ToLower(name))
				if f < 0 {
					return fmt.Errorf("there is no fault %s; %s", input.Quote(name), input.Suggest(name, names))
				}
				s.Engine.Faults[f] = true
			}
			return nil
		},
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
