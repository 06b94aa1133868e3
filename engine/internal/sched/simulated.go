// Package sched runs workers one step at a time, in an order that can be
// chosen and repeated.
package sched

import "iter"

// Worker is a sequence of steps.
type Worker interface {
	// Work runs every step, calling turn before each. Turn returns once the
	// Worker is Ready and chosen, with the number of turns that it was not Ready.
	Work(turn func() (skipped int))
	// Ready reports whether the next step can run. It changes nothing.
	Ready() bool
}

// Order chooses who takes each step.
type Order interface {
	// Next returns one of runnable, which is ascending and not empty.
	Next(runnable []int) int
}

// Simulate runs the workers to their ends, one step at a time. It panics if
// all that are left wait for each other.
func Simulate[W Worker](workers []W, order Order) {
	type coroutine struct {
		resume  func() (struct{}, bool)
		live    bool
		skipped int
	}
	coroutines := make([]coroutine, len(workers))
	live := 0
	for i, w := range workers {
		c := &coroutines[i]
		// Every coroutine runs to its end, so none needs stopping.
		c.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
			w.Work(func() int {
				c.skipped = 0
				yield(struct{}{})
				return c.skipped
			})
		})
		if _, c.live = c.resume(); c.live {
			live++
		}
	}

	runnable := make([]int, 0, len(workers))
	for live > 0 {
		runnable = runnable[:0]
		for i, w := range workers {
			switch c := &coroutines[i]; {
			case !c.live:
			case w.Ready():
				runnable = append(runnable, i)
			default:
				c.skipped++
			}
		}
		if len(runnable) == 0 {
			panic("sched: every worker waits for another")
		}
		c := &coroutines[order.Next(runnable)]
		if _, c.live = c.resume(); !c.live {
			live--
		}
	}
}
