package main

import (
	"math"
	"math/rand/v2"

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

func (z *zone) move() {
	for i := range z.Bodies {
		b := &z.Bodies[i]
		b.Pos, b.Teleported, b.Revised = z.movers[i].Step(b.Pos, rate), false, false
	}
	for range z.teleports {
		i := z.rng.IntN(len(z.Bodies))
		z.Bodies[i].Pos, z.Bodies[i].Teleported = z.movers[i].Spot(), true
	}
}
