package settings

// JSONSchema is the part of JSON Schema that is needed to describe a value.
type JSONSchema struct {
	Ref         string       `json:"$ref,omitempty"`
	Description string       `json:"description,omitempty"`
	Type        JSONType     `json:"type,omitempty"`
	Enum        []string     `json:"enum,omitempty"`
	Minimum     *float64     `json:"minimum,omitempty"`
	Maximum     *float64     `json:"maximum,omitempty"`
	Items       *JSONSchema  `json:"items,omitempty"`
	Values      *JSONSchema  `json:"additionalProperties,omitempty"`
	AnyOf       []JSONSchema `json:"anyOf,omitempty"`
}

// JSONType is the name of a type in JSON Schema.
type JSONType string

// The types.
const (
	JSONString  JSONType = "string"
	JSONBoolean JSONType = "boolean"
	JSONNumber  JSONType = "number"
	JSONInteger JSONType = "integer"
	JSONArray   JSONType = "array"
	JSONObject  JSONType = "object"
)

// JSONRange returns the schema of a number that has a minimum and a maximum.
func JSONRange(t JSONType, minimum, maximum float64) JSONSchema {
	return JSONSchema{Type: t, Minimum: &minimum, Maximum: &maximum}
}

// JSONSchema returns the setting's help, its default, and every way to write its value.
func (setting Setting) JSONSchema() JSONSchema {
	help := setting.Help
	if value := setting.Get(Default()); value != "" {
		help += " (default: " + value + ")"
	}
	return JSONSchema{Description: help, AnyOf: setting.schemas}
}
