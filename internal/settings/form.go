package settings

// Form is one way to write a setting's value, in the terms of JSON Schema.
type Form struct {
	Type    Type     `json:"type,omitempty"`
	Words   []string `json:"enum,omitempty"`
	Minimum *float64 `json:"minimum,omitempty"`
	Maximum *float64 `json:"maximum,omitempty"`
	Items   *Form    `json:"items,omitempty"`
	Values  *Form    `json:"additionalProperties,omitempty"`
}

// Type is one of JSON Schema's.
type Type string

const (
	aString  Type = "string"
	aBoolean Type = "boolean"
	aNumber  Type = "number"
	aWhole   Type = "integer"
	aList    Type = "array"
	aMapping Type = "object"
)

func ranging(t Type, least, most float64) Form { return Form{Type: t, Minimum: &least, Maximum: &most} }

// Forms returns the ways to write the setting's value.
func (setting Setting) Forms() []Form { return setting.forms }
