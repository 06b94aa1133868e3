package ranges

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"aoiviz/engine/internal/pool"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// pairSet holds the pairs that have had an Enter event and no later Leave. These
// are the pairs that the server believes to be in range.
//
// To emit an event, call lock, apply, the listener, countPair and unlock, in that
// order. The lock makes the listener receive a player's events in the order that
// they were applied. countPair comes after the listener, so that a subject still
// has an observer while its Leave is being delivered. A simulated round can
// use a pairBatch instead.
type pairSet struct {
	subjects  [][]world.Slot // by Slot: the entities whose range the player is in, ascending; guarded by the player's lock
	observers []int32        // by Slot: how many players have the entity as a subject; accessed atomically
	lists     pool.Pool[world.Slot]
	locks     *playerLocks // nil unless real threads share the set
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
	before := ps.subjects[e.Observer]
	ps.subjects[e.Observer] = ps.edited(before, e.Subject, e.Transition)
	return len(ps.subjects[e.Observer]) != len(before)
}

// edited returns a player's list after one event. The old list must not be used again.
func (ps *pairSet) edited(list []world.Slot, subject world.Slot, t world.Transition) []world.Slot {
	switch i, found := simd.Search(list, subject); {
	case found == (t == world.Enter):
		return list
	case found:
		return ps.lists.Delete(list, i)
	default:
		return ps.lists.Insert(list, i, subject)
	}
}

// prefetch starts to load the observers' lists into the CPU cache. It does nothing if
// other threads may be changing the lists.
func (ps *pairSet) prefetch(events []Event) {
	if ps.locks == nil {
		for _, e := range events {
			simd.Prefetch(ps.subjects[e.Observer])
		}
	}
}

// countPair updates the pair counts. Call it after each apply that changed the set.
func (w *worker) countPair(e world.Event) {
	ps := &w.channel.pairs
	delta := 2*int32(e.Transition) - 1 // 1 for Enter and -1 for Leave, with no branch
	w.pairCount += int(delta)
	if observers := &ps.observers[e.Subject]; ps.locks == nil {
		*observers += delta
	} else {
		atomic.AddInt32(observers, delta)
	}
}

// copySubjects copies a player's subjects into buf.
func (ps *pairSet) copySubjects(buf []world.Slot, player world.Slot) []world.Slot {
	ps.lock(player)
	defer ps.unlock(player)
	return append(buf[:0], ps.subjects[player]...)
}

func (ps *pairSet) hasObservers(s world.Slot) bool {
	return atomic.LoadInt32(&ps.observers[s]) > 0
}

func (ps *pairSet) grow(slots int) {
	ps.lists.SetListCount(slots)
	ps.subjects = append(ps.subjects, make([][]world.Slot, slots-len(ps.subjects))...)
	ps.observers = append(ps.observers, make([]int32, slots-len(ps.observers))...)
}

func (ps *pairSet) copyFrom(other *pairSet) {
	ps.subjects, ps.observers = slices.Clone(other.subjects), slices.Clone(other.observers)
	for i, list := range ps.subjects {
		ps.subjects[i] = slices.Clone(list)
	}
}

func (ps *pairSet) bytes() int {
	n := 0
	for i, list := range ps.subjects {
		n += int(unsafe.Sizeof(list)+unsafe.Sizeof(ps.observers[i])) + len(list)*int(unsafe.Sizeof(list[0]))
	}
	return n
}
