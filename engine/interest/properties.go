package interest

import (
	"reflect"

	"aoiviz/engine/world"
)

// declaredProperties says which shortcuts stay correct for an entity when a field of its
// world.Entity or world.Standing is not zero. The entity gets the flags of all such fields.
//
// A new field needs no row to be correct. Without a row it gets undeclaredProperty, which turns
// off every shortcut for the entities that use the field. Add a row to make those entities fast.
//
// The table has no part in noticing changes: Body.Revised marks an entity dirty, whichever field changed.
var declaredProperties = map[string]entityFlags{
	// No stage reads these.
	"Serial":           irrelevant,
	"Generation":       irrelevant,
	"Worker":           irrelevant,
	"Values":           irrelevant,
	"Importance":       irrelevant,
	"UpdateEveryTicks": irrelevant,

	// An ID is only compared with an Owner, and the entity with that Owner is flagged.
	"ID": irrelevant,

	// The shortcuts read these from Body.ExtentCm and Body.Boxy.
	"Shape":     irrelevant,
	"Footprint": irrelevant,

	// These can hide a subject or change its visible fields, but do not depend on position.
	"Instance": needsStages,
	"Team":     needsStages,
	"Party":    needsStages,
	"Owner":    needsStages,
	"Hidden":   needsStages,

	// The neighbor list is built with each observer's own radii.
	"EnterCm": ownRadii,
	"LeaveCm": ownRadii,

	// It matters only where something blocks sight, and there every pair needs the stages.
	"XRay": irrelevant,

	// changeTracker.pack gives these rules flags of their own.
	"SeenWithinCm": irrelevant,
	"Always":       irrelevant,
	"Parent":       irrelevant,
	"Cap":          irrelevant,
	"Eyes":         irrelevant,
}

// declaredSettings is like declaredProperties, for the fields of Config and of its Mistakes. Every
// entity gets the flags of the fields that are not zero, so a new field is also safe without a row.
var declaredSettings = map[string]entityFlags{
	"EnterCm": irrelevant, "LeaveCm": irrelevant, "EyeCm": irrelevant, "CombatTicks": irrelevant, "Fields": irrelevant, "Threads": irrelevant,

	// changeTracker.pack gives capOrViewpoints to the players that these apply to.
	"Cap": irrelevant, "Shared": irrelevant,

	// With these, appendBoundaryPairs also lists every pair in range.
	"Shape": needsStages, "VerticalCm": needsStages,

	// SkipExact has no row, because it makes a candidate visible at any distance.
	"Mistakes": irrelevant, "NoBand": irrelevant, "LazyRevoke": irrelevant, "CrossingCellCm": irrelevant,
}

// configFlags returns the flags that a Config gives to every entity.
func configFlags(c *Config) entityFlags {
	return nonZeroFlags(c, configProperties) | nonZeroFlags(&c.Mistakes, mistakeProperties)
}

const (
	irrelevant         entityFlags = 0
	undeclaredProperty             = needsStages | checkEveryTick
)

// property is a struct field that gives an entity some flags when the field is not zero.
type property struct {
	index int
	flags entityFlags
}

var (
	entityProperties   = propertiesOf[world.Entity](declaredProperties)
	standingProperties = propertiesOf[world.Standing](declaredProperties)
	configProperties   = propertiesOf[Config](declaredSettings)
	mistakeProperties  = propertiesOf[Mistakes](declaredSettings)
)

// propertiesOf lists the fields of T that are not irrelevant. It leaves out the embedded
// Standing, which has a list of its own.
func propertiesOf[T any](declared map[string]entityFlags) (properties []property) {
	for field := range reflect.TypeFor[T]().Fields() {
		flags, ok := declared[field.Name]
		if !ok {
			flags = undeclaredProperty
		}
		if flags != irrelevant && field.Name != "Standing" {
			properties = append(properties, property{field.Index[0], flags})
		}
	}
	return properties
}

// propertyFlags returns the flags of all the fields of e that are not zero. Follow calls it only
// for dirty entities, and most entities have the zero Standing, so reflection costs little.
func propertyFlags(e *world.Entity) entityFlags {
	flags := nonZeroFlags(e, entityProperties)
	if e.Standing != (world.Standing{}) {
		flags |= nonZeroFlags(&e.Standing, standingProperties)
	}
	return flags
}

func nonZeroFlags[T any](value *T, properties []property) (flags entityFlags) {
	for _, p := range properties {
		if p.flags&^flags != 0 && !reflect.ValueOf(value).Elem().Field(p.index).IsZero() {
			flags |= p.flags
		}
	}
	return flags
}
