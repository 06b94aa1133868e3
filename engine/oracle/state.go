package oracle

import (
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// lane is one stream of events: a range Channel, or aoiLane.
type lane uint8

const aoiLane = lane(ranges.Combat) + 1

// solverLane only orders the open findings; a state has no bits for it.
func solverLane(k Kind) lane { return aoiLane + 1 + lane(k-Penetration) }

func laneOf(f *Finding) lane {
	switch f.Layer {
	case world.LayerAOI:
		return aoiLane
	case world.LayerSolver:
		return solverLane(f.Kind)
	default:
		return lane(f.Channel)
	}
}

// state is all that is remembered of a pair. It is one byte because there is
// one for every player and entity.
type state uint8

// Bits 0 to 2 are each lane's told, and bits 3 to 5 its wrong.
const (
	anyWrong state = 0b111 << 3
	visible  state = 1 << 6 // in truth, which hysteresis needs next tick
	unknown  state = 1 << 7 // first met inside the band, so either answer may be right
)

// told is set while the lane's events have the pair entered.
func (l lane) told() state { return 1 << l }

// wrong is set while the lane has an open finding on the pair.
func (l lane) wrong() state { return 1 << (3 + l) }

func (s *state) has(bits state) bool { return *s&bits != 0 }

func (s *state) set(bits state, on bool) {
	if on {
		*s |= bits
	} else {
		*s &^= bits
	}
}
