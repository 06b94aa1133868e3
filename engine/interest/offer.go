package interest

import "aoiviz/engine/world"

// Offer is the source of candidates for [Tracker.Follow]. A *ranges.System implements it.
// No methods will be added to this interface.
type Offer interface {
	// Candidates returns, in Slot order, the entities that a player might see.
	// The player is not among them. Several goroutines may call it at the same time.
	// It is also called for an entity whose Body has Eye set.
	Candidates(player world.Slot) []world.Slot
	// Changed returns the pairs that have become or stopped being candidates since
	// the last tick. It may also return other pairs.
	Changed() []world.Pair
	// Pairs returns the total number of candidates of all players.
	Pairs() int
}

// candidatesFunc adapts the argument of Update to an Offer.
type candidatesFunc func(player world.Slot) []world.Slot

func (f candidatesFunc) Candidates(player world.Slot) []world.Slot { return f(player) }

func (candidatesFunc) Changed() []world.Pair { return nil }

func (candidatesFunc) Pairs() int { return 0 }
