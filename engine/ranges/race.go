package ranges

import (
	"fmt"
	"slices"
	"time"

	"aoiviz/engine/internal/rng"
)

// runInTurn runs each task whole before the next, so that none can race.
func (ch *channel) runInTurn(tasks []task) {
	for _, t := range tasks {
		ch.workers[t.worker].relocate(t.action)
		ch.converge()
	}
}

// race runs the tasks with their steps interleaved as the schedule says.
func (s *System) race(ch *channel, tasks []task, choose func([]Pending) int) {
	if len(tasks) == 0 {
		return
	}
	defer s.timed()()
	defer ch.converge()
	for _, t := range tasks {
		w := ch.workers[t.worker]
		w.tasks = append(w.tasks, t.action)
	}
	if choose == nil && s.config.Schedule == Threads {
		ch.runOnThreads()
		return
	}

	// A simulated worker with no task does not read until the round ends, so a
	// smaller depot would never drain.
	if ch.depot.Capacity() < len(tasks) {
		ch.restart(2*len(tasks), ch.depot.Head())
	}
	for _, w := range ch.workers {
		w.nextTask()
	}
	switch {
	case choose != nil:
		s.simulator.Run(ch.workers, &chosen{workers: ch.workers, choose: choose})
	case s.config.Schedule == Random:
		s.random.RNG = rng.New(s.seed, ^uint64(s.ticks))
		s.simulator.Run(ch.workers, &s.random)
	default:
		s.lockstep.From = 0
		s.simulator.Run(ch.workers, &s.lockstep)
	}
}

// timed starts a stopwatch for the Costs, under Threads alone: no clock may
// reach the result of a simulation.
func (s *System) timed() (stop func()) {
	if s.config.Schedule != Threads {
		return func() {}
	}
	start := time.Now()
	return func() { s.recorder.Costs.Elapsed += time.Since(start) }
}

// chosen is the sched.Order that a Control gives.
type chosen struct {
	workers []*worker
	choose  func([]Pending) int
	pending []Pending
}

func (c *chosen) Next(runnable []int) int {
	c.pending = c.pending[:0]
	for _, w := range runnable {
		c.pending = append(c.pending, Pending{Worker: w, Kind: c.workers[w].steps[0], Channel: c.workers[w].channel.id})
	}
	worker := c.choose(c.pending)
	if !slices.Contains(runnable, worker) {
		panic(fmt.Sprintf("ranges: Control.Choose chose worker %d, which is not among %v", worker, runnable))
	}
	return worker
}
