package world

import (
	"math/bits"
	"slices"
)

// Audience says which of the players that see an entity may know one of its fields.
type Audience uint8

// The audiences.
const (
	Nearby Audience = iota // every player that sees the entity
	Team                   // the players in the entity's team
	Party                  // the players in the entity's party
	Combat                 // the players that recently hit the entity or were hit by it
	Owner                  // the entity's own client, or its owner's
)

// Audiences lists every Audience.
func Audiences() []Audience { return []Audience{Nearby, Team, Party, Combat, Owner} }

func (a Audience) String() string {
	return [...]string{"nearby", "team", "party", "combat", "owner"}[a]
}

// Field is a value that every entity has, and that can be sent to clients.
type Field struct {
	Name     string
	Audience Audience
	Optional bool // a snapshot may leave it out when the budget is tight, and it follows later
}

// PositionField is the name of the Field whose value is the entity's position.
const PositionField = "position"

// MaxFields is the largest number of fields that a Schema may have.
const MaxFields = 32

// Schema lists the fields. It must not change after it is given to a stage.
type Schema []Field

// Index returns the index of the named field, or -1 if there is no such field.
func (s Schema) Index(name string) int {
	return slices.IndexFunc(s, func(f Field) bool { return f.Name == name })
}

// Names returns the names of a set's fields, in order.
func (s Schema) Names(set FieldSet) []string {
	names := []string{}
	for i := range set.Each {
		names = append(names, s[i].Name)
	}
	return names
}

// FieldSet has a bit for each index in a Schema.
type FieldSet uint32

// Has reports whether the set holds a field. It returns false for the index -1.
func (s FieldSet) Has(index int) bool { return index >= 0 && s>>index&1 != 0 }

// Each yields the indices in the set, in order.
func (s FieldSet) Each(yield func(int) bool) {
	for ; s != 0; s &= s - 1 {
		if !yield(bits.TrailingZeros32(uint32(s))) {
			return
		}
	}
}
