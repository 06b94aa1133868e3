// Package schema describes scenarios as a JSON Schema, so that editors can complete
// them. The scene is in scene.json, and the settings come from their table.
package schema

import (
	_ "embed" // for scene.json
	"encoding/json"
	"fmt"
	"strings"

	"aoiviz/internal/settings"
)

//go:embed scene.json
var scene []byte

type object struct {
	Schema      string                     `json:"$schema,omitempty"`
	Title       string                     `json:"title,omitempty"`
	Type        string                     `json:"type"`
	Open        bool                       `json:"additionalProperties"`
	Properties  map[string]json.RawMessage `json:"properties"`
	Definitions json.RawMessage            `json:"definitions,omitempty"`
}

type setting struct {
	Description string          `json:"description"`
	AnyOf       []settings.Form `json:"anyOf"`
}

// Text returns the schema.
func Text() (string, error) {
	var top object
	if err := json.Unmarshal(scene, &top); err != nil {
		return "", err
	}
	top.Properties["version"] = fmt.Appendf(nil, `{"type": "integer", "minimum": 1, "maximum": %d}`, settings.Version)
	sections, defaults := map[string]object{}, settings.Default()
	for _, s := range settings.All() {
		help := s.Help
		if usual := s.Get(defaults); usual != "" {
			help += " (default: " + usual + ")"
		}
		top.Properties[string(s.Key)] = encode(setting{help, s.Forms()})
		if section, name, dotted := strings.Cut(string(s.Key), "."); dotted {
			if sections[section].Properties == nil {
				sections[section] = object{Type: "object", Properties: map[string]json.RawMessage{}}
			}
			sections[section].Properties[name] = fmt.Appendf(nil, `{"$ref": "#/properties/%s"}`, s.Key)
			top.Properties[section] = encode(sections[section])
		}
	}
	text, err := json.MarshalIndent(top, "", "  ")
	return string(text) + "\n", err
}

func encode[T object | setting](part T) json.RawMessage {
	text, _ := json.Marshal(part) // both are plain data
	return text
}
