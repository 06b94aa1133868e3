package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/props"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/internal/yamlx"
	"aoiviz/replays/internal/obj"
)

const (
	valuesKey = "values"
	allAreas  = "all"
)

// fieldValue is the value of one replicated field, such as hp.
type fieldValue struct{ field, text string }

// propertyFields returns readers for the keys that entities, crowds and set steps
// share: the properties, and the replicated fields. A field that has the name of
// a property can be given only under the key "values", unless the property yields to it.
func (p *parser) propertyFields(t *engine.Traits, values *[]fieldValue) yamlx.Fields {
	replicated := yamlx.Fields{}
	for _, f := range p.schema {
		if f.Name != world.PositionField {
			replicated[f.Name] = func(v yamlx.Value) { *values = append(*values, fieldValue{f.Name, v.Text()}) }
		}
	}
	fields := maps.Clone(replicated)
	fields[valuesKey] = func(v yamlx.Value) { v.Read(replicated) }
	for i := range p.properties {
		property := &p.properties[i]
		if property.YieldsToField && replicated[property.Key] != nil {
			continue
		}
		fields[property.Key] = func(v yamlx.Value) { property.Set(t, p.readProperty(property, v)) }
	}
	return fields
}

func (p *parser) readProperty(property *props.Property, v yamlx.Value) props.Value {
	switch {
	case property.Kind == props.Shape:
		return props.Value{Shape: shape(v)}
	case property.Kind == props.Area:
		return props.Value{List: p.areas(v)}
	case property.Kind == props.ID && property.List:
		var ids []string
		for _, item := range v.OneOrMany() {
			if id := p.reference(item); id != "" {
				ids = append(ids, id)
			}
		}
		return props.Value{List: ids}
	case property.Kind == props.ID:
		return props.Value{Text: p.reference(v)}
	}
	text := settings.Flatten(v)
	if !property.List {
		text = v.Text()
	}
	value, err := property.Parse(text)
	if err != nil {
		v.Fail("%v", err)
	}
	return value
}

// reference reads the id of an entity that may spawn later in the file, or "".
func (p *parser) reference(v yamlx.Value) string {
	id := p.spelling(v.Text())
	if p.namesOthers = true; id != "" && !p.known(id) {
		p.references = append(p.references, v)
	}
	return id
}

// areas reads one or more names of the level's groups and objects. It returns nil for "all".
func (p *parser) areas(v yamlx.Value) []string {
	known := map[string]bool{}
	if p.level != nil {
		for _, name := range slices.Concat(p.level.Areas...) {
			known[name] = true
		}
	}
	if !v.IsList() && v.Text() == allAreas && !known[allAreas] {
		return nil
	}
	names := []string{}
	for _, item := range v.OneOrMany() {
		names = append(names, item.Text())
		// Floor in the default group has no name, so every pawn may walk on it. Older scenarios list it.
		if p.level != nil && item.Text() != obj.DefaultGroup {
			knownName(item, "group or object of the level", known)
		}
	}
	return names
}

func setValues(id string, values []fieldValue) (commands []engine.Command) {
	for _, v := range values {
		commands = append(commands, engine.SetValue(id, v.field, v.text))
	}
	return commands
}

// formatProperty is the inverse of readProperty.
func formatProperty(p props.Property, v props.Value) string {
	switch {
	case p.Kind == props.Area && v.List == nil:
		return allAreas
	case p.List:
		return yamledit.QuoteList(v.List)
	case p.AcceptsDefaultWord() && v.Int == 0:
		return props.DefaultWord
	}
	switch p.Kind {
	case props.Bool:
		return strconv.FormatBool(v.Bool)
	case props.Integer:
		return fmt.Sprint(v.Int)
	case props.Length:
		return geom.FormatMetres(v.Int)
	case props.Shape:
		return formatShape(v.Shape)
	default:
		return yamledit.Quote(v.Text)
	}
}
