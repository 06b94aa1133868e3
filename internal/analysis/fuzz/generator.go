package fuzz

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/internal/settings"
)

// The size of a generated scene.
const (
	roundsPerScene  = 40
	maxDefaultTicks = 1000
	smallCast       = 8
	crowdEvery      = 5 // runs
)

// generator makes one random scene, a round at a time. A round is one tick on which a few moves
// happen. It is usually followed by enough quiet ticks for a wrong event to outlast log.grace.
type generator struct {
	rng      *rand.Rand
	filter   *positionFilter
	settings *settings.Settings
	scene    scene
	now      []state // the tick that is being made
	spawns   int
}

// moves lists what can happen to an entity and a partner. Each aims at a common kind of bug.
var moves = []func(g *generator, e, partner int){
	(*generator).crossRadius, (*generator).crossRadius, (*generator).crossRadius,
	(*generator).meetAtCellEdge, (*generator).meetAtOrigin, (*generator).meetAtAreaEdge,
	(*generator).coincide, (*generator).step, (*generator).step, (*generator).approach,
	(*generator).jump, (*generator).teleport,
	(*generator).despawn, (*generator).respawn, (*generator).replace,
}

// generate returns the scene of a run. It depends only on the seed, the settings, the filter and the run's number.
func generate(s *settings.Settings, filter *positionFilter, run int) scene {
	g := &generator{rng: rand.New(rand.NewPCG(s.Engine.Seed, uint64(run))), filter: filter, settings: s}
	count, crowded := smallCast, run%crowdEvery == 0
	if crowded {
		count = pick(g, 40, 70, 140)
	}
	g.now = make([]state, count)
	centre := g.anywhere()
	for i := range count {
		g.scene.entities = append(g.scene.entities, entity{id: "e" + strconv.Itoa(i+1), player: i == 0 || g.rng.IntN(3) > 0})
		g.put(i, g.near(centre, 2*g.enterCm()))
	}

	ticks := cmp.Or(s.Ticks, min(roundsPerScene*(s.Log.Grace+1), maxDefaultTicks))
	for g.endRound(ticks); len(g.scene.ticks) < ticks; g.endRound(ticks) {
		if crowded && g.rng.IntN(8) == 0 {
			g.gather()
		}
		for range 1 + g.rng.IntN(3) {
			e := g.rng.IntN(count)
			pick(g, moves...)(g, e, (e+1+g.rng.IntN(count-1))%count)
		}
	}
	return g.scene
}

func pick[T any](g *generator, choices ...T) T { return choices[g.rng.IntN(len(choices))] }

func (g *generator) endRound(maxTicks int) {
	ticks := g.settings.Log.Grace + 1
	if g.rng.IntN(4) == 0 {
		ticks = 1
	}
	for range min(ticks, maxTicks-len(g.scene.ticks)) {
		g.scene.ticks = append(g.scene.ticks, slices.Clone(g.now))
		for i := range g.now {
			g.now[i].teleported = false
		}
	}
}

// put moves an entity, and spawns it if it is absent. It does nothing if the filter refuses the position.
func (g *generator) put(e int, at geom.Point) {
	if at = g.filter.clamp(at); !g.filter.allows(g.now, e, at) {
		return
	}
	if g.now[e].at = at; !g.now[e].alive() {
		g.spawns++
		g.now[e].generation = g.spawns
	}
}

// positionOf returns where an entity is, after it has spawned the entity if necessary.
func (g *generator) positionOf(e int) geom.Point {
	if !g.now[e].alive() {
		g.put(e, g.anywhere())
	}
	return g.now[e].at
}

func (g *generator) enterCm() float64 { return float64(max(g.settings.Engine.Interest.EnterCm, 100)) }

func (g *generator) between(lo, hi int32) int32 {
	return int32(int64(lo) + g.rng.Int64N(int64(hi)-int64(lo)+1))
}

func (g *generator) anywhere() geom.Point {
	area := g.filter.area
	return roundPoint(geom.Point{X: g.between(area.Min.X, area.Max.X), Y: g.between(area.Min.Y, area.Max.Y)}, exactCm)
}

// near returns a point within a distance of p on each axis. Its height varies only if the rule uses height.
func (g *generator) near(p geom.Point, cm float64) geom.Point {
	offset := func(cm float64) float64 { return float64(cm * (float64(2*g.rng.Float64()) - 1)) }
	at := geom.Vec{X: float64(p.X) + offset(cm), Y: float64(p.Y) + offset(cm)}
	if rule := g.settings.Engine.Interest; rule.VerticalCm > 0 || rule.Shape == interest.Sphere {
		at.Z = offset(pick(g, 0, cmp.Or(2*float64(rule.VerticalCm), cm)))
	}
	return roundPoint(at.Point(), exactCm)
}

