package main

import (
	"fmt"
	"runtime"
	"slices"

	"aoiviz/engine/ranges"
)

func zones() (rows []row) {
	for _, w := range []struct {
		name  string
		build func() *zone
		ticks int
		goal  float64
	}{
		{"zone of 1,000", func() *zone { return sparse(1000) }, 100, 0},
		{"zone of 3,000", func() *zone { return sparse(3000) }, 40, 0},
		{"zone of 10,000", func() *zone { return sparse(10_000) }, 20, 10},
		{"zone of 30,000", func() *zone { return sparse(30_000) }, 10, 0},
		{"zone of 100,000", func() *zone { return sparse(100_000) }, 10, 6},
		{"hotspot", hotspot, 20, 4},
	} {
		t := race(w.ticks, watching(w.build(), newOurs), watching(w.build(), newRTree), watching(w.build(), newQuadTree))
		r := ahead("range and interest, "+w.name, w.goal, t[0], "rtree", t[1])
		r.measured += ", orb " + ms(t[2])
		rows = append(rows, r)
	}
	return rows
}

func upsets() (rows []row) {
	t := race(60, watching(sparse(10_000), newOurs), watching(sparse(10_000).withBoss(), newOurs), watching(sparse(10_000).withTeleports(100), newOurs),
		watching(sparse(10_000).withTeleports(10), newOurs))
	for i, what := range []string{"a boss of radius 600 m", "1% teleporting each tick", "0.1% teleporting each tick"} {
		cost := ratio(t[i+1], t[0])
		rows = append(rows, row{"the zone with " + what, "at most 1.5× the time", fmt.Sprintf("%.2f×: %s, from %s", cost, ms(t[i+1]), ms(t[0])), cost <= 1.5})
	}
	rows[2].goal = ""
	return rows
}

func stepping(c *crush) runner { return timed(c.steer, c.step) }

// steady counts once the buffers have found their sizes.
func steady() []row {
	const count, settling, ticks = 10_000, 1000, 500
	z, pawns := sparse(count), stepping(newCrush(ours(1)))
	empty := liveBytes()
	watch := watching(z, newOurs)
	spend(settling, watch)
	each := (liveBytes() - empty) / count
	spend(settling, pawns)
	inZone, inCrush := allocations(ticks, watch), allocations(ticks, pawns)
	return []row{
		{"allocations a tick", "none", fmt.Sprintf("%.2g in range and interest, %.2g in the solver", inZone, inCrush), inZone+inCrush == 0},
		{"memory of range and interest, zone", "1 KB an entity", fmt.Sprint(each, " B"), each <= 1000},
	}
}

func solving() []row {
	crushes := []*crush{newCrush(ours(1)), newCrush(newChipmunk)}
	t := race(20, stepping(crushes[0]), stepping(crushes[1]))
	var mean, worst [2]float64
	for i, c := range crushes {
		var depths []float64
		for range 50 {
			stepping(c)()
			depths = c.overlaps(depths)
		}
		for _, depth := range depths {
			mean[i] += depth / float64(len(depths))
		}
		worst[i] = slices.Max(depths)
	}
	return []row{ahead("solver, crush", 4, t[0], "cp", t[1]), {
		"its mean and worst overlap", "no more than cp's",
		fmt.Sprintf("%.1f and %.0f cm, cp %.1f and %.0f cm", mean[0], worst[0], mean[1], worst[1]), mean[0] <= mean[1] && worst[0] <= worst[1],
	}}
}

func twoThreads() []row {
	runtime.GOMAXPROCS(2)
	interest := func(z *zone, threads int) runner {
		c := newChain(threads)
		return timed(func() { z.move(); c.ranges.Tick(&z.World, ranges.Control{}) }, func() { c.interest.Follow(&z.World, c.ranges) })
	}
	compare := func(what string, ticks int, two, one runner) row {
		t := race(ticks, two, one)
		return ahead(what+", on two threads", 1.5, t[0], "one thread", t[1])
	}
	return []row{
		compare("solver, crush", 60, stepping(newCrush(ours(2))), stepping(newCrush(ours(1)))),
		compare("interest, zone of 10,000", 100, interest(sparse(10_000), 2), interest(sparse(10_000), 1)),
		compare("interest, zone of 100,000", 20, interest(sparse(100_000), 2), interest(sparse(100_000), 1)),
		compare("interest, hotspot", 40, interest(hotspot(), 2), interest(hotspot(), 1)),
	}
}
