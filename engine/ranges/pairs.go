package ranges

import (
	"slices"
	"unsafe"

	"aoiviz/engine/world"
)

// pairSet is the pairs that a channel's events have entered and not left: what
// the server believes. It is indexed by Slot.
type pairSet []pairEntry

type pairEntry struct {
	subjects []world.Slot // ascending; those whose range this player is in
	watchers int32        // how many players have this entity as a subject
}

// apply records an event and reports whether it changed anything.
func (ps pairSet) apply(e world.Event) bool {
	entry := &ps[e.Observer]
	i, found := slices.BinarySearch(entry.subjects, e.Subject)
	switch {
	case found == (e.Transition == world.Enter):
		return false
	case found:
		entry.subjects = slices.Delete(entry.subjects, i, i+1)
		ps[e.Subject].watchers--
	default:
		entry.subjects = slices.Insert(entry.subjects, i, e.Subject)
		ps[e.Subject].watchers++
	}
	return true
}

// subjects copies a player's subjects into buf.
func (ps pairSet) subjects(buf []world.Slot, player world.Slot) []world.Slot {
	return append(buf[:0], ps[player].subjects...)
}

func (ps pairSet) watched(s world.Slot) bool { return ps[s].watchers > 0 }

func (ps pairSet) clone() pairSet {
	c := slices.Clone(ps)
	for i := range c {
		c[i].subjects = slices.Clone(c[i].subjects)
	}
	return c
}

func (ps pairSet) bytes() int {
	n := len(ps) * int(unsafe.Sizeof(pairEntry{}))
	for i := range ps {
		n += len(ps[i].subjects) * int(unsafe.Sizeof(world.Slot(0)))
	}
	return n
}
