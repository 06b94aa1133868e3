package ranges

import (
	"cmp"
	"iter"
	"slices"
	"sync"
	"unsafe"

	"aoiviz/engine/internal/depot"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/internal/sched"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// System runs relocation a tick at a time. Except under Threads, it is a pure
// function of its Config, its seed and the worlds that it is given.
//
// A System does not need to be closed. Use it from one goroutine at a time, except that
// between Ticks any number of goroutines may call Entered and Candidates.
type System struct {
	config    Config
	rule      grid.Rule
	seed      uint64
	ticks     int
	placed    []grid.Placement // by Slot; where each entity was after the last tick
	channels  []*channel
	instances instanceNumbers

	simulator sched.Simulator[*worker]
	random    sched.Random
	lockstep  sched.Lockstep // holds the unused part of config.Order

	despawns, moves []task
	outcome         *Outcome     // of the last Tick
	changed         []world.Pair // empty until Changed is called
	changedMu       sync.Mutex   // Changed fills changed on its first call, and several goroutines may read a System
	recorder        recorder
}

// task is an action and the worker that it runs on.
type task struct {
	action
	worker int
}

// NewSystem returns a System with no entities, for players that see as far as reachCm.
// Pass the leave radius of the interest stage as reachCm. The seed drives the Random
// schedule. NewSystem panics if a field of the Config is out of range.
func NewSystem(config Config, reachCm int32, seed uint64) *System {
	config.check(reachCm)
	must.Between("ranges: Config.Schedule", config.Schedule, Random, Threads)
	s := &System{config: config, rule: grid.Rule(config.Rule(reachCm)), seed: seed, lockstep: sched.Lockstep{Script: config.Order}}
	s.recorder.shared = config.Schedule == Threads
	s.channels = newChannels(config, s.rule, &s.recorder)
	for i, strategy := range config.Strategy.Channels() {
		if config.Schedule != Threads && strategy != B {
			s.channels[i].batch = &pairBatch{}
		}
	}
	return s
}

// Tick brings every replica up to date with w, and returns what the workers did.
// It reads the World's Bodies, and each Entity's Worker, Instance and SeenWithinCm. Set Body.Revised on a tick
// that changes either of the last two. A Body with Eye set is an observer here, just as a player is.
// The first Tick places entities one after another, and so has no races.
//
// The Outcome is valid until the next Tick, and must not be changed.
func (s *System) Tick(w *world.World, control Control) *Outcome {
	must.Slots("ranges", len(w.Bodies), len(w.Entities), len(s.placed))
	if s.ticks == 1 { // the first tick's buffers are far larger than later ticks need
		s.recorder.Outcome = Outcome{}
	}
	s.recorder.reset(control.Probe)
	s.despawns = pool.ResetBuffer(s.despawns, len(s.despawns))
	s.moves = pool.ResetBuffer(s.moves, len(s.moves))
	s.placed = append(s.placed, make([]grid.Placement, len(w.Bodies)-len(s.placed))...)
	if s.ticks == 0 { // every entity is placed, and growing this step by step would take several times the memory
		s.recorder.Relocations = slices.Grow(s.recorder.Relocations, len(w.Bodies)*len(s.channels))
	}
	s.findTasks(w)
	s.instances.prune(w)

	s.runChannels(w, control)
	s.ticks++
	s.outcome, s.changed = cmp.Or(control.Replay, &s.recorder.Outcome), pool.ResetBuffer(s.changed, len(s.changed))
	return s.outcome
}

// findTasks calls tryRelocate for each entity that may have changed. It takes the entities in
// groups, so that the cache misses on a group's Entities overlap.
func (s *System) findTasks(w *world.World) {
	var group [16]world.Slot
	for slot := 0; slot < len(w.Bodies); {
		count := 0
		for ; slot < len(w.Bodies) && count < len(group); slot++ {
			if !s.unchanged(&s.placed[slot], &w.Bodies[slot]) {
				simd.Prefetch(w.Entities[slot : slot+1])
				group[count], count = world.Slot(slot), count+1
			}
		}
		for _, changed := range group[:count] {
			s.tryRelocate(w, changed)
		}
	}
}

// unchanged is a fast check that tryRelocate has nothing to do for an entity. That is
// true of most entities on most ticks.
func (s *System) unchanged(p *grid.Placement, b *world.Body) bool {
	size := int64(s.rule.CellCm)
	x, y := int64(b.Pos.X)-int64(p.Cell.X)*size, int64(b.Pos.Y)-int64(p.Cell.Y)*size // from the cell's corner
	return uint64(x) < uint64(size) && uint64(y) < uint64(size) && p.Present && b.Alive && !b.Revised &&
		p.Player == b.Player && p.Space.Region == b.Region && p.ExtentCm == b.ExtentCm && p.ReachCm == b.ReachCm
}

// tryRelocate is the second half of TryRelocate. The position is already
// written; only a change of cell gives the workers anything to do.
func (s *System) tryRelocate(w *world.World, slot world.Slot) {
	body := w.Bodies[slot]
	body.Player, body.ExtentCm = body.Player || body.Eye, w.RangeExtentCm(slot)
	if !body.Player {
		body.ReachCm = 0 // only an observer's reach matters
	}
	to := placeBody(s.rule, &body)
	if to.Present {
		to.Space.Instance = s.instances.number(w.Entities[slot].Instance)
	}
	if s.config.CentreOnly {
		to.ExtentCm = 0
	}
	from := s.placed[slot]
	if s.placed[slot] = to; s.ticks == 0 {
		return // see pushes
	}
	for a := range actions(slot, from, to) {
		t := task{a, s.workerOf(w, slot)}
		if a.despawn {
			s.despawns = append(s.despawns, t)
		} else {
			s.moves = append(s.moves, t)
		}
	}
}

// pushes yields the tasks of the first tick. There is one for every entity, so they are not stored.
func (s *System) pushes(w *world.World) iter.Seq[task] {
	return func(yield func(task) bool) {
		for i, to := range s.placed {
			if slot := world.Slot(i); to.Present && !yield(task{action{entity: slot, to: to}, s.workerOf(w, slot)}) {
				return
			}
		}
	}
}

func (s *System) workerOf(w *world.World, slot world.Slot) int {
	return int(uint32(w.Entities[slot].Worker) % uint32(s.config.Workers))
}

func (s *System) runChannel(ch *channel, w *world.World, choose func([]Pending) int) {
	// Despawns go first, so that an id that respawns leaves before it enters again.
	s.runRound(ch, s.despawns, choose)
	firstEvent := len(s.recorder.Events)
	if s.ticks == 0 {
		for _, store := range ch.stores {
			store.grid.Reserve(len(w.Bodies))
		}
		ch.runSequentially(s.pushes(w))
	} else {
		s.runRound(ch, s.moves, choose)
	}
	if ch.batch != nil {
		ch.workers[0].pairCount += ch.batch.apply(&ch.pairs, s.recorder.Events[firstEvent:])
	}
	for i, scanner := range ch.scanners {
		if scanner.scanDue(s.ticks) {
			s.runScan(scanner, ch.workers[i], w)
		}
	}
	for _, worker := range ch.workers {
		s.recorder.Costs.Add(worker.costs)
		worker.costs = Costs{}
	}
}

// runScan scans one worker's entities. The replicas have converged by now, so the
// order in which the workers scan does not affect the resulting pairs.
func (s *System) runScan(scanner scanner, worker *worker, w *world.World) {
	defer s.stopTimer(s.startTimer())
	for i, p := range s.placed {
		if slot := world.Slot(i); p.Present && s.workerOf(w, slot) == worker.id {
			scanner.scan(slot, converged{})
		}
	}
	worker.traceBackgroundStep(Repair)
}

// converged is the moveTracker for replicas that already hold every move.
type converged struct{}

func (converged) lastMove(world.Slot) depot.Index { return 0 }

// Entered returns, in Slot order, the subjects that a channel has entered for a player.
// The player's Slot must exist in the World of the last Tick. The result is valid until
// the next Tick, and must not be changed.
func (s *System) Entered(c Channel, player world.Slot) []world.Slot {
	return s.channel(c).pairs.subjects[player]
}

// Candidates is Entered on the Visual Channel. Candidates, Changed and Pairs
// implement interest.Offer.
func (s *System) Candidates(player world.Slot) []world.Slot {
	return s.channels[Visual].pairs.subjects[player]
}

// Changed returns the pair of each of the last Tick's Visual events. The result is
// valid until the next Tick.
func (s *System) Changed() []world.Pair {
	s.changedMu.Lock()
	defer s.changedMu.Unlock()
	if len(s.changed) == 0 && s.outcome != nil {
		events := s.outcome.Events
		changed := slices.Grow(s.changed, len(events))
		for i := range events {
			if e := &events[i]; e.Channel == Visual {
				changed = append(changed, e.Pair)
			}
		}
		s.changed = changed
	}
	return s.changed
}

// Pairs returns how many pairs are entered on the Visual Channel.
func (s *System) Pairs() (n int) {
	for _, w := range s.channels[Visual].workers {
		n += w.pairCount
	}
	return n
}

// Clone returns an independent System that continues from the same tick.
func (s *System) Clone() *System {
	c := NewSystem(s.config, s.rule.ReachCm, s.seed)
	c.ticks, c.lockstep, c.placed = s.ticks, s.lockstep, slices.Clone(s.placed)
	c.instances = s.instances.clone()
	for i, ch := range c.channels {
		ch.copyFrom(s.channels[i])
	}
	return c
}

// Bytes estimates how much memory a Clone uses.
func (s *System) Bytes() int {
	n := len(s.placed) * int(unsafe.Sizeof(grid.Placement{}))
	for _, ch := range s.channels {
		n += ch.pairs.bytes() + len(ch.stores)*ch.stores[0].grid.Bytes()
		if s.config.Schedule == Threads {
			n += threadedDepotSlots * 2 * int(unsafe.Sizeof(action{}))
		}
	}
	return n
}
