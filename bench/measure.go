package main

import (
	"runtime"
	"slices"
	"time"
)

// runner does one tick, and returns how long the part that counts took.
type runner func() time.Duration

func timed(prepare, work func()) runner {
	return func() time.Duration {
		prepare()
		start := time.Now()
		work()
		return time.Since(start)
	}
}

func watching(z *zone, build func(*zone) watcher) runner {
	w := build(z)
	return timed(z.move, func() { w.update(&z.World) })
}

// rounds is how many turns each runner gets. They alternate, so that a noisy spell falls on all.
const rounds = 7

// race returns the time of a tick for each: its mean over the best of its turns. A
// neighbour on the machine only ever adds time, so the best says most about the code.
func race(ticks int, runners ...runner) []time.Duration {
	const warmUp = 20
	best := slices.Repeat([]time.Duration{time.Hour}, len(runners))
	for _, run := range runners {
		spend(min(ticks-1, warmUp), run)
	}
	for range rounds {
		for i, run := range runners {
			runtime.GC()                // of the last one's garbage
			spend(min(ticks-1, 1), run) // to fill the cache again
			best[i] = min(best[i], spend(ticks, run)/time.Duration(ticks))
		}
	}
	return best
}

func spend(ticks int, run runner) (total time.Duration) {
	for range ticks {
		total += run()
	}
	return total
}

// allocations returns the mean number in a tick.
func allocations(ticks int, run runner) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	spend(ticks, run)
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / float64(ticks)
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
