// Toyserver is a tiny game server that logs who sees whom, with bugs that can be
// switched on. It shares no code with aoiviz, so that audit can be tested on
// mistakes that it has never been told of.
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
	bug   = flag.String("bug", "", "truncate, teleport or stale; with -radius: teleport, centre or reuse")
	round = flag.Bool("radius", false, "see by distance, in at 50 m and out past 55 m, instead of within 2 cells of 25 m")
	count = flag.Int("entities", 60, "how many")
	ticks = flag.Int("ticks", 600, "how many")
	from  = flag.Int("from", 0, "the first tick to log")
	lag   = flag.Int("lag", 0, "how many ticks late events are logged")
	seed  = flag.Uint64("seed", 1, "of the walks")
	pause = flag.Duration("pause", 0, "between ticks, such as 50ms")
)

type spot struct{ x, y int }

type entity struct {
	id      string
	at      spot
	heading float64
	radius  int
	player  bool
	thread  int
}

type server struct {
	out      *bufio.Writer
	dice     *rand.Rand
	tick     int
	entities []*entity
	grids    [threads]map[*entity]spot // each thread's idea of everyone's cell
	seen     map[[2]*entity]bool
	due      map[int][]string
}

func main() {
	flag.Parse()
	s := server{out: bufio.NewWriter(os.Stdout), dice: rand.New(rand.NewPCG(*seed, 0)), seen: map[[2]*entity]bool{}, due: map[int][]string{}}
	for i := range s.grids {
		s.grids[i] = map[*entity]spot{}
	}
	fmt.Fprintln(s.out, "tick,event,id,x,y,player,radius,worker,observer,subject")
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
		e := &entity{id: fmt.Sprint("mob", i), at: s.anywhere(), heading: s.dice.Float64() * 2 * math.Pi, player: i%3 == 0, thread: i % threads}
		if e.player {
			e.id = fmt.Sprint("player", i)
		} else if *round && i%10 == 1 {
			e.radius = 1200
		}
		s.entities = append(s.entities, e)
		s.log("spawn,%s,,,,,,,", e.id)
		s.relocate(e, false, true)
	}
	for _, e := range s.entities {
		s.act(e)
	}
	for _, e := range s.entities {
		for _, grid := range s.grids {
			grid[e] = cellOf(e.at)
		}
		s.log(",%s,%.2f,%.2f,%t,%d,%d,,", e.id, float64(e.at.x)/100, float64(e.at.y)/100, e.player, e.radius/100, e.thread)
	}
	if *round {
		s.measure()
	}
	for _, event := range s.due[s.tick] {
		s.log("%s", event)
	}
	delete(s.due, s.tick)
}

func (s *server) anywhere() spot {
	return spot{s.dice.IntN(2*halfWorldCm) - halfWorldCm, s.dice.IntN(2*halfWorldCm) - halfWorldCm}
}

func (s *server) act(e *entity) {
	switch luck := s.dice.IntN(2000); {
	case s.tick == 0:
	case luck == 0:
		e.at = s.anywhere()
		s.log("teleport,%s,,,,,,,", e.id)
		s.forget(e, *bug == "teleport" && *round)
		s.relocate(e, *bug == "teleport", false)
	case luck == 1 && *round && !e.player:
		s.log("despawn,%s,,,,,,,", e.id)
		s.log("spawn,%s,,,,,,,", e.id)
		e.at = s.anywhere()
		for _, p := range s.entities {
			if s.seen[[2]*entity{p, e}] && *bug != "reuse" {
				s.fire("leave", p, e)
			}
			delete(s.seen, [2]*entity{p, e})
		}
	default:
		if e.heading += s.dice.NormFloat64() / 20; max(e.at.x, -e.at.x, e.at.y, -e.at.y) > halfWorldCm {
			e.heading = math.Atan2(float64(-e.at.y), float64(-e.at.x))
		}
		e.at = spot{e.at.x + int(strideCm*math.Cos(e.heading)), e.at.y + int(strideCm*math.Sin(e.heading))}
		s.relocate(e, false, false)
	}
}

// forget drops an entity's pairs without a word to anyone.
func (s *server) forget(e *entity, really bool) {
	for pair := range s.seen {
		if really && (pair[0] == e || pair[1] == e) {
			delete(s.seen, pair)
		}
	}
}

func cellOf(p spot) spot {
	if *bug == "truncate" {
		return spot{p.x / cellCm, p.y / cellCm}
	}
	return spot{int(math.Floor(float64(p.x) / cellCm)), int(math.Floor(float64(p.y) / cellCm))}
}

func near(a, b spot) bool { return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y) <= sightCells }

// relocate fires the events of a change of cell, as the entity's own thread sees it.
func (s *server) relocate(e *entity, skipLeaves, spawning bool) {
	grid := s.grids[e.thread]
	old, now := grid[e], cellOf(e.at)
	for _, other := range s.entities {
		cell, known := grid[other]
		if was, is := !spawning && near(old, cell), near(now, cell); !*round && known && other != e && was != is && (is || !skipLeaves) {
			event := map[bool]string{true: "enter", false: "leave"}[is]
			s.fire(event, e, other)
			s.fire(event, other, e)
		}
	}
	for thread, grid := range s.grids {
		if thread == e.thread || spawning || *bug != "stale" { // otherwise the rest hear at the end of the tick
			grid[e] = now
		}
	}
}

func (s *server) measure() {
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
		s.due[s.tick+*lag] = append(s.due[s.tick+*lag], fmt.Sprintf("%s,,,,,,,%s,%s", event, observer.id, subject.id))
	}
}

func (s *server) log(format string, args ...any) {
	if s.tick >= *from {
		fmt.Fprintf(s.out, "%d,%s\n", s.tick, fmt.Sprintf(format, args...))
	}
}
