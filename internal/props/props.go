// Package props declares each property of an entity once, as a row of a table.
//
// The scenario reader and writer, the JSON Schema, the recording format and the
// properties panel all work from that table. They switch on a property's [Kind]
// and never on its key, so a new property of an existing kind is one new row.
package props

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
)

// Property is one key of an entity, such as team or enter.
type Property struct {
	Key  string // in scenarios and in recordings, so it must never change
	Help string // whole sentences, for tooltips and for editors that read the JSON Schema
	Kind Kind
	List bool // the value is a list of names; only for ID, Enum and Area

	Min, Max int      // the range of an Integer or a Length
	Choices  []string // the names that an Enum accepts

	NotInCrowds bool // a crowd does not accept the key
	SolverOnly  bool // only the solver uses it, so recordings leave it out

	// YieldsToField means that the key sets a replicated field, in a scenario that declares a
	// field of the same name. Such scenarios are older than the property, and keep their meaning.
	YieldsToField bool

	// LogName, if set, is the role of the log column that gives the property. A column
	// for a Shape has the radius of a sphere. LogOrder sorts the roles in messages.
	LogName  string
	LogOrder int

	// Get returns the property's value, and reports false if that is the default.
	Get func(*engine.Traits) (Value, bool)
	// Set stores a value.
	Set func(*engine.Traits, Value)
}

// Kind is the type of a property's value, or of each item if the value is a list.
type Kind uint8

// The kinds.
const (
	Bool    Kind = iota // true or false
	Integer             // a whole number from Min to Max
	Length              // metres in text, and centimetres in a Value
	Text                // any text
	ID                  // the id of another entity; "" is no entity
	Enum                // one of Choices
	Area                // the name of a group or object of the level; a nil list means all of them
	Shape               // a capsule, cube or sphere, or none
)

// Value holds a property's value, in the one field that suits the property.
type Value struct {
	Bool  bool
	Int   int32    // Integer and Length
	Text  string   // Text, ID and Enum
	List  []string // any property whose List is true
	Shape geom.Shape
}

// All returns every property, in the order in which to show or write them.
func All() []Property { return slices.Clone(table) }

// MaxLogColumns is the most properties that may have a LogName. A log reader keeps
// an array of this size for each entity.
const MaxLogColumns = 17

// LogColumns returns the properties that a log's columns can give, sorted by LogOrder.
func LogColumns() []Property {
	columns := slices.DeleteFunc(All(), func(p Property) bool { return p.LogName == "" })
	slices.SortStableFunc(columns, func(a, b Property) int { return a.LogOrder - b.LogOrder })
	return columns
}

// Lookup returns the property that has a key.
func Lookup(key string) (Property, bool) {
	i := slices.IndexFunc(table, func(p Property) bool { return p.Key == key })
	if i < 0 {
		return Property{}, false
	}
	return table[i], true
}
