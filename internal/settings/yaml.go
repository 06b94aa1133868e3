package settings

import (
	"io"
	"maps"
	"slices"
	"strings"

	"aoiviz/internal/textio"
	"aoiviz/internal/yamledit"
	"aoiviz/internal/yamlx"
)

// ReadConfig reads a YAML file that holds only settings.
func ReadConfig(file string, r io.Reader) ([]Assignment, error) {
	text, err := textio.NewText(r)
	if err != nil {
		return nil, textio.Place{File: file}.Errorf("%w", err)
	}
	defer text.Close()
	root, err := yamlx.Parse(file, text)
	if err != nil {
		return nil, err
	}
	var assignments []Assignment
	Read(root, &assignments, nil)
	return assignments, root.Err()
}

// Read reads the top level of a YAML file. It appends its settings to assignments,
// and passes every other key to otherFields.
func Read(root yamlx.Value, assignments *[]Assignment, otherFields yamlx.Fields) {
	// The version is checked first, because a newer file may have keys that are unknown here.
	for key, v := range root.Entries() {
		if key.Text() == versionKey && !v.IsNull() && v.Int(1, MaxTicks) > Version {
			v.Fail("%s is newer than this aoiviz, which reads up to %d; upgrade it", v.Text(), Version)
		}
	}
	all := yamlFields(assignments)
	maps.Copy(all, otherFields)
	root.Read(all)
}

// IsKey reports whether name is a setting, a section of settings, or the version.
func IsKey(name string) bool { return yamlFields(nil)[name] != nil }

// Version is the newest version of the scenario and config formats.
const Version = 1

const versionKey = "version"

// yamlFields accepts each setting in its section, or under its dotted key.
func yamlFields(assignments *[]Assignment) yamlx.Fields {
	ignore := func(yamlx.Value) {}
	top := yamlx.Fields{versionKey: ignore, "$schema": ignore}
	sections := map[string]yamlx.Fields{}
	for _, key := range keysAndAliases() {
		flatten := Flatten
		if s, _ := Lookup(key); s.fromYAML != nil {
			flatten = s.fromYAML
		}
		read := func(v yamlx.Value) {
			*assignments = append(*assignments, Assignment{Key: key, Value: flatten(v), from: v.Place()})
		}
		top[string(key)] = read
		if section, name, ok := strings.Cut(string(key), "."); ok {
			if sections[section] == nil {
				sections[section] = yamlx.Fields{}
				top[section] = func(v yamlx.Value) { v.Read(sections[section]) }
			}
			sections[section][name] = read
		}
	}
	return top
}

// Flatten converts a YAML value to the one-line form that --set accepts.
func Flatten(v yamlx.Value) string {
	var parts []string
	switch {
	case v.IsList():
		for _, item := range v.List() {
			parts = append(parts, item.Text())
		}
	case v.IsMap():
		for key, value := range v.Entries() {
			parts = append(parts, key.Text()+"="+value.Text())
		}
	default:
		return v.Text()
	}
	return strings.Join(parts, ",")
}

// YAML writes the settings that differ from their defaults, and the settings in
// always, with one line for each section.
func (s Settings) YAML(always ...Key) string {
	var lines []string
	section := ""
	for _, setting := range table {
		value := setting.Get(s)
		if value == setting.Get(Default()) && !slices.Contains(always, setting.Key) {
			continue
		}
		value = setting.YAML(s)
		switch head, name, dotted := strings.Cut(string(setting.Key), "."); {
		case !dotted:
			lines = append(lines, head+": "+value+"\n")
		case head == section:
			lines[len(lines)-1] = strings.TrimSuffix(lines[len(lines)-1], "}\n") + ", " + name + ": " + value + "}\n"
		default:
			lines, section = append(lines, head+": {"+name+": "+value+"}\n"), head
		}
	}
	return strings.Join(lines, "")
}

// YAML returns the setting's value in s, as it is written in a YAML file.
func (setting Setting) YAML(s Settings) string {
	value := setting.Get(s)
	switch setting.Key {
	case LogPatterns, LogEvents:
		return value
	case LogTimeFormat, LogSees, LogHides, LogRanges, LogSeenWithin, LogRangeColumn, LogColumns, LevelFile:
		return yamledit.Quote(value)
	case Schema:
		var fields []string
		for _, f := range s.Engine.Interest.Fields {
			fields = append(fields, yamledit.Quote(f.Name)+": "+f.Audience.String())
		}
		return "{" + strings.Join(fields, ", ") + "}"
	case Optional:
		var names []string
		for _, name := range s.optional {
			names = append(names, yamledit.Quote(name))
		}
		return "[" + strings.Join(names, ", ") + "]"
	case LevelSolid:
		return yamledit.QuoteList(s.Level.Solid)
	case LogCell, LogOrigin, Faults, Cheats:
		value = "[" + strings.TrimSuffix(value, "none") + "]"
	default:
	}
	return strings.ReplaceAll(value, ",", ", ")
}
