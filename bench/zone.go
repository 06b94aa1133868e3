package main

import (
	"math"
	"math/rand/v2"
	"strconv"

	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/world"
)

const (
	rate             = 20 // ticks a second
	speed            = 5  // metres a second
	enterCm, leaveCm = 5000, 5500
)

// zone is a crowd of points that wander in a square. Every point is an observer.
type zone struct {
	world.World
	area      geom.Rect
	movers    []motion.Mover
	teleports int // on each tick
	rng       *rand.Rand
}

// square returns the square area that gives each of count entities share square metres.
func square(count int, share float64) geom.Rect {
	return geom.Around(geom.Point{}, int32(math.Sqrt(float64(count)*share)*100/2))
}

func newZone(count int, share float64) *zone {
	z := &zone{area: square(count, share), rng: rand.New(rand.NewPCG(1, 1))}
	for i := range count {
		mover, at := motion.Wander(z.area, speed, 1, uint64(i))
		z.movers = append(z.movers, mover)
		z.Bodies = append(z.Bodies, world.Body{Pos: at, Alive: true, Player: true})
		z.Entities = append(z.Entities, world.Entity{Worker: int32(i)})
	}
	return z
}

func sparse(count int) *zone { return newZone(count, 400) }

func hotspot() *zone { return newZone(2000, 5) }

func (z *zone) withBoss() *zone {
	z.Bodies[0].Player, z.Bodies[0].Pos = false, geom.Point{}
	z.SetShape(0, geom.Shape{Kind: geom.Sphere, RadiusCm: 60000})
	return z
}

func (z *zone) withTeleports(each int) *zone {
	z.teleports = each
	return z
}

// withRules gives each relevancy rule to a different 1% of the entities. Every entity stays a player.
func (z *zone) withRules() *zone {
	slots := map[string]world.Slot{}
	for i := range z.Entities {
		z.Entities[i].ID = strconv.Itoa(i)
		slots[z.Entities[i].ID] = world.Slot(i)
	}
	for first := 0; first+100 <= len(z.Entities); first += 100 {
		e := z.Entities[first:]
		e[0].SeenWithinCm = 12000
		e[10].Always = world.AlwaysAll
		e[20].Eyes = world.NewIDList(e[21].ID)
		e[30].XRay = true
		e[40].Cap = 10
		e[50].Parent = e[51].ID
	}
	z.Link(func(id string) (world.Slot, bool) {
		s, ok := slots[id]
		return s, ok
	})
	return z
}

func (z *zone) move() {
	for i := range z.Bodies {
		b := &z.Bodies[i]
		b.Pos, b.Teleported, b.Revised = z.movers[i].Step(b.Pos, rate), false, false
	}
	for _, child := range z.Children() {
		z.Bodies[child].Pos = z.Bodies[z.Parent(child)].Pos
	}
	for range z.teleports {
		i := z.rng.IntN(len(z.Bodies))
		z.Bodies[i].Pos, z.Bodies[i].Teleported = z.movers[i].Spot(), true
	}
}
