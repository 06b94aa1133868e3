package ranges

import (
	"slices"
	"unsafe"

	"aoiviz/engine/internal/dice"
	"aoiviz/engine/internal/sched"
	"aoiviz/engine/world"
)

// System runs relocation a tick at a time. It is a pure function of its Config,
// its seed and the worlds that it is given.
type System struct {
	config   Config
	rule     Rule
	seed     uint64
	ticks    int
	script   []int       // what is left of config.Order
	placed   []Placement // by Slot: as the last tick left it
	channels []*channel

	despawns, moves []task
	outcome         Outcome
}

// task is an action and the worker that it runs on.
type task struct {
	action
	worker int
}

// NewSystem returns a System with no entities, for players that see reachCm far.
func NewSystem(config Config, reachCm int32, seed uint64) *System {
	s := &System{config: config, rule: config.Rule(reachCm), seed: seed, script: config.Order}
	for id, strategy := range config.Strategy.Channels() {
		s.channels = append(s.channels, newChannel(Channel(id), strategy, s.rule, config.Workers, &s.outcome))
	}
	return s
}

// Tick brings every replica up to date with w, and returns what the workers
// did on the way. The Outcome is valid until the next Tick.
func (s *System) Tick(w *world.World) *Outcome {
	s.outcome.reset()
	s.despawns, s.moves = s.despawns[:0], s.moves[:0]
	s.grow(len(w.Bodies))
	for slot := range w.Bodies {
		s.tryRelocate(w, world.Slot(slot))
	}

	for _, ch := range s.channels {
		if s.ticks == 0 {
			s.runInTurn(ch, s.moves)
		} else {
			// Despawns go first, so that an id which comes back leaves before it enters.
			s.race(ch, s.despawns)
			s.race(ch, s.moves)
		}
		if ch.strategy == B && s.ticks > 0 && s.ticks%s.config.ScanEvery == 0 {
			s.scan(ch, w)
		}
		for _, worker := range ch.workers {
			s.outcome.Costs.Add(worker.costs)
			worker.costs = Costs{}
		}
	}
	s.ticks++
	return &s.outcome
}

func (s *System) grow(slots int) {
	missing := slots - len(s.placed)
	s.placed = append(s.placed, make([]Placement, missing)...)
	for _, ch := range s.channels {
		ch.pairs = append(ch.pairs, make(pairSet, missing)...)
	}
}

// tryRelocate is the second half of TryRelocate. The position is already
// written; only a change of cell gives the workers anything to do.
func (s *System) tryRelocate(w *world.World, slot world.Slot) {
	var to Placement
	if b := &w.Bodies[slot]; b.Alive {
		to = Placement{Present: true, Player: b.Player, Region: b.Region, Cell: s.rule.CellOf(b.Pos), ExtentCm: b.ExtentCm}
	}
	from := s.placed[slot]
	if from == to {
		return
	}
	s.placed[slot] = to

	worker := s.workerOf(w, slot)
	if !to.Present {
		s.despawns = append(s.despawns, task{action{entity: slot, from: from, despawn: true}, worker})
		return
	}
	if from.Present && from.Region != to.Region {
		s.moves = append(s.moves, task{action{entity: slot, from: from}, worker})
		from = Placement{}
	}
	s.moves = append(s.moves, task{action{entity: slot, from: from, to: to}, worker})
}

func (s *System) workerOf(w *world.World, slot world.Slot) int {
	return int(w.Entities[slot].Worker) % s.config.Workers
}

// runInTurn runs each task whole before the next, so that none can race.
func (s *System) runInTurn(ch *channel, tasks []task) {
	for _, t := range tasks {
		w := ch.workers[t.worker]
		w.tasks = append(w.tasks, t.action)
		w.Work(func() int { return 0 })
		ch.converge()
	}
}

// race runs the tasks with their steps interleaved as the schedule says.
func (s *System) race(ch *channel, tasks []task) {
	if len(tasks) == 0 {
		return
	}
	for _, t := range tasks {
		w := ch.workers[t.worker]
		w.tasks = append(w.tasks, t.action)
	}
	ch.makeRoom(len(tasks))

	if s.config.Schedule == Random {
		sched.Simulate(ch.workers, &sched.Random{Dice: dice.New(s.seed, ^uint64(s.ticks))})
	} else {
		order := sched.Lockstep{Script: s.script}
		sched.Simulate(ch.workers, &order)
		s.script = order.Script
	}
	ch.converge()
}

func (s *System) scan(ch *channel, w *world.World) {
	for i, p := range s.placed {
		if slot := world.Slot(i); p.Present {
			ch.workers[s.workerOf(w, slot)].scan(slot, s.config.Scan)
		}
	}
}

// Entered returns, in Slot order, the subjects that a channel has entered for
// a player. It is valid until the next Tick and must not be changed.
func (s *System) Entered(c Channel, player world.Slot) []world.Slot {
	return s.channels[min(int(c), len(s.channels)-1)].pairs[player].subjects
}

// Clone returns a System that carries on from the same tick, independently.
func (s *System) Clone() *System {
	c := &System{
		config: s.config, rule: s.rule, seed: s.seed, ticks: s.ticks, script: s.script,
		placed: slices.Clone(s.placed),
	}
	for _, ch := range s.channels {
		c.channels = append(c.channels, ch.clone(&c.outcome))
	}
	return c
}

// Bytes estimates the memory of a Clone.
func (s *System) Bytes() int {
	n := len(s.placed) * int(unsafe.Sizeof(Placement{}))
	for _, ch := range s.channels {
		n += ch.pairs.bytes() + len(ch.workers)*ch.workers[0].replica.Bytes()
	}
	return n
}
