// Package sched runs workers one step at a time, in an order that can be
// chosen and repeated.
package sched

// Worker is a sequence of steps.
type Worker interface {
	// Busy reports whether the worker has a next step. It changes nothing.
	Busy() bool
	// Ready reports whether the next step can run now. It changes nothing.
	Ready() bool
	// Step takes the next step. skippedTurns counts the turns on which it was not Ready.
	Step(skippedTurns int)
}

// Order chooses which worker takes each step.
type Order interface {
	// Next returns one of runnable, which is ascending and not empty.
	Next(runnable []int) int
}

// Simulator is a deterministic scheduler. It reuses its buffers from one Run to the
// next. The zero Simulator is ready to use.
type Simulator[W Worker] struct{ runnable, skipped []int }

// Run steps the workers until none is Busy. It panics if the workers deadlock.
func (s *Simulator[W]) Run(workers []W, order Order) {
	s.skipped = append(s.skipped[:0], make([]int, len(workers))...)
	for {
		waiting := 0
		s.runnable = s.runnable[:0]
		for i, w := range workers {
			switch {
			case !w.Busy():
			case w.Ready():
				s.runnable = append(s.runnable, i)
			default:
				s.skipped[i]++
				waiting++
			}
		}
		if len(s.runnable) == 0 {
			if waiting > 0 {
				panic("sched: deadlock: every busy worker is waiting for another worker")
			}
			return
		}
		i := order.Next(s.runnable)
		workers[i].Step(s.skipped[i])
		s.skipped[i] = 0
	}
}
