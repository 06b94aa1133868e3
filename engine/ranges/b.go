// Strategy B lets the race happen, and corrects its results afterwards.
//
// Steps:   sync; fire events; publish, as in the naive strategy. But each event
//          passes through the cached player set, which drops repeats, and a
//          periodic scan repairs that set.
// Promise: there are no duplicate events. A ghost or a miss lasts until the next
//          scan at most. Under ScanLeaveOnly, the scan never repairs a miss.
// Cost:    the scan, which looks at every pair that is cached or nearby, and
//          pairs that are wrong between scans. A worker never waits its turn.

package ranges

import (
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// bWorker runs strategy B.
type bWorker struct {
	worker

	// cache is the cached player set: which players have entered each entity's
	// range. All the channel's workers share it. Other strategies only record
	// their events in this set; B also uses it to decide which events to emit.
	cache *pairSet

	scanMode       Scan
	scanEveryTicks int
}

func addBWorkers(ch *channel, config Config) {
	must.AtLeast("ranges: Config.ScanEveryTicks", config.ScanEveryTicks, 1)
	ch.scanners = make([]scanner, 0, config.Workers)
	for range config.Workers {
		w := &bWorker{cache: &ch.pairs, scanMode: config.Scan, scanEveryTicks: config.ScanEveryTicks}
		ch.addWorker(&w.worker, w)
		ch.scanners = append(ch.scanners, w)
	}
}

func (*bWorker) firstStep() StepKind { return Sync }

func (w *bWorker) step(kind StepKind) (next StepKind) {
	switch kind {
	case Sync:
		w.sync()
		return Fire

	case Fire:
		// The replica may be stale. The cache drops a repeated event now, and the
		// scan corrects a wrong or missing event later.
		w.fire(w.move, func(events []Event) {
			w.cache.prefetch(events)
			for _, e := range events {
				if !w.emitUnlessRepeat(e) {
					w.traceSuppressed(e)
				}
			}
		})
		return Publish

	case Publish:
		w.publish(w.move)
		return finished

	default:
		panic(unexpectedStep(kind))
	}
}

func (*bWorker) ready(StepKind) bool { return true }

// emitUnlessRepeat passes an event through the cache, and reports whether the
// event was emitted. An Enter for a pair that is already cached is a repeat, and
// so is a Leave for a pair that is not cached.
func (w *bWorker) emitUnlessRepeat(e Event) bool {
	w.cache.lock(e.Observer)
	changed := w.cache.apply(e.Event)
	if changed {
		w.notify(e)
		w.countPair(e.Event)
	}
	w.cache.unlock(e.Observer)
	return changed
}

func (w *bWorker) scanDue(tick int) bool { return tick > 0 && tick%w.scanEveryTicks == 0 }

// scan compares one player's cached pairs with the replica, and emits the events
// that make the cache agree with the replica.
func (w *bWorker) scan(player world.Slot, moves moveTracker) {
	w.sync()
	replica := w.replica()
	playerAt := replica.At(player)
	inRange := func(subject world.Slot) bool { return w.channel.rule.InRange(playerAt, replica.At(subject)) }
	repair := func(subject world.Slot, t world.Transition) {
		// A move's events are emitted before the move is published. If the replica
		// lacks the subject's latest move, a repair would undo those events.
		if moves.lastMove(subject) <= w.syncIndex && w.emitUnlessRepeat(w.newEvent(player, subject, t, Repaired)) {
			w.costs.Repairs++
		}
	}

	// Remove ghosts: subjects that are cached but out of range.
	w.subjects = w.cache.copySubjects(w.subjects, player)
	w.costs.Scanned += len(w.subjects)
	for _, subject := range w.subjects {
		if !inRange(subject) {
			repair(subject, world.Leave)
		}
	}
	if w.scanMode == ScanLeaveOnly || !playerAt.Player {
		return
	}

	// Add misses: subjects that are in range but not cached.
	w.nearby = replica.Nearby(w.nearby, &playerAt)
	w.costs.Scanned += len(w.nearby)
	for _, subject := range w.nearby {
		_, cached := simd.Search(w.subjects, subject)
		if !cached && subject != player && inRange(subject) {
			repair(subject, world.Enter)
		}
	}
}
