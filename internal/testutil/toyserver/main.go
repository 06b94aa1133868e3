// Toyserver is a tiny game server that logs who sees whom, with bugs that can be
// switched on. It shares no code with aoiviz, so that audit can be tested on
// bugs that were written independently of it.
//
//	go run ./internal/testutil/toyserver -bug stale | aoiviz - --set log.rule=cells --set grid.range=2
package main

import (
	"bufio"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"time"
)

const (
	cellCm, sightCells = 2500, 2
	enterCm, leaveCm   = 5000, 5500
	halfWorldCm        = 12000
	strideCm           = 60
	threads            = 4
)

var (
	bug      = flag.String("bug", "", "truncate, teleport or stale; with -radius: teleport, centre or reuse")
	byRadius = flag.Bool("radius", false, "see by distance, in at 50 m and out past 55 m, instead of within 2 cells of 25 m")
	count    = flag.Int("entities", 60, "how many entities to simulate")
	ticks    = flag.Int("ticks", 600, "how many ticks to run")
	from     = flag.Int("from", 0, "the first tick to log")
	lag      = flag.Int("lag", 0, "how many ticks late events are logged")
	seed     = flag.Uint64("seed", 1, "the seed of the random walks")
	clock    = flag.Bool("clock", false, "log the time of day, from 10:03:00 at 20 ticks a second, in place of the tick")
	pause    = flag.Duration("pause", 0, "how long to sleep between ticks, such as 50ms")
)

type point struct{ x, y int }

type entity struct {
	id      string
	at      point
	heading float64
	radius  int
	player  bool
	thread  int
}

type server struct {
	out           *bufio.Writer
	rng           *rand.Rand
	tick          int
	entities      []*entity
	grids         [threads]map[*entity]point // each thread's copy of every entity's cell
	seen          map[[2]*entity]bool
	pendingEvents map[int][]string
}

func main() {
	flag.Parse()
	s := server{out: bufio.NewWriter(os.Stdout), rng: rand.New(rand.NewPCG(*seed, 0)), seen: map[[2]*entity]bool{}, pendingEvents: map[int][]string{}}
	for i := range s.grids {
		s.grids[i] = map[*entity]point{}
	}
	fmt.Fprintln(s.out, map[bool]string{false: "tick", true: "time"}[*clock]+",event,id,x,y,player,radius,worker,observer,subject")
	for ; s.tick < *ticks; s.tick++ {
		s.step()
		if err := s.out.Flush(); err != nil {
			os.Exit(1)
		}
		time.Sleep(*pause)
	}
}

func (s *server) step() {
	for i := len(s.entities); i < *count; i++ {
		e := &entity{id: fmt.Sprint("mob", i), at: s.randomPoint(), heading: s.rng.Float64() * 2 * math.Pi, player: i%3 == 0, thread: i % threads}
		if e.player {
			e.id = fmt.Sprint("player", i)
		} else if *byRadius && i%10 == 1 {
			e.radius = 1200
		}
		s.entities = append(s.entities, e)
		s.log("spawn,%s,,,,,,,", e.id)
		s.relocate(e, false, true)
	}
	for _, e := range s.entities {
		s.update(e)
	}
	for _, e := range s.entities {
		for _, grid := range s.grids {
			grid[e] = cellOf(e.at)
		}
		s.log(",%s,%.2f,%.2f,%t,%d,%d,,", e.id, float64(e.at.x)/100, float64(e.at.y)/100, e.player, e.radius/100, e.thread)
	}
	if *byRadius {
		s.checkDistances()
	}
	for _, event := range s.pendingEvents[s.tick] {
		s.log("%s", event)
	}
	delete(s.pendingEvents, s.tick)
}

func (s *server) randomPoint() point {
	return point{s.rng.IntN(2*halfWorldCm) - halfWorldCm, s.rng.IntN(2*halfWorldCm) - halfWorldCm}
}

