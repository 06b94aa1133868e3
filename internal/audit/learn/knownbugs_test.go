package learn_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/analysis/auditrun"
)

// roundSubjects is a server whose entities have radii, and that sees within 20 m.
type roundSubjects struct {
	radius  func(id int) float64
	ignored func(id int) bool // the server measures to this subject's centre
	bonus   float64           // is added to the range of the subjects that have a radius
	square  bool
}

func (s roundSubjects) log() *strings.Reader {
	const entities, ticks, side, speed, reach = 30, 200, 90, 0.5, 20
	var log strings.Builder
	log.WriteString("tick,event,id,x,y,radius,observer,subject\n")
	random, seen := rand.New(rand.NewPCG(1, 2)), map[[2]int]bool{}
	at, heading := make([]vector, entities), make([]float64, entities)
	for id := range at {
		at[id], heading[id] = vector{x: side * random.Float64(), y: side * random.Float64()}, 7*random.Float64()
	}
	for tick := range ticks {
		for id := range at {
			p := &at[id]
			if heading[id] += random.NormFloat64() / 20; max(math.Abs(p.x-side/2), math.Abs(p.y-side/2)) > side/2 {
				heading[id] = math.Atan2(side/2-p.y, side/2-p.x)
			}
			p.x, p.y = p.x+speed*math.Cos(heading[id]), p.y+speed*math.Sin(heading[id])
			fmt.Fprintf(&log, "%d,,%d,%.2f,%.2f,%v,,\n", tick, id, p.x, p.y, s.radius(id))
		}
		for observer, o := range at {
			for subject, p := range at {
				distance := math.Hypot(p.x-o.x, p.y-o.y)
				if s.square {
					distance = max(math.Abs(p.x-o.x), math.Abs(p.y-o.y))
				}
				if radius := s.radius(subject); radius > 0 && !s.ignored(subject) {
					distance -= radius + s.bonus
				}
				if pair, in := [2]int{observer, subject}, distance <= reach; observer != subject && seen[pair] != in {
					seen[pair] = in
					fmt.Fprintf(&log, "%d,%s,,,,,%d,%d\n", tick, map[bool]string{true: "enter", false: "leave"}[in], observer, subject)
				}
			}
		}
	}
	return strings.NewReader(log.String())
}

func TestMeasuringToTheCentreIsNeverLearnedInSilence(t *testing.T) {
	all, none := func(int) bool { return true }, func(int) bool { return false }
	fewLarge := func(id int) float64 { return map[bool]float64{true: 6}[id%5 == 0] }
	const circle = "a circle of 20 m with no band; explains"
	for name, c := range map[string]struct {
		server    roundSubjects
		rule      string
		suspected bool
	}{
		"a few large subjects":  {roundSubjects{radius: fewLarge, ignored: all}, circle, true},
		"mostly large subjects": {roundSubjects{radius: func(id int) float64 { return 6 - fewLarge(id) }, ignored: all}, circle, true},
		"a radius for each":     {roundSubjects{radius: func(id int) float64 { return float64(id) / 5 }, ignored: all}, circle, true},
		"small radii":           {roundSubjects{radius: func(id int) float64 { return float64(id%3) / 10 }, ignored: all}, circle, true},
		"only some subjects":    {roundSubjects{radius: func(id int) float64 { return float64(id%2) * 6 }, ignored: func(id int) bool { return id < 10 }}, circle, true},
		"all but some subjects": {roundSubjects{radius: func(id int) float64 { return float64(id%2) * 6 }, ignored: func(id int) bool { return id > 10 }}, circle, true},
		"a square":              {roundSubjects{radius: fewLarge, ignored: all, square: true}, "a square of ±20 m with no band; explains", true},
		"equal radii":           {roundSubjects{radius: func(int) float64 { return 0.5 }, ignored: all}, "a circle of 19.5 m with no band; explains", true},
		"no bug":                {roundSubjects{radius: fewLarge, ignored: none}, circle, false},
		"no bug, equal radii":   {roundSubjects{radius: func(int) float64 { return 0.5 }, ignored: none}, circle, false},
		"a range by design":     {roundSubjects{radius: fewLarge, ignored: none, bonus: 10}, "a circle of 20 m with no band; a range of 30 m for 6 subjects; explains", false},
	} {
		r := run(t, open(t, c.server.log()), true)
		suspected := slices.ContainsFunc(r.Incidents, func(in auditrun.Incident) bool { return in.Likely == "centre-used" }) ||
			slices.ContainsFunc(r.Notes, func(n auditrun.Note) bool { return n.Likely == "centre-used" })
		if !strings.HasPrefix(r.Learned.Summary, c.rule) || suspected != c.suspected || !c.suspected && !r.OK {
			t.Errorf("%s: learned %s, with the notes %v and %d incidents", name, r.Learned.Summary, r.Notes, len(r.Incidents))
		}
		if c.suspected && !c.server.square && c.server.ignored(0) && c.server.ignored(29) {
			if r := run(t, open(t, c.server.log(), "log.columns=radius=none"), true); !r.OK || len(r.Notes) > 0 {
				t.Errorf("%s, with the column switched off: learned %s, with the notes %v", name, r.Learned.Summary, r.Notes)
			}
		}
	}
}