// direction returns a unit vector. Along an axis or a 3-4-5 triangle, a round distance gives round coordinates.
func (g *generator) direction() geom.Vec {
	d := pick(g, geom.Vec{X: 1}, geom.Vec{Y: 1}, geom.Vec{X: 0.6, Y: 0.8}, geom.Vec{X: 0.8, Y: 0.6}, geom.Vec{X: math.Sqrt2 / 2, Y: math.Sqrt2 / 2})
	return geom.Vec{X: d.X * pick(g, 1.0, -1), Y: d.Y * pick(g, 1.0, -1)}
}

// nudge returns how far to be from an edge, in centimetres.
func (g *generator) nudge() int32 {
	return pick[int32](g, 0, 0, 0, 1, -1, exactCm, -exactCm, 100, -100)
}

// crossRadius puts an entity on one of the partner's radii, or just to either side. The partner stands still.
func (g *generator) crossRadius(e, partner int) {
	distanceCm := float64(pick(g, g.filter.radiiCm...) + g.nudge())
	g.put(e, g.positionOf(partner).Vec().Add(g.direction().Scale(distanceCm)).Point())
}

// meet puts an entity at a position, and the partner in range or on a radius.
func (g *generator) meet(e, partner int, at geom.Point) {
	if g.put(e, at); g.rng.IntN(2) == 0 {
		g.crossRadius(partner, e)
	} else {
		g.put(partner, g.near(at, g.enterCm()))
	}
}

// meetAtCellEdge does not know the server's cell size, so it also tries common sizes.
func (g *generator) meetAtCellEdge(e, partner int) {
	rule := g.settings.Engine.Interest
	own := g.settings.Engine.Ranges.CellCm
	cellCm := max(pick(g, own, own, own, rule.EnterCm, rule.LeaveCm, 1000, 1600, 3200, 6400), 1)
	at := g.near(g.positionOf(partner), 2*g.enterCm())
	corner := roundPoint(at, cellCm).Offset(int64(g.nudge()), int64(g.nudge()))
	g.put(e, pick(g, geom.Point{X: corner.X, Y: corner.Y}, geom.Point{X: corner.X, Y: at.Y}, geom.Point{X: at.X, Y: corner.Y}))
}

// meetAtOrigin gives pairs whose coordinates have different signs.
func (g *generator) meetAtOrigin(e, partner int) {
	g.meet(e, partner, pick(g, geom.Point{}, geom.Point{X: g.nudge(), Y: g.nudge()}, g.near(geom.Point{}, g.enterCm())))
}

func (g *generator) meetAtAreaEdge(e, partner int) {
	area, at := g.filter.area, g.anywhere()
	edge := func(lo, hi int32) int32 {
		inset := pick[int32](g, 0, 1, 100, 300)
		return pick(g, lo+inset, hi-inset)
	}
	x, y := edge(area.Min.X, area.Max.X), edge(area.Min.Y, area.Max.Y)
	g.meet(e, partner, pick(g, geom.Point{X: x, Y: y}, geom.Point{X: x, Y: at.Y}, geom.Point{X: at.X, Y: y}))
}

func (g *generator) coincide(e, partner int) { g.put(e, g.positionOf(partner)) }

// step is a short move, which usually stays inside a cell.
func (g *generator) step(e, _ int) { g.put(e, g.near(g.positionOf(e), g.enterCm()/8)) }

func (g *generator) approach(e, partner int) { g.put(e, g.near(g.positionOf(partner), g.enterCm())) }

// jump is a long move that is not announced as a teleport.
func (g *generator) jump(e, _ int) { g.put(e, g.anywhere()) }

func (g *generator) teleport(e, partner int) {
	pick(g, (*generator).jump, (*generator).approach, (*generator).crossRadius)(g, e, partner)
	g.now[e].teleported = g.now[e].alive()
}

// despawn leaves the id unused until a later move spawns it again.
func (g *generator) despawn(e, _ int) { g.now[e] = state{} }

// respawn uses an id again on the tick of its despawn.
func (g *generator) respawn(e, partner int) {
	at := g.positionOf(e)
	g.despawn(e, partner)
	g.put(e, pick(g, at, g.anywhere()))
}

// replace spawns an entity where the partner despawns, on the same tick.
func (g *generator) replace(e, partner int) {
	at := g.positionOf(partner)
	g.now[e], g.now[partner] = state{}, state{}
	g.put(e, at)
}

// gather brings every entity to one place.
func (g *generator) gather() {
	centre, spreadCm := g.anywhere(), g.enterCm()*pick(g, 0.05, 0.3, 1)
	for e := range g.now {
		g.put(e, g.near(centre, spreadCm))
	}
}