func (s *server) update(e *entity) {
	switch roll := s.rng.IntN(2000); {
	case s.tick == 0:
	case roll == 0:
		e.at = s.randomPoint()
		s.log("teleport,%s,,,,,,,", e.id)
		if *bug == "teleport" && *byRadius {
			s.dropPairs(e)
		}
		s.relocate(e, *bug == "teleport", false)
	case roll == 1 && *byRadius && !e.player:
		s.log("despawn,%s,,,,,,,", e.id)
		s.log("spawn,%s,,,,,,,", e.id)
		e.at = s.randomPoint()
		for _, p := range s.entities {
			if s.seen[[2]*entity{p, e}] && *bug != "reuse" {
				s.fire("leave", p, e)
			}
			delete(s.seen, [2]*entity{p, e})
		}
	default:
		if e.heading += s.rng.NormFloat64() / 20; max(e.at.x, -e.at.x, e.at.y, -e.at.y) > halfWorldCm {
			e.heading = math.Atan2(float64(-e.at.y), float64(-e.at.x))
		}
		e.at = point{e.at.x + int(strideCm*math.Cos(e.heading)), e.at.y + int(strideCm*math.Sin(e.heading))}
		s.relocate(e, false, false)
	}
}

// dropPairs drops an entity's pairs, and fires no Leave.
func (s *server) dropPairs(e *entity) {
	for pair := range s.seen {
		if pair[0] == e || pair[1] == e {
			delete(s.seen, pair)
		}
	}
}

func cellOf(p point) point {
	if *bug == "truncate" {
		return point{p.x / cellCm, p.y / cellCm}
	}
	return point{int(math.Floor(float64(p.x) / cellCm)), int(math.Floor(float64(p.y) / cellCm))}
}

func near(a, b point) bool { return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y) <= sightCells }

// relocate fires the events of a change of cell, as the entity's own thread sees it.
func (s *server) relocate(e *entity, skipLeaves, spawning bool) {
	grid := s.grids[e.thread]
	old, now := grid[e], cellOf(e.at)
	for _, other := range s.entities {
		cell, known := grid[other]
		if was, is := !spawning && near(old, cell), near(now, cell); !*byRadius && known && other != e && was != is && (is || !skipLeaves) {
			event := map[bool]string{true: "enter", false: "leave"}[is]
			s.fire(event, e, other)
			s.fire(event, other, e)
		}
	}
	for thread, grid := range s.grids {
		if thread == e.thread || spawning || *bug != "stale" { // otherwise the other threads are updated at the end of the tick
			grid[e] = now
		}
	}
}

func (s *server) checkDistances() {
	for _, p := range s.entities {
		for _, e := range s.entities {
			distance, pair := math.Hypot(float64(p.at.x-e.at.x), float64(p.at.y-e.at.y)), [2]*entity{p, e}
			if *bug != "centre" {
				distance -= float64(e.radius)
			}
			switch {
			case p != e && !s.seen[pair] && distance <= enterCm:
				s.seen[pair] = true
				s.fire("enter", p, e)
			case s.seen[pair] && distance > leaveCm:
				delete(s.seen, pair)
				s.fire("leave", p, e)
			}
		}
	}
}

func (s *server) fire(event string, observer, subject *entity) {
	if observer.player {
		s.pendingEvents[s.tick+*lag] = append(s.pendingEvents[s.tick+*lag], fmt.Sprintf("%s,,,,,,,%s,%s", event, observer.id, subject.id))
	}
}

func (s *server) log(format string, args ...any) {
	when := fmt.Sprint(s.tick)
	if *clock {
		when = time.Date(2026, 1, 1, 10, 3, 0, 0, time.UTC).Add(time.Duration(s.tick) * time.Second / 20).Format("15:04:05.000")
	}
	if s.tick >= *from {
		fmt.Fprintf(s.out, "%s,%s\n", when, fmt.Sprintf(format, args...))
	}
}
