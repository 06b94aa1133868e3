package recording

import (
	"encoding/json"
	"slices"

	"aoiviz/engine"
	"aoiviz/internal/props"
)

// recordedProperties leaves out those that only the solver uses, because a
// recording holds the solver's results and never runs the solver again.
var recordedProperties = slices.DeleteFunc(props.All(), func(p props.Property) bool { return p.SolverOnly })

// encodeTraits returns a JSON object that has a key for each property with a
// value other than zero, or nil if there is no such property.
func encodeTraits(t engine.Traits) json.RawMessage {
	var out []byte
	for i := range recordedProperties {
		p := &recordedProperties[i]
		if v, given := p.Get(&t); given && (p.Kind != props.Integer || v.Int != 0) {
			shape := newShape(v.Shape)
			text, _ := json.Marshal(jsonTarget(p, &v, &shape)) // plain data cannot fail
			out = append(append(out, `,"`+p.Key+`":`...), text...)
		}
	}
	if out == nil {
		return nil
	}
	out[0] = '{'
	return append(out, '}')
}

// jsonTarget returns a pointer to the part of a property's value that the file holds.
func jsonTarget(p *props.Property, v *props.Value, s *shape) any {
	switch {
	case p.List:
		return &v.List
	case p.Kind == props.Bool:
		return &v.Bool
	case p.Kind == props.Integer, p.Kind == props.Length:
		return &v.Int
	case p.Kind == props.Shape:
		return s
	default:
		return &v.Text
	}
}

// traits decodes what encodeTraits wrote, and ignores keys that it does not know.
// The members of a crowd have the same text, so results are cached.
func (c *validator) traits(text json.RawMessage) engine.Traits {
	if t, cached := c.decodedTraits[string(text)]; cached {
		return t
	}
	var entries map[string]json.RawMessage
	c.require(text == nil || json.Unmarshal(text, &entries) == nil, "properties")
	t := engine.Traits{Assigned: true} // no worker key means worker 0
	for i := range recordedProperties {
		if p := &recordedProperties[i]; entries[p.Key] != nil {
			p.Set(&t, c.property(p, entries[p.Key]))
		}
	}
	if c.decodedTraits == nil {
		c.decodedTraits = map[string]engine.Traits{}
	}
	c.decodedTraits[string(text)] = t
	return t
}

func (c *validator) property(p *props.Property, text json.RawMessage) (v props.Value) {
	var s shape
	c.require(json.Unmarshal(text, jsonTarget(p, &v, &s)) == nil, p.Key)
	switch p.Kind {
	case props.Integer: // Max does not apply, because a log's worker may be any number
		c.require(int(v.Int) >= min(p.Min, 0), p.Key)
	case props.Length:
		c.length(v.Int)
	case props.Shape:
		v.Shape = c.shape(s)
	case props.Enum:
		for _, name := range append(slices.Clip(v.List), v.Text) {
			c.require(name == "" || slices.Contains(p.Choices, name), p.Key)
		}
	default:
	}
	return v
}
