package main

import (
	"fmt"
	"runtime"
	"slices"

	"aoiviz/engine/ranges"
)

func benchZones() (rows []row) {
	for _, w := range []struct {
		name  string
		build func() *zone
		ticks int
	}{
		{"zone of 1,000", func() *zone { return sparse(1000) }, 100},
		{"zone of 3,000", func() *zone { return sparse(3000) }, 40},
		{"zone of 10,000", func() *zone { return sparse(10_000) }, 20},
		{"zone of 30,000", func() *zone { return sparse(30_000) }, 10},
		{"zone of 100,000", func() *zone { return sparse(100_000) }, 10},
		{"hotspot", hotspot, 20},
	} {
		t := measure(w.ticks, zoneRunner(w.build(), newOurs), zoneRunner(w.build(), newRTree), zoneRunner(w.build(), newQuadTree))
		r := speedup("range and interest, "+w.name, t[0], "rtree", t[1])
		r.measured += ", orb " + ms(t[2])
		rows = append(rows, r)
	}
	return rows
}

func benchZoneVariants() (rows []row) {
	t := measure(60, zoneRunner(sparse(10_000), newOurs), zoneRunner(sparse(10_000).withBoss(), newOurs), zoneRunner(sparse(10_000).withTeleports(100), newOurs),
		zoneRunner(sparse(10_000).withTeleports(10), newOurs), zoneRunner(sparse(10_000).withRules(), newOurs))
	for i, what := range []string{"a boss of radius 600 m", "1% teleporting each tick", "0.1% teleporting each tick", "1% using each relevancy rule"} {
		rows = append(rows, cost("the zone with "+what, t[i+1], t[0]))
	}
	return rows
}

func crushRunner(c *crush) runner { return timed(c.steer, c.step) }

// benchMemory measures after a warm-up, when the buffers have stopped growing.
func benchMemory() []row {
	const count, settling, ticks = 10_000, 1000, 500
	z, pawns := sparse(count), crushRunner(newCrush(ours(1)))
	empty := liveBytes()
	watch := zoneRunner(z, newOurs)
	runTicks(settling, watch)
	each := (liveBytes() - empty) / count
	runTicks(settling, pawns)
	inZone, inCrush := allocations(ticks, watch), allocations(ticks, pawns)
	return []row{
		{"allocations a tick", fmt.Sprintf("%.2g in range and interest, %.2g in the solver", inZone, inCrush)},
		{"memory of range and interest, zone", fmt.Sprint(each, " B an entity")},
	}
}

func benchSolver() []row {
	crushes := []*crush{newCrush(ours(1)), newCrush(newChipmunk)}
	t := measure(20, crushRunner(crushes[0]), crushRunner(crushes[1]))
	var mean, worst [2]float64
	for i, c := range crushes {
		var depths []float64
		for range 50 {
			crushRunner(c)()
			depths = c.overlaps(depths)
		}
		for _, depth := range depths {
			mean[i] += depth / float64(len(depths))
		}
		worst[i] = slices.Max(depths)
	}
	return []row{speedup("solver, crush", t[0], "cp", t[1]), {
		"mean and worst overlap in the crush",
		fmt.Sprintf("%.1f and %.0f cm, cp %.1f and %.0f cm", mean[0], worst[0], mean[1], worst[1]),
	}}
}

func benchThreads() []row {
	runtime.GOMAXPROCS(2)
	interest := func(z *zone, threads int) runner {
		c := newChain(threads)
		return timed(func() { z.move(); c.ranges.Tick(&z.World, ranges.Control{}) }, func() { c.interest.Follow(&z.World, c.ranges) })
	}
	compare := func(what string, ticks int, two, one runner) row {
		t := measure(ticks, two, one)
		return speedup(what+", on two threads", t[0], "one thread", t[1])
	}
	return []row{
		compare("solver, crush", 60, crushRunner(newCrush(ours(2))), crushRunner(newCrush(ours(1)))),
		compare("interest, zone of 10,000", 100, interest(sparse(10_000), 2), interest(sparse(10_000), 1)),
		compare("interest, zone of 100,000", 20, interest(sparse(100_000), 2), interest(sparse(100_000), 1)),
		compare("interest, hotspot", 40, interest(hotspot(), 2), interest(hotspot(), 1)),
	}
}
