package oracle

import (
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// stream identifies one stream of events: a range Channel, or aoiStream.
type stream uint8

const aoiStream = stream(ranges.Combat) + 1

// solverStream is used only to sort the open findings. A pairState has no bits for it.
func solverStream(k Kind) stream { return aoiStream + 1 + stream(k-Penetration) }

func streamOf(f *Finding) stream {
	switch f.Layer {
	case world.LayerAOI:
		return aoiStream
	case world.LayerSolver:
		return solverStream(f.Kind)
	default:
		return stream(f.Channel)
	}
}

// pairState is a bit set with everything that the oracle remembers about a pair. It is one byte
// because there is a pairState for every combination of player and entity.
type pairState uint8

// Bits 0 to 2 are each stream's entered bit, and bits 3 to 5 are each stream's wrong bit.
const (
	anyWrong pairState = 0b111 << 3
	visible  pairState = 1 << 6 // the true visibility, which hysteresis needs on the next tick
	unknown  pairState = 1 << 7 // it depends on ticks before the player was tracked, so either answer may be right
)

// entered returns the bit that is set while the stream's last event for the pair is Enter.
func (st stream) entered() pairState { return 1 << st }

// wrong returns the bit that is set while the stream has an open finding on the pair.
func (st stream) wrong() pairState { return 1 << (3 + st) }

func (s *pairState) has(bits pairState) bool { return *s&bits != 0 }

func (s *pairState) set(bits pairState, on bool) {
	if on {
		*s |= bits
	} else {
		*s &^= bits
	}
}

// setTruth records whether the pair is certainly visible, and whether it may be visible.
func (s *pairState) setTruth(certain, possible bool) {
	s.set(visible, certain)
	s.set(unknown, possible && !certain)
}
