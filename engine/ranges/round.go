package ranges

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"aoiviz/engine/internal/rng"
)

// runSequentially finishes each task before it starts the next, so that no tasks race.
func (ch *channel) runSequentially(tasks iter.Seq[task]) {
	for t := range tasks {
		ch.workers[t.worker].relocate(t.action)
		ch.converge()
	}
}

// runRound runs the tasks concurrently, with their steps interleaved by choose or
// else by the Config's Schedule. Then it brings every replica up to date.
func (s *System) runRound(ch *channel, tasks []task, choose func([]Pending) int) {
	if len(tasks) == 0 {
		return
	}
	defer s.stopTimer(s.startTimer())
	defer ch.converge()
	for _, t := range tasks {
		w := ch.workers[t.worker]
		w.tasks = append(w.tasks, t.action)
	}
	if choose == nil && s.config.Schedule == Threads {
		ch.runOnThreads()
		return
	}

	// A simulated worker with no task does not read the depot until the round ends,
	// so the depot needs room for every task of the round.
	if ch.depot.Capacity() < len(tasks) {
		ch.resetDepot(2*len(tasks), ch.depot.Head())
	}
	for _, w := range ch.workers {
		w.startNextTask()
	}
	switch {
	case choose != nil:
		s.simulator.Run(ch.workers, &callerOrder{workers: ch.workers, choose: choose})
	case s.config.Schedule == Random:
		s.random.RNG = rng.New(s.seed, ^uint64(s.ticks))
		s.simulator.Run(ch.workers, &s.random)
	default:
		s.lockstep.From = 0
		s.simulator.Run(ch.workers, &s.lockstep)
	}
}

// startTimer and stopTimer measure Costs.Elapsed. They do so only under Threads,
// because the result of a simulation must not depend on the clock.
func (s *System) startTimer() (start time.Time) {
	if s.config.Schedule == Threads {
		start = time.Now()
	}
	return start
}

func (s *System) stopTimer(start time.Time) {
	if s.config.Schedule == Threads {
		s.recorder.Costs.Elapsed += time.Since(start)
	}
}

// callerOrder is the sched.Order that asks Control.Choose.
type callerOrder struct {
	workers []*worker
	choose  func([]Pending) int
	pending []Pending
}

func (c *callerOrder) Next(runnable []int) int {
	c.pending = c.pending[:0]
	for _, w := range runnable {
		c.pending = append(c.pending, Pending{Worker: w, Kind: c.workers[w].next, Channel: c.workers[w].channel.id})
	}
	worker := c.choose(c.pending)
	if !slices.Contains(runnable, worker) {
		panic(fmt.Sprintf("ranges: Control.Choose chose worker %d, which is not among %v", worker, runnable))
	}
	return worker
}
