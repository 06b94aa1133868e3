package interest

import "aoiviz/engine/world"

// Offer is the range layer, as Follow reads it. A *ranges.System is one. It will gain no methods.
type Offer interface {
	// Candidates returns, in Slot order, the entities that a player might see.
	// The player is not among them. Several goroutines may ask at once.
	Candidates(player world.Slot) []world.Slot
	// Changed returns the pairs that have joined or left those since the last tick.
	// It may return more.
	Changed() []world.Pair
	// Pairs returns how many candidates all players have between them.
	Pairs() int
}

// bareOffer is an Offer with only its Candidates.
type bareOffer func(player world.Slot) []world.Slot

func (b bareOffer) Candidates(player world.Slot) []world.Slot { return b(player) }

func (bareOffer) Changed() []world.Pair { return nil }

func (bareOffer) Pairs() int { return 0 }
