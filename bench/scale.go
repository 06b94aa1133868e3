package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"
)

// workload is a scenario that the check command runs with every stage on.
type workload struct {
	name     string
	scenario string // or "" for the bundled scenario with that name
	ticks    int
	threads  int // 0 means 1
}

const capsules = "shape: {kind: capsule, radius: 0.4, height: 1.8}"

// crowdScenario is one crowd in a square that gives each entity share square metres.
func crowdScenario(count int, share float64, keys string) string {
	half := math.Round(math.Sqrt(float64(count)*share)) / 2
	return fmt.Sprintf("crowds: [{count: %d, area: [%g, %g, %g, %g], speed: 5, %s}]\n", count, -half, -half, half, half, keys)
}

func shardScenario(count int) string { return crowdScenario(count, 400, "players: 0.1, "+capsules) }

// instancesScenario has five entities in each instance, all at the same coordinates.
func instancesScenario(instances int) string {
	var text strings.Builder
	for i := range instances {
		fmt.Fprintf(&text, "  - {count: 5, area: [-10, -10, 10, 10], speed: 2, players: 0.4, instance: raid-%d, %s}\n", i, capsules)
	}
	return "crowds:\n" + text.String()
}

// obstaclesScenario has 200 pawns in the middle of a map that is 2 km wide, with obstacles all over the map.
func obstaclesScenario(key string, count int, obstacleAt func(x, y int) string) string {
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for range count {
		fmt.Fprintf(&text, "  - {%s}\n", obstacleAt(random.IntN(2000)-1000, random.IntN(2000)-1000))
	}
	return crowdScenario(200, 1250, "players: 0.5, "+capsules) + key + ":\n" + text.String()
}

func wallAt(x, y int) string { return fmt.Sprintf("from: [%d, %d], to: [%d, %d]", x, y, x+x%10, y+5) }

func blockAt(x, y int) string {
	return fmt.Sprintf("at: [%d, %d], opaque: true, shape: {kind: cube, size: [4, 4, 4]}", x, y)
}

// usage is what one run of a program cost.
type usage struct {
	time      time.Duration
	peakBytes int64 // 0 if the system does not say
}

func (u usage) String() string {
	return fmt.Sprintf("%.3g s and %d MB", u.time.Seconds(), u.peakBytes/1e6)
}

// bestUsage runs each program a few times, in turns, and returns the fastest run of each.
func bestUsage(w workload, turns int, programs ...string) []usage {
	best := slices.Repeat([]usage{{time: time.Hour}}, len(programs))
	for range turns {
		for i, program := range programs {
			if u := runCheck(program, w); u.time < best[i].time {
				best[i] = u
			}
		}
	}
	return best
}

// benchScale compares the whole chain with the baseline program, if there is one, on large scenes.
func benchScale() (rows []row) {
	program, folder := buildProgram()
	defer os.RemoveAll(folder)
	for _, c := range []struct {
		name, scenario string
		ticks          int
	}{
		{"hotspot", "", 100},
		{"siege: 1,000 players in a 35 m square", crowdScenario(1000, 1.225, "players: 1"), 20},
		{"shard: 100,000 capsules, one in ten a player", shardScenario(100_000), 40},
		{"1,000 instances of 5 entities", instancesScenario(1000), 20},
		{"5,000 walls and 200 pawns", obstaclesScenario("walls", 5000, wallAt), 100},
		{"2,000 blocks and 200 pawns", obstaclesScenario("blocks", 2000, blockAt), 100},
	} {
		w := workload{name: c.name, scenario: c.scenario, ticks: c.ticks}
		what := fmt.Sprintf("`check` for %d ticks, %s", w.ticks, w.name)
		if *baseline == "" {
			rows = append(rows, row{what, bestUsage(w, 3, program)[0].String()})
			continue
		}
		u := bestUsage(w, 3, program, *baseline)
		memory := float64(u[0].peakBytes) / float64(max(u[1].peakBytes, 1))
		rows = append(rows, row{what, fmt.Sprintf("%.3g× as fast, in %.2f× the memory: %v, baseline %v", ratio(u[1].time, u[0].time), memory, u[0], u[1])})
	}
	return rows
}

// benchShardThreads runs the whole chain on two threads. It subtracts a short run from a long run, so that
// loading and the first ticks do not count.
func benchShardThreads() []row {
	const short, long = 5, 65
	program, folder := buildProgram()
	defer os.RemoveAll(folder)
	best := map[workload]time.Duration{}
	shard := func(threads, ticks int) workload {
		return workload{scenario: shardScenario(100_000), ticks: ticks, threads: threads}
	}
	for range 3 {
		for _, w := range []workload{shard(1, short), shard(2, short), shard(1, long), shard(2, long)} {
			best[w] = min(cmp.Or(best[w], time.Hour), runCheck(program, w).time)
		}
	}
	tick := func(threads int) time.Duration {
		return (best[shard(threads, long)] - best[shard(threads, short)]) / (long - short)
	}
	return []row{speedup("a tick of `check` on the shard, on two threads", tick(2), "one thread", tick(1))}
}

// benchGrowth measures whether the cost grows faster than the scene does.
func benchGrowth() []row {
	program, folder := buildProgram()
	defer os.RemoveAll(folder)
	compare := func(what string, ticks int, large, small string) row {
		l, s := bestUsage(workload{scenario: large, ticks: ticks}, 2, program)[0], bestUsage(workload{scenario: small, ticks: ticks}, 2, program)[0]
		return row{fmt.Sprintf("`check` for %d ticks, %s", ticks, what), fmt.Sprintf("%.3g× the time: %v, from %v", ratio(l.time, s.time), l, s)}
	}
	return []row{
		compare("10,000 instances against 1,000", 20, instancesScenario(10_000), instancesScenario(1000)),
		compare("a shard of 1,000,000 against 100,000", 2, shardScenario(1_000_000), shardScenario(100_000)),
	}
}
