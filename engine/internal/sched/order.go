package sched

import (
	"slices"

	"aoiviz/engine/internal/rng"
)

// Lockstep gives one step to each worker in turn, after following Script.
type Lockstep struct {
	// Script is what is left of an exact order. A worker that cannot run when
	// its entry comes up loses that entry.
	Script []int
	// From is the lowest worker whose turn it is.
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

// Random draws each step's worker.
type Random struct{ RNG rng.SplitMix64 }

// Next implements Order.
func (r *Random) Next(runnable []int) int { return runnable[r.RNG.IntN(len(runnable))] }
