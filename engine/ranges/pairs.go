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

// pairSet holds the pairs that have had an Enter event and no later Leave. These
// are the pairs that the server believes to be in range.
//
// To emit an event, call lock, apply, the listener, countPair and unlock, in that
// order. The lock makes the listener receive a player's events in the order that
// they were applied. countPair comes after the listener, so that a subject still
// has an observer while its Leave is being delivered.
type pairSet struct {
	entries []pairEntry // by Slot
	lists   pool.Pool[world.Slot]
	locks   *playerLocks // nil unless real threads share the set
}

type pairEntry struct {
	subjects  []world.Slot // the entities whose range this player is in, ascending; guarded by the player's lock
	observers int32        // how many players have this entity as a subject; accessed atomically
}

// playerLocks is a striped lock: players whose slots differ by a multiple of 256 share a mutex.
type playerLocks [256]sync.Mutex

func (ps *pairSet) lock(player world.Slot) {
	if ps.locks != nil {
		ps.locks[int(player)%len(ps.locks)].Lock()
	}
}

func (ps *pairSet) unlock(player world.Slot) {
	if ps.locks != nil {
		ps.locks[int(player)%len(ps.locks)].Unlock()
	}
}

// apply records an event and reports whether the set changed. The caller must hold
// the observer's lock.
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

// prefetch loads the players' subject lists into the CPU cache. It does nothing if
// other threads may be changing the lists.
func (ps *pairSet) prefetch(players []world.Slot) (sum world.Slot) {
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

// countPair updates the pair counts. Call it after each apply that changed the set.
func (w *worker) countPair(e world.Event) {
	ps := &w.channel.pairs
	delta := 2*int32(e.Transition) - 1 // 1 for Enter and -1 for Leave, with no branch
	w.pairCount += int(delta)
	if observers := &ps.entries[e.Subject].observers; ps.locks == nil {
		*observers += delta
	} else {
		atomic.AddInt32(observers, delta)
	}
}

// copySubjects copies a player's subjects into buf.
func (ps *pairSet) copySubjects(buf []world.Slot, player world.Slot) []world.Slot {
	ps.lock(player)
	defer ps.unlock(player)
	return append(buf[:0], ps.entries[player].subjects...)
}

func (ps *pairSet) hasObservers(s world.Slot) bool {
	return atomic.LoadInt32(&ps.entries[s].observers) > 0
}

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
