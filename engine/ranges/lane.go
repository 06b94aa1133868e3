package ranges

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// lane is one of a Server's goroutines. Others touch only its queue and scanDue.
type lane[ID comparable] struct {
	server  *Server[ID]
	thread  thread
	queue   chan world.Slot // has room for every entity and a scan; Nobody is the scan
	scanDue atomic.Bool
	placed  map[world.Slot]grid.Placement // its entities, as it last published them
	graves  []grave
}

// grave is a slot whose entity has gone, but may still be in some replica.
type grave struct {
	slot world.Slot
	pops [Combat + 1]depot.Index // by Channel: no earlier than its Pop
}

func newLane[ID comparable](s *Server[ID], id int) *lane[ID] {
	l := &lane[ID]{server: s, queue: make(chan world.Slot, len(s.entities)+1), placed: map[world.Slot]grid.Placement{}}
	for _, ch := range s.channels {
		l.thread = append(l.thread, ch.workers[id])
	}
	l.thread.bind()
	return l
}

func (l *lane[ID]) push(slot world.Slot) {
	l.server.backlog.add()
	l.queue <- slot
}

func (l *lane[ID]) askForScan() {
	if !l.scanDue.Swap(true) {
		l.push(world.Nobody)
	}
}

func (l *lane[ID]) run() {
	alarm := time.NewTicker(idleSleep)
	defer alarm.Stop()
	for {
		select {
		case slot := <-l.queue:
			if slot == world.Nobody {
				l.scan()
			} else {
				l.relocate(slot)
			}
			l.server.backlog.done()
		case <-alarm.C:
			l.thread.idle()
			l.reclaim()
		case <-l.server.stop:
			return
		}
	}
}

func (l *lane[ID]) relocate(slot world.Slot) {
	if !l.placed[slot].Present {
		l.outlive(l.server.entities[slot].id)
	}
	to := l.server.entities[slot].take()
	g, settled := grave{slot: slot}, &l.server.entities[slot].settled
	settled.Store(moving)
	for c, w := range l.thread {
		for a := range actions(slot, l.placed[slot], to) {
			w.relocate(a)
		}
		g.pops[c] = w.channel.depot.Head()
	}
	settled.Store(int64(g.pops[Visual]))
	l.placed[slot] = to
	if !to.Present {
		delete(l.placed, slot)
		l.graves = append(l.graves, g)
		l.server.backlog.add()
	}
}

// outlive waits until no earlier generation of an id can get an event. A late
// Leave for the old one would be taken for the new.
func (l *lane[ID]) outlive(id ID) {
	for slices.ContainsFunc(l.graves, func(g grave) bool { return l.server.entities[g.slot].id == id }) {
		l.thread.idle()
		l.reclaim()
		runtime.Gosched()
	}
}

func (l *lane[ID]) scan() {
	l.scanDue.Store(false)
	w := l.thread[Visual]
	for slot := range l.placed {
		l.thread.idle()
		w.applyThrough(w.channel.depot.Head())
		// Its events may be out before its move is, and this replica would undo them.
		w.scan(slot, l.server.config.Scan, func(subject world.Slot) bool {
			return l.server.entities[subject].settled.Load() > int64(w.syncIndex)
		})
	}
}

// reclaim frees the slots whose Pop every worker has read. Until then a stale
// replica could still enter the dead, so their pairs are ended once more.
func (l *lane[ID]) reclaim() {
	for ; len(l.graves) > 0; l.graves = l.graves[1:] {
		g := l.graves[0]
		for c, w := range l.thread {
			if w.channel.depot.Freed() < g.pops[c] {
				return
			}
		}
		for _, w := range l.thread {
			w.near = w.near[:0]
			w.endPairs(g.slot)
		}
		l.server.mu.Lock()
		l.server.free = append(l.server.free, g.slot)
		l.server.mu.Unlock()
		l.server.backlog.done()
	}
}
