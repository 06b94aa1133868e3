package main

import (
	"runtime"
	"slices"
	"time"
)

// runner runs one tick, and returns how long the measured part of it took.
type runner func() time.Duration

func timed(prepare, work func()) runner {
	return func() time.Duration {
		prepare()
		start := time.Now()
		work()
		return time.Since(start)
	}
}

func zoneRunner(z *zone, build func(*zone) tracker) runner {
	w := build(z)
	return timed(z.move, func() { w.update(&z.World) })
}

// rounds is how many turns each runner gets. They alternate, so that noise affects all alike.
const rounds = 7

// measure returns each runner's mean time for a tick, in its fastest turn. Other work on
// the machine only ever adds time, so the fastest turn says most about the code.
func measure(ticks int, runners ...runner) []time.Duration {
	const warmUp = 20
	best := slices.Repeat([]time.Duration{time.Hour}, len(runners))
	for _, run := range runners {
		runTicks(min(ticks-1, warmUp), run)
	}
	for range rounds {
		for i, run := range runners {
			runtime.GC()                   // collect the previous runner's garbage
			runTicks(min(ticks-1, 1), run) // warm the CPU caches again
			best[i] = min(best[i], runTicks(ticks, run)/time.Duration(ticks))
		}
	}
	return best
}

func runTicks(ticks int, run runner) (total time.Duration) {
	for range ticks {
		total += run()
	}
	return total
}

// allocations returns the mean number of allocations in a tick.
func allocations(ticks int, run runner) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	runTicks(ticks, run)
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / float64(ticks)
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
