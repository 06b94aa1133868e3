package aoi

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"aoiviz/engine/interest"
	"aoiviz/engine/world"
)

// Config holds the rules of a Space. Only Enter is required.
type Config struct {
	Enter float64 // a subject becomes visible within this distance
	Leave float64 // and stays visible up to this distance; 0 means the same as Enter

	Shape    Shape   // how distance is measured
	Vertical float64 // the greatest gap in height; 0 means no limit
	Cap      int     // a player sees only this many subjects, the nearest first; 0 means no limit
	Shared   Sharing // which other players a player also sees from

	// Fields names up to 32 of an entity's values, and says who may know each. See [Space.Fields].
	Fields map[string]Audience
	// CombatTicks is how long two entities are in combat after a [Space.Hit]; 0 means 100.
	CombatTicks int
}

// Shape says how the distance to a subject is measured.
type Shape = interest.Shape

// The shapes.
const (
	Circle = interest.Circle // on the ground
	Square = interest.Square // the greater of the gaps in X and in Y
	Sphere = interest.Sphere // in three dimensions
)

// Sharing says which players share their vision. The zero Sharing means none.
type Sharing = interest.Sharing

// The kinds of sharing.
const (
	ShareTeam  = interest.ShareTeam
	ShareParty = interest.ShareParty
)

// Audience says which of the players that see an entity may know one of its fields.
type Audience = world.Audience

// The audiences.
const (
	Nearby = world.Nearby // all of them
	Team   = world.Team
	Party  = world.Party
	Combat = world.Combat // those that recently hit the entity, or were hit by it
	Owner  = world.Owner
)

func (c Config) rules() (interest.Config, error) {
	var lengths lengthConverter
	rules := interest.DefaultConfig()
	rules.Threads, rules.Fields = 1, nil
	rules.EnterCm = lengths.cm("Config.Enter", c.Enter)
	rules.LeaveCm = lengths.cm("Config.Leave", cmp.Or(c.Leave, c.Enter))
	rules.VerticalCm = lengths.cm("Config.Vertical", c.Vertical)
	rules.Shape, rules.Shared, rules.Cap = c.Shape, c.Shared, int32(min(c.Cap, math.MaxInt32))
	rules.CombatTicks = cmp.Or(c.CombatTicks, rules.CombatTicks)
	for _, name := range slices.Sorted(maps.Keys(c.Fields)) {
		if c.Fields[name] > Owner {
			return rules, fmt.Errorf("aoi: Config.Fields[%q] is not an Audience", name)
		}
		rules.Fields = append(rules.Fields, world.Field{Name: name, Audience: c.Fields[name]})
	}
	switch {
	case lengths.err != nil:
		return rules, lengths.err
	case rules.EnterCm == 0 || rules.LeaveCm < rules.EnterCm:
		return rules, errors.New("aoi: Config.Enter must be above 0, and must not be above Config.Leave")
	case c.Cap < 0 || c.CombatTicks < 0:
		return rules, errors.New("aoi: Config.Cap and Config.CombatTicks must not be negative")
	case c.Shape > Sphere || c.Shared > ShareParty:
		return rules, errors.New("aoi: Config.Shape or Config.Shared is not one of its constants")
	case len(c.Fields) > world.MaxFields:
		return rules, fmt.Errorf("aoi: Config.Fields has more than %d fields", world.MaxFields)
	}
	return rules, nil
}
