// Package sched runs workers one step at a time, in an order that can be
// chosen and repeated.
package sched

// Worker is a sequence of steps.
type Worker interface {
	// Busy reports whether it has a next step, and Ready whether that can run. Neither changes anything.
	Busy() bool
	Ready() bool
	// Step takes it, after so many turns on which it was not Ready.
	Step(skipped int)
}

// Order chooses who takes each step.
type Order interface {
	// Next returns one of runnable, which is ascending and not empty.
	Next(runnable []int) int
}

// Simulator keeps its buffers from one run to the next. The zero Simulator is ready.
type Simulator[W Worker] struct{ runnable, skipped []int }

// Run takes the workers to their ends. It panics if all that are left wait for each other.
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
				panic("sched: every worker waits for another")
			}
			return
		}
		i := order.Next(s.runnable)
		workers[i].Step(s.skipped[i])
		s.skipped[i] = 0
	}
}
