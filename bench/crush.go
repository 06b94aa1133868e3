package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/solver"
)

const radiusCm = 40

// physics moves discs in a box.
type physics interface {
	add(at geom.Point)
	requestMove(i int, moveCm geom.Vec)
	step()
	pos(i int) geom.Vec
}

// crush is a crowd of pawns that wander in a walled box, with 4 m² for each pawn.
type crush struct {
	physics
	movers []motion.Mover
}

func newCrush(engine func(corners []geom.Point) physics) *crush {
	const count = 10_000
	box := square(count, 4)
	c := &crush{physics: engine([]geom.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}})}
	for i := range count {
		mover, at := motion.Wander(geom.Around(geom.Point{}, box.Max.X-radiusCm-2), speed, 1, uint64(i))
		c.movers = append(c.movers, mover)
		c.add(at)
	}
	return c
}

func (c *crush) steer() {
	for i := range c.movers {
		at := c.pos(i).Point()
		c.requestMove(i, c.movers[i].Step(at, rate).Vec().Sub(at.Vec()))
	}
}

// overlaps adds the depth, in centimetres, of each pair that overlaps.
func (c *crush) overlaps(depths []float64) []float64 {
	positions := make([]geom.Vec, len(c.movers))
	for i := range positions {
		positions[i] = c.pos(i)
	}
	slices.SortFunc(positions, func(a, b geom.Vec) int { return cmp.Compare(a.X, b.X) })
	for i, a := range positions {
		for _, b := range positions[i+1:] {
			if b.X-a.X >= 2*radiusCm {
				break
			}
			if depth := 2*radiusCm - math.Hypot(b.X-a.X, b.Y-a.Y); depth > 0 {
				depths = append(depths, depth)
			}
		}
	}
	return depths
}

type ourSolver struct {
	*solver.Solver
	scene solver.Scene
}

func ours(threads int) func([]geom.Point) physics {
	return func(corners []geom.Point) physics {
		config := solver.DefaultConfig()
		config.Threads = threads
		s := &ourSolver{Solver: solver.New(config, rate)}
		for i, from := range corners {
			s.scene.Walls = append(s.scene.Walls, solver.Wall{From: from, To: corners[(i+1)%len(corners)]})
		}
		return s
	}
}

func (s *ourSolver) add(at geom.Point) {
	var p solver.Pawn
	p.SetShape(geom.Shape{Kind: geom.Capsule, RadiusCm: radiusCm, HeightCm: 180})
	p.Place(at)
	s.scene.Pawns = append(s.scene.Pawns, p)
}

func (s *ourSolver) requestMove(i int, moveCm geom.Vec) { s.scene.Pawns[i].Request = moveCm }
func (s *ourSolver) step()                              { s.Step(&s.scene) }
func (s *ourSolver) pos(i int) geom.Vec                 { return s.scene.Pawns[i].Pos().Vec() }

// chipmunk works in metres, with its default ten iterations.
type chipmunk struct {
	space  *cp.Space
	bodies []*cp.Body
	wanted []cp.Vector
}

func metres(v geom.Vec) cp.Vector { return cp.Vector{X: v.X / 100, Y: v.Y / 100} }

func newChipmunk(corners []geom.Point) physics {
	c := &chipmunk{space: cp.NewSpace()}
	c.space.UseSpatialHash(3, 30_000) // the fastest of the sizes that were tried
	for i, from := range corners {
		c.space.AddShape(cp.NewSegment(c.space.StaticBody, metres(from.Vec()), metres(corners[(i+1)%len(corners)].Vec()), 0))
	}
	return c
}

func (c *chipmunk) add(at geom.Point) {
	body := c.space.AddBody(cp.NewBody(1, math.Inf(1)))
	body.SetPosition(metres(at.Vec()))
	c.space.AddShape(cp.NewCircle(body, radiusCm/100.0, cp.Vector{}))

	// A velocity that was set between steps would undo the previous step's collision response.
	i := len(c.bodies)
	body.SetVelocityUpdateFunc(func(b *cp.Body, _ cp.Vector, _, _ float64) { b.SetVelocityVector(c.wanted[i]) })
	c.bodies, c.wanted = append(c.bodies, body), append(c.wanted, cp.Vector{})
}

func (c *chipmunk) requestMove(i int, moveCm geom.Vec) { c.wanted[i] = metres(moveCm).Mult(rate) }
func (c *chipmunk) step()                              { c.space.Step(1.0 / rate) }

func (c *chipmunk) pos(i int) geom.Vec {
	at := c.bodies[i].Position()
	return geom.Vec{X: at.X * 100, Y: at.Y * 100}
}
