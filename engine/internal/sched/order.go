package sched

import (
	"slices"

	"aoiviz/engine/internal/rng"
)

// Lockstep gives one step to each worker in turn, after following Script.
type Lockstep struct {
	// Script lists the workers that take the next steps, in order. An entry is
	// skipped if its worker cannot run at that point.
	Script []int
	// From is where the search for the next runnable worker starts.
	From int
}

// Next implements Order.
func (l *Lockstep) Next(runnable []int) int {
	chosen := l.choose(runnable)
	l.From = chosen + 1
	return chosen
}

func (l *Lockstep) choose(runnable []int) int {
	for len(l.Script) > 0 {
		w := l.Script[0]
		l.Script = l.Script[1:]
		if slices.Contains(runnable, w) {
			return w
		}
	}
	i, _ := slices.BinarySearch(runnable, l.From)
	return runnable[i%len(runnable)]
}

// Random picks each step's worker at random.
type Random struct{ RNG rng.SplitMix64 }

// Next implements Order.
func (r *Random) Next(runnable []int) int { return runnable[r.RNG.IntN(len(runnable))] }
