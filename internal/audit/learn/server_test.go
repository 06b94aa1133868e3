package learn_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
)

// This file is a server whose rule, timing and bug are drawn at random. It shares no code
// with the audit. It works in floating-point metres, and its log rounds them to centimetres.

type vector struct{ x, y, z float64 }

type draw struct {
	seed            uint64
	entities, ticks int
	side, speed     float64 // of the map, and the top speed in a tick
	corner          vector

	family           string
	enter, band      float64 // in metres; in cells for the family cells
	cell, origin     vector
	halfY, vertical  float64
	limit            int     // the cap
	other            float64 // the range of every third entity, under by-observer and by-subject
	lag, period, gap int     // gap is the ticks between logged positions

	bug     string
	bugTick int
}

const culprit = 7

var (
	families = []string{"circle", "square", "sphere", "vertical", "rectangle", "cells", "cells", "box", "by-observer", "by-subject", "cap"}
	bugs     = []string{"", "", "despawn", "stale-position", "teleport", "join"}
)

func pick[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

func newDraw(seed uint64) draw {
	r := rand.New(rand.NewPCG(seed, 0))
	d := draw{seed: seed, entities: 30 + r.IntN(8), ticks: 200, family: pick(r, families...), bug: pick(r, bugs...), period: 1, gap: 1}
	d.enter = pick[float64](r, 8, 12, 15, 20, 25, 30, 37.5, 40, 48, 50, 64, 80, 100, 150)
	d.band = pick(r, 0, 0, math.Ceil(d.enter/10), math.Ceil(d.enter/4))
	d.corner = pick(r, vector{}, vector{x: -100, y: -100}, vector{x: 1234, y: -567})
	reach := d.enter
	switch d.family {
	case "vertical":
		d.vertical = math.Ceil(d.enter / 3)
	case "rectangle":
		d.halfY = math.Ceil(d.enter * 0.6)
	case "cap":
		d.limit = 4 + r.IntN(3)
	case "by-observer", "by-subject":
		d.other = math.Ceil(d.enter * pick(r, 0.5, 1.5))
	case "cells", "box":
		d.cell.x = pick[float64](r, 5, 8, 10, 12.5, 16, 20, 25, 30, 32, 50, 64, 100)
		d.cell.y = pick(r, d.cell.x, d.cell.x, math.Ceil(d.cell.x*0.6))
		d.origin = pick(r, vector{}, vector{x: float64(r.IntN(100)), y: float64(r.IntN(100))})
		d.enter, d.band = float64(1+r.IntN(3)), pick[float64](r, 0, 0, 0, 1)
		if reach = (d.enter + 0.5) * d.cell.x; d.family == "box" {
			d.enter, d.band = math.Ceil(d.cell.x*pick(r, 0.7, 1.3, 1.5, 2.4)), 0
			reach = d.enter + d.cell.x/2
		}
	}
	d.side, d.speed = reach*(4+r.Float64()), reach/pick[float64](r, 25, 40)
	switch r.IntN(8) {
	case 0:
		d.lag = 1 + r.IntN(8)
	case 1:
		d.period, d.ticks, d.speed = pick(r, 5, 10, 20, 40), 400, reach/60
	case 2:
		d.gap, d.ticks, d.speed = pick(r, 10, 20), 400, reach/80
	}
	d.bugTick = d.ticks/4 + r.IntN(d.ticks/4)
	return d
}

// settings returns the true rule, as the values of --set.
func (d *draw) settings() []string {
	all := []string{fmt.Sprint("aoi.enter=", d.enter), fmt.Sprint("aoi.leave=", d.enter+d.band)}
	grid := []string{"log.rule=" + d.family, fmt.Sprintf("log.cell=%v,%v", d.cell.x, d.cell.y), fmt.Sprintf("log.origin=%v,%v", d.origin.x, d.origin.y)}
	switch d.family {
	case "square", "sphere":
		all = append(all, "aoi.shape="+d.family)
	case "vertical":
		all = append(all, fmt.Sprint("aoi.vertical=", d.vertical))
	case "cap":
		all = append(all, fmt.Sprint("aoi.cap=", d.limit))
	case "rectangle":
		all = []string{fmt.Sprintf("log.sees=abs(dx) <= %v && abs(dy) <= %v", d.enter, d.halfY)}
		if d.band > 0 {
			all = append(all, fmt.Sprintf("log.hides=abs(dx) > %v || abs(dy) > %v", d.enter+d.band, d.halfY+d.band))
		}
	case "cells":
		all = slices.Concat(grid, []string{fmt.Sprint("grid.range=", d.enter), fmt.Sprint("log.band=", d.band)})
	case "box":
		all = append(all, grid...)
	case "by-observer", "by-subject":
		table := map[string]string{"by-observer": "log.ranges=", "by-subject": "log.seen_within="}[d.family]
		for id := 0; id < d.entities; id += 3 {
			table += fmt.Sprintf("%d=%v,", id, d.other)
		}
		all = append(all, table)
	}
	return append(all, "log.tolerance=0.01", fmt.Sprint("log.grace=", max(2, d.lag, d.period, d.gap)))
}

// sees applies the rule, apart from the cap.
func (d *draw) sees(observer, subject int, o, s vector, entered bool) bool {
	dx, dy, dz, band := math.Abs(s.x-o.x), math.Abs(s.y-o.y), math.Abs(s.z-o.z), 0.0
	if entered {
		band = d.band
	}
	limit := d.enter + band
	if d.family == "by-observer" && observer%3 == 0 || d.family == "by-subject" && subject%3 == 0 {
		limit = d.other + band
	}
	column := func(x float64) float64 { return math.Floor((x - d.origin.x) / d.cell.x) }
	row := func(y float64) float64 { return math.Floor((y - d.origin.y) / d.cell.y) }
	switch d.family {
	case "square":
		return dx <= limit && dy <= limit
	case "rectangle":
		return dx <= limit && dy <= d.halfY+band
	case "sphere":
		return dx*dx+dy*dy+dz*dz <= limit*limit
	case "cells":
		return math.Abs(column(s.x)-column(o.x)) <= limit && math.Abs(row(s.y)-row(o.y)) <= limit
	case "box":
		return column(o.x-limit) <= column(s.x) && column(s.x) <= column(o.x+limit) && row(o.y-limit) <= row(s.y) && row(s.y) <= row(o.y+limit)
	}
	return dx*dx+dy*dy <= limit*limit && (d.vertical == 0 || dz <= d.vertical+band)
}

// reach returns a gap in x or in y past which no pair passes sees. It is only for speed.
func (d *draw) reach() float64 {
	limit, cell := max(d.enter, d.other)+d.band+1, max(d.cell.x, d.cell.y)
	if d.family == "cells" {
		return limit * cell
	}
	return limit + cell
}

type entity struct {
	at, known             vector // known is where the area of interest believes it to be
	heading, speed, climb float64
	alive                 bool
	entered               []bool // by subject
}

type server struct {
	draw
	random  *rand.Rand
	tick    int
	all     []entity
	log     []byte
	pending map[int][]byte // the rows of late events, by tick
}

// log runs the server, and returns its log.
func (d draw) log() *bytes.Reader {
	s := server{draw: d, random: rand.New(rand.NewPCG(d.seed, 1)), all: make([]entity, d.entities), pending: map[int][]byte{}}
	s.log = []byte("tick,event,id,x,y,z,observer,subject\n")
	for ; s.tick < d.ticks; s.tick++ {
		for id := range s.all {
			s.update(id)
		}
		for id := range s.all {
			if s.all[id].alive && s.tick%d.period == 0 {
				s.recheck(id)
			}
		}
		s.log = append(s.log, s.pending[s.tick]...)
		delete(s.pending, s.tick)
	}
	return bytes.NewReader(s.log)
}

func (s *server) somewhere() vector {
	at := vector{x: s.corner.x + s.side*s.random.Float64(), y: s.corner.y + s.side*s.random.Float64()}
	if s.family == "sphere" || s.family == "vertical" {
		at.z = s.enter * s.random.Float64()
	}
	return at
}

// update moves an entity. On the tick of the bug, entity 1 despawns, entity 2 teleports and
// entity 4 spawns, all correctly. The culprit does one of those things wrongly.
func (s *server) update(id int) {
	e := &s.all[id]
	due := func(honest int, bug string) bool {
		return s.tick == s.bugTick && (id == honest || id == culprit && s.bug == bug)
	}
	logged := s.tick%s.gap == 0
	switch late := id == 4 || id == culprit && s.bug == "join"; {
	case s.tick == 0 && !late || due(4, "join"):
		s.spawn(id)
		logged = true
	case !e.alive:
		return
	case due(1, "despawn"):
		s.log, e.alive = fmt.Appendf(s.log, "%d,despawn,%d,,,,,\n", s.tick, id), false
		for observer := range s.all {
			if s.all[observer].alive && id != culprit {
				s.set(observer, id, false)
			} else if s.all[observer].alive {
				s.all[observer].entered[id] = false
			}
		}
		return
	case due(2, "teleport"):
		e.at, logged = s.somewhere(), true
		s.log = fmt.Appendf(s.log, "%d,teleport,%d,,,,,\n", s.tick, id)
		for observer := range s.all {
			if o := &s.all[observer]; id == culprit && o.alive && !s.sees(observer, id, o.at, e.at, true) {
				o.entered[id] = false // with no Leave
			}
		}
	default:
		s.walk(e)
	}
	if frozen := id == culprit && s.bug == "stale-position" && s.tick >= s.bugTick && s.tick < s.bugTick+s.ticks/3; !frozen {
		e.known = e.at
	}
	if logged {
		s.log = fmt.Appendf(s.log, "%d,,%d,", s.tick, id)
		for _, n := range [...]float64{e.at.x, e.at.y, e.at.z} {
			s.log = append(strconv.AppendFloat(s.log, math.Round(100*n)/100, 'f', -1, 64), ',')
		}
		s.log = append(s.log, ",\n"...)
	}
}

func (s *server) spawn(id int) {
	e := &s.all[id]
	*e = entity{at: s.somewhere(), heading: 7 * s.random.Float64(), speed: s.speed * (0.3 + 0.7*s.random.Float64()), alive: true, entered: make([]bool, s.entities)}
	if e.at.z != 0 {
		e.climb = e.speed * (s.random.Float64() - 0.5)
	}
	s.log = fmt.Appendf(s.log, "%d,spawn,%d,,,,,\n", s.tick, id)
	for subject := range s.all {
		if id == culprit && s.bug == "join" && subject != id && s.all[subject].alive {
			s.set(id, subject, true)
		}
	}
}

func (s *server) walk(e *entity) {
	x, y := e.at.x-s.corner.x-s.side/2, e.at.y-s.corner.y-s.side/2
	if e.heading += s.random.NormFloat64() / 20; max(x, -x, y, -y) > s.side/2 {
		e.heading = math.Atan2(-y, -x)
	}
	if z := e.at.z + e.climb; z < 0 || z > s.enter {
		e.climb = -e.climb
	}
	sin, cos := math.Sincos(e.heading)
	e.at = vector{e.at.x + e.speed*cos, e.at.y + e.speed*sin, e.at.z + e.climb}
}

func (s *server) recheck(observer int) {
	if observer == culprit && s.bug == "join" && s.tick == s.bugTick {
		return // it keeps everything for one tick
	}
	o, reach := &s.all[observer], s.reach()
	var visible []int
	for id := range s.all {
		e := &s.all[id]
		near := math.Abs(e.known.x-o.known.x) <= reach && math.Abs(e.known.y-o.known.y) <= reach
		if near && id != observer && e.alive && s.sees(observer, id, o.known, e.known, o.entered[id]) {
			visible = append(visible, id)
		}
	}
	if s.limit > 0 && len(visible) > s.limit {
		rank := func(id int) float64 {
			distance := math.Hypot(s.all[id].known.x-o.known.x, s.all[id].known.y-o.known.y)
			if o.entered[id] {
				return distance - s.band
			}
			return distance
		}
		slices.SortFunc(visible, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
		visible = visible[:s.limit]
	}
	sees := make([]bool, s.entities)
	for _, id := range visible {
		sees[id] = true
	}
	for id, entered := range o.entered {
		if entered != sees[id] {
			s.set(observer, id, sees[id])
		}
	}
}

func (s *server) set(observer, subject int, entered bool) {
	if was := &s.all[observer].entered[subject]; *was != entered {
		tick, event := s.tick+s.lag, "leave"
		if *was = entered; entered {
			event = "enter"
		}
		s.pending[tick] = fmt.Appendf(s.pending[tick], "%d,%s,,,,,%d,%d\n", tick, event, observer, subject)
	}
}
