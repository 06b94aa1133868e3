// Package interest decides which of its candidates each player sees, and which
// of their fields.
//
// A pair must pass every [Stage] in turn. [Tracker.Update] works that out for every
// candidate. [Tracker.Follow] gives the same events for a small part of the work,
// by looking only at pairs that can have flipped.
package interest

import "aoiviz/engine/world"

// Config holds the rules. Start from DefaultConfig.
type Config struct {
	EnterCm     int32 // for a player with no radii of its own
	LeaveCm     int32 // at least EnterCm; the gap is the hysteresis band
	EyeCm       int32
	CombatTicks int // for how long after a hit the two are in combat
	Fields      world.Schema
	Threads     int // 0 is one for each CPU; it changes no result
	Mistakes    Mistakes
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
