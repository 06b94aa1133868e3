package ranges

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"aoiviz/engine/world"
)

// pairSet is the pairs that a channel's events have entered and not left: what
// the server believes.
type pairSet struct {
	entries []pairEntry  // by Slot
	locks   *playerLocks // nil unless real threads share the set
}

type pairEntry struct {
	subjects []world.Slot // ascending; those whose range this player is in. Under its lock.
	watchers int32        // how many players have this entity as a subject. Atomic.
}

// playerLocks is a lock for each player, give or take: far-apart slots share one.
type playerLocks [256]sync.Mutex

func (l *playerLocks) lock(player world.Slot) {
	if l != nil {
		l[int(player)%len(l)].Lock()
	}
}

func (l *playerLocks) unlock(player world.Slot) {
	if l != nil {
		l[int(player)%len(l)].Unlock()
	}
}

// apply records an event, and tells whether it changed anything. It does both
// under the player's lock, so that events are heard in the order that they
// were applied, and a subject still counts as watched while its Leave is heard.
func (ps *pairSet) apply(e world.Event, tell func(changed bool)) {
	ps.locks.lock(e.Observer)
	defer ps.locks.unlock(e.Observer)

	entry, watchers := &ps.entries[e.Observer], &ps.entries[e.Subject].watchers
	i, found := slices.BinarySearch(entry.subjects, e.Subject)
	switch {
	case found == (e.Transition == world.Enter):
		tell(false)
	case found:
		entry.subjects = slices.Delete(entry.subjects, i, i+1)
		tell(true)
		atomic.AddInt32(watchers, -1)
	default:
		entry.subjects = slices.Insert(entry.subjects, i, e.Subject)
		atomic.AddInt32(watchers, 1)
		tell(true)
	}
}

// subjects copies a player's subjects into buf.
func (ps *pairSet) subjects(buf []world.Slot, player world.Slot) []world.Slot {
	ps.locks.lock(player)
	defer ps.locks.unlock(player)
	return append(buf[:0], ps.entries[player].subjects...)
}

func (ps *pairSet) watched(s world.Slot) bool { return atomic.LoadInt32(&ps.entries[s].watchers) > 0 }

func (ps *pairSet) grow(slots int) {
	ps.entries = append(ps.entries, make([]pairEntry, slots-len(ps.entries))...)
}

func (ps *pairSet) cloneEntries() []pairEntry {
	c := slices.Clone(ps.entries)
	for i := range c {
		c[i].subjects = slices.Clone(c[i].subjects)
	}
	return c
}

func (ps *pairSet) bytes() int {
	n := len(ps.entries) * int(unsafe.Sizeof(pairEntry{}))
	for i := range ps.entries {
		n += len(ps.entries[i].subjects) * int(unsafe.Sizeof(world.Slot(0)))
	}
	return n
}
