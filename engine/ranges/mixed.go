// The mixed strategy runs every move twice, on two independent channels.
//
// Steps:   run the move on the Visual channel by strategy B (b.go), and then on
//          the Combat channel by strategy A-2 (a2.go).
// Promise: each channel keeps the promise of its own strategy. What a player is
//          shown may be wrong until the next scan. What decides a hit is never wrong.
// Cost:    that of B plus that of A-2. Each channel has its own replicas, depot
//          and set of entered pairs.
//
// The other strategies use the code in this file too, with a single channel.

package ranges

import (
	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// Channel is one stream of range events, with its own replicas and depot. Every
// strategy except Mixed has only the Visual channel, and uses it for combat too.
type Channel uint8

// The channels.
const (
	Visual Channel = iota // decides what a player is shown
	Combat                // decides whether an attack is in range
)

func (c Channel) String() string { return [...]string{"visual", "combat"}[c] }

// mixedChannels returns the strategy of each channel, in the order that they run.
func mixedChannels() []Strategy {
	return []Strategy{Visual: B, Combat: A2}
}

// runChannels is how a System runs a tick: all the moves on the first channel,
// and then the same moves on the next channel.
func (s *System) runChannels(w *world.World, control Control) {
	for _, ch := range s.channels {
		ch.pairs.grow(len(w.Bodies))
		if control.Replay != nil {
			ch.replay(control.Replay)
		} else {
			s.runChannel(ch, w, control.Choose)
		}
	}
}

// depotHeads holds the last reserved index of each channel's depot, by Channel.
type depotHeads [Combat + 1]depot.Index

// relocate is how a Server's thread runs one move: on the first channel, and then
// on the next. A replica that has synced to the returned index holds the move.
func (t thread) relocate(entity world.Slot, from, to grid.Placement) (heads depotHeads) {
	for c, w := range t {
		for a := range actions(entity, from, to) {
			w.relocate(a)
		}
		heads[c] = w.channel.depot.Head()
	}
	return heads
}

// channel returns the channel that answers queries about c. If there is no Combat
// channel, the Visual channel answers for it.
func (s *System) channel(c Channel) *channel {
	return s.channels[min(int(c), len(s.channels)-1)]
}
