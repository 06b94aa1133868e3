package scenario

import (
	_ "embed" // for schema.json
	"encoding/json"
	"strings"

	"aoiviz/internal/props"
	"aoiviz/internal/settings"
)

// baseSchema is the hand-written part of the JSON Schema. Schema adds the settings
// and the entity properties from their tables.
//
//go:embed schema.json
var baseSchema []byte

type objectSchema struct {
	Schema               string                     `json:"$schema,omitempty"`
	Title                string                     `json:"title,omitempty"`
	Description          string                     `json:"description,omitempty"`
	Type                 settings.JSONType          `json:"type"`
	AdditionalProperties bool                       `json:"additionalProperties"`
	Properties           map[string]json.RawMessage `json:"properties"`
	Definitions          map[string]json.RawMessage `json:"definitions,omitempty"`
}

func newObjectSchema() *objectSchema {
	return &objectSchema{Type: settings.JSONObject, Properties: map[string]json.RawMessage{}}
}

// Schema returns the JSON Schema of scenario files, which editors use to complete and check them.
func Schema() (string, error) {
	var root objectSchema
	if err := json.Unmarshal(baseSchema, &root); err != nil {
		return "", err
	}
	root.addSettings()
	root.addEntityProperties()
	text, err := json.MarshalIndent(root, "", "  ")
	return string(text) + "\n", err
}

// addSettings adds each setting twice: under its dotted key, and in its section.
func (root *objectSchema) addSettings() {
	root.Properties["version"] = marshal(settings.JSONRange(settings.JSONInteger, 1, settings.Version))
	sections := map[string]*objectSchema{}
	for _, s := range settings.All() {
		for _, key := range s.Keys() {
			root.Properties[string(key)] = marshal(s.JSONSchema())
			if section, name, dotted := strings.Cut(string(key), "."); dotted {
				if sections[section] == nil {
					sections[section] = newObjectSchema()
				}
				sections[section].Properties[name] = marshal(settings.JSONSchema{Ref: "#/properties/" + string(key)})
				root.Properties[section] = marshal(sections[section])
			}
		}
	}
}

// addEntityProperties adds the two definitions that schema.json refers to but does not hold.
func (root *objectSchema) addEntityProperties() {
	traits, notInCrowds := newObjectSchema(), newObjectSchema()
	traits.AdditionalProperties, notInCrowds.AdditionalProperties = true, true
	traits.Description = "any other key sets the value of the field with that name"
	traits.Properties[valuesKey] = marshal(settings.JSONSchema{
		Description: "The values of its fields, by name.", Type: settings.JSONObject, Values: new(definition("text")),
	})
	for _, p := range props.All() {
		traits.Properties[p.Key] = marshal(propertySchema(p))
		if p.NotInCrowds {
			notInCrowds.Properties[p.Key] = json.RawMessage("false")
		}
	}
	root.Definitions["traits"], root.Definitions["notInCrowds"] = marshal(traits), marshal(notInCrowds)
}

func propertySchema(p props.Property) settings.JSONSchema {
	var item settings.JSONSchema
	switch p.Kind {
	case props.Bool:
		item.Type = settings.JSONBoolean
	case props.Integer:
		item = settings.JSONRange(settings.JSONInteger, float64(p.Min), float64(p.Max))
	case props.Length:
		item = settings.JSONRange(settings.JSONNumber, float64(p.Min)/100, float64(p.Max)/100)
	case props.Text, props.ID, props.Area:
		item = definition("text")
	case props.Enum:
		item.Enum = p.Choices
	case props.Shape:
		item = definition("shape")
	}
	forms := []settings.JSONSchema{item}
	if p.List {
		forms = append(forms, settings.JSONSchema{Type: settings.JSONArray, Items: &item})
	}
	if p.List && p.Kind == props.Enum {
		forms = append(forms, settings.JSONSchema{Enum: []string{"none"}})
	}
	if p.AcceptsDefaultWord() {
		forms = append(forms, settings.JSONSchema{Enum: []string{props.DefaultWord}})
	}
	if len(forms) > 1 {
		return settings.JSONSchema{Description: p.Help, AnyOf: forms}
	}
	item.Description = p.Help
	return item
}

func definition(name string) settings.JSONSchema {
	return settings.JSONSchema{Ref: "#/definitions/" + name}
}

func marshal[T *objectSchema | settings.JSONSchema](schema T) json.RawMessage {
	text, _ := json.Marshal(schema) // plain data cannot fail
	return text
}
