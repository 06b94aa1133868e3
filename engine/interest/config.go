package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/world"
)

// Config holds the visibility rules. Start from DefaultConfig. NewTracker panics if a number
// is negative, LeaveCm is below EnterCm, or there are more than [world.MaxFields] Fields.
type Config struct {
	EnterCm     int32 // the enter radius of a player that has no radii of its own
	LeaveCm     int32 // the leave radius, at least EnterCm; the gap is the hysteresis band
	EyeCm       int32 // how far above a player its rays start
	CombatTicks int   // how long two entities stay in combat after a hit
	Fields      world.Schema
	Threads     int      // 0 means one for each CPU; the results do not depend on it
	Mistakes    Mistakes // leave this zero in a real server

	Shape      Shape   // how the distance to a subject is measured
	VerticalCm int32   // the greatest gap in height between a viewpoint and a subject; 0 means no limit
	Cap        int32   // the most subjects that a player with no Cap of its own sees; 0 means no limit
	Shared     Sharing // which other players a player also sees from
}

// Shape says how the distance from a viewpoint to the nearest point of a subject is measured.
type Shape uint8

// The shapes.
const (
	Circle Shape = iota // on the ground
	Square              // the greater of the gaps in X and in Y
	Sphere              // in three dimensions
)

func (s Shape) String() string { return [...]string{"circle", "square", "sphere"}[s] }

// Sharing says which players share their vision.
type Sharing uint8

// The kinds of sharing.
const (
	ShareNone  Sharing = iota
	ShareTeam          // each player is a viewpoint of the other players in its team
	ShareParty         // each player is a viewpoint of the other players in its party
)

func (s Sharing) String() string { return [...]string{"none", "team", "party"}[s] }

// Mistakes switches on common bugs, for teaching.
type Mistakes struct {
	SkipExact      bool  // every candidate is treated as visible
	NoBand         bool  // there is no hysteresis: a subject leaves at the enter radius
	LazyRevoke     bool  // a lost permission takes effect only at the leave radius
	CrossingCellCm int32 // if set, Follow checks a pair again only when one of its entities moves to another cell of this size
}

// DefaultConfig returns radii of 50 m and 55 m, and example fields for most audiences.
func DefaultConfig() Config {
	return Config{EnterCm: 5000, LeaveCm: 5500, EyeCm: 160, CombatTicks: 100, Fields: world.Schema{
		{Name: world.PositionField}, {Name: "appearance"}, {Name: "hp", Audience: world.Combat},
		{Name: "objective", Audience: world.Team}, {Name: "inventory", Audience: world.Owner},
	}}
}

func (c *Config) check() {
	must.Between("interest: Config.EnterCm", c.EnterCm, 0, geom.LimitCm)
	must.Between("interest: Config.LeaveCm", c.LeaveCm, c.EnterCm, geom.LimitCm)
	must.Between("interest: Config.EyeCm", c.EyeCm, 0, geom.LimitCm)
	must.Between("interest: Config.Shape", c.Shape, Circle, Sphere)
	must.Between("interest: Config.VerticalCm", c.VerticalCm, 0, geom.LimitCm)
	must.AtLeast("interest: Config.Cap", c.Cap, 0)
	must.Between("interest: Config.Shared", c.Shared, ShareNone, ShareParty)
	must.AtLeast("interest: Config.CombatTicks", c.CombatTicks, 0)
	must.AtLeast("interest: Config.Threads", c.Threads, 0)
	must.Between("interest: the length of Config.Fields", len(c.Fields), 0, world.MaxFields)
	for _, f := range c.Fields {
		must.Between("interest: the Audience of a Field", f.Audience, world.Nearby, world.Owner)
	}
}

// Radii returns a player's own radii, or the Config's radii where the player has none. If the
// player sets only one radius, the other is adjusted so that enterCm is at most leaveCm. For example,
// with the default radii, an own enter radius of 80 m makes the leave radius 80 m too.
func (c *Config) Radii(own *world.Standing) (enterCm, leaveCm int32) {
	enterCm, leaveCm = c.EnterCm, c.LeaveCm
	if own.LeaveCm > 0 {
		enterCm, leaveCm = min(enterCm, own.LeaveCm), own.LeaveCm
	}
	if own.EnterCm > 0 {
		enterCm, leaveCm = own.EnterCm, max(leaveCm, own.EnterCm)
	}
	return enterCm, leaveCm
}
