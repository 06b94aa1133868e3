package main

import (
	"aoiviz/engine/interest"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// tracker turns a tick's positions into Enter and Leave events.
type tracker interface {
	update(*world.World) []world.Event
}

// chain is the range layer under its defaults, A-2 on four simulated workers, and then interest.
type chain struct {
	ranges   *ranges.System
	interest *interest.Tracker
}

func newChain(threads int) *chain {
	config := interest.DefaultConfig()
	config.Threads = threads
	return &chain{ranges.NewSystem(ranges.DefaultConfig(), leaveCm, 1), interest.NewTracker(config)}
}

func newOurs(*zone) tracker { return newChain(1) }

func (c *chain) update(w *world.World) []world.Event {
	c.ranges.Tick(w, ranges.Control{})
	return c.interest.Follow(w, c.ranges)
}
