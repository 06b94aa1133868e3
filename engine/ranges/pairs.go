package ranges

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// pairSet is the pairs that a channel's events have entered and not left: what
// the server believes.
type pairSet struct {
	entries []pairEntry // by Slot
	lists   pool.Pool[world.Slot]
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

// apply records an event, under its player's lock, and reports whether it changed anything.
func (ps *pairSet) apply(e world.Event) (changed bool) {
	subjects := &ps.entries[e.Observer].subjects
	i, found := branchless.Search(*subjects, e.Subject)
	switch {
	case found == (e.Transition == world.Enter):
		return false
	case found:
		*subjects = ps.lists.Delete(*subjects, i)
	default:
		*subjects = ps.lists.Insert(*subjects, i, e.Subject)
	}
	return true
}

// fetch brings the lists of some players into the cache, unless threads may be changing them.
func (ps *pairSet) fetch(players []world.Slot) (sum world.Slot) {
	if ps.locks != nil {
		return 0
	}
	for _, s := range players {
		sum += world.Slot(len(ps.entries[s].subjects))
	}
	for _, s := range players {
		sum += pool.Prefetch(ps.entries[s].subjects)
	}
	return sum
}

// count must follow each apply that changed something.
func (w *worker) count(e world.Event) {
	ps := &w.channel.pairs
	by := 2*int32(e.Transition) - 1 // 1 for Enter and -1 for Leave, with no branch
	w.entered += int(by)
	if watchers := &ps.entries[e.Subject].watchers; ps.locks == nil {
		*watchers += by
	} else {
		atomic.AddInt32(watchers, by)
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
	ps.lists.SetListCount(slots)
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
