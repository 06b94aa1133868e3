package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/world"
)

// Config holds the rules. Start from DefaultConfig. NewTracker panics if a number is
// negative, LeaveCm is below EnterCm, or there are more than [world.MaxFields] Fields.
type Config struct {
	EnterCm     int32 // for a player with no radii of its own
	LeaveCm     int32 // at least EnterCm; the gap is the hysteresis band
	EyeCm       int32 // how far above a player its rays start
	CombatTicks int   // for how long after a hit the two are in combat
	Fields      world.Schema
	Threads     int      // 0 is one for each CPU; it changes no result
	Mistakes    Mistakes // none, in a real server
}

// Mistakes switches on classic bugs, to teach them.
type Mistakes struct {
	SkipExact      bool  // candidates are taken for visible
	NoBand         bool  // every leave radius is the enter radius
	LazyRevoke     bool  // a lost permission waits for the leave radius
	CrossingCellCm int32 // if set, Follow checks a pair again only when one of it changes cell
}

// DefaultConfig returns radii of 50 m and 55 m, and a field for most audiences.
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
	must.AtLeast("interest: Config.CombatTicks", c.CombatTicks, 0)
	must.AtLeast("interest: Config.Threads", c.Threads, 0)
	must.Between("interest: the length of Config.Fields", len(c.Fields), 0, world.MaxFields)
	for _, f := range c.Fields {
		must.Between("interest: the Audience of a Field", f.Audience, world.Nearby, world.Owner)
	}
}

// Radii returns a player's own radii, or else the Config's. One that is given
// alone pushes the other along.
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
