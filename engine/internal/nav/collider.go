package nav

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/octree"
	"aoiviz/engine/mesh"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// A route keeps walkGap away from obstacles. Its corners keep a little further away, so that the
// line between two corners beside the same wall passes the test.
const walkGap, cornerGap = 1.0, 1.9

// collider answers where one Agent can stand and walk in one Scene. It is a simpler model than the
// solver's: the pawn is an upright prism, and its centre must be over a floor.
type collider struct {
	footprint
	height, step float64
	traverse     solver.Traversals

	meshes       []*mesh.Level // the level or the ground plane, and then the cube blocks
	flat         bool          // the only face is the ground plane
	walls, doors barrierIndex
	doorStates   []world.Obstacle // a door is shut if it Bars here; if nil, every door is open

	sections map[tile][]section // a cache

	// These buffers are reused.
	bounds geom.Box
	faces  []face
	floors []face
	spans  []span
	ledges []ledge
	legs   []leg
}

func newCollider(scene Scene, agent Agent) *collider {
	c := &collider{
		footprint: newFootprint(agent.Shape), traverse: agent.Traverse, sections: map[tile][]section{},
		step: float64(agent.StepCm) + 0.5, // the solver's tolerance
	}
	// Walls are detected between the step height and the pawn's top, so that range must not be empty.
	c.height = max(float64(agent.Shape.TopCm())-1, c.step+1)
	var (
		walls, doors []barrier
		cubes        mesh.Mesh
	)
	for i := range scene.Obstacles {
		switch o := &scene.Obstacles[i]; {
		case !agent.collidesWith(o):
		case o.Kind == world.Door:
			doors = append(doors, newBarrier(o, i))
		case o.Kind == world.Block && o.Shape.Kind == geom.Cube:
			addCube(&cubes, o)
		default:
			walls = append(walls, newBarrier(o, i))
		}
	}
	c.walls, c.doors = newBarrierIndex(walls), newBarrierIndex(doors)
	level := scene.Level
	if level == nil || agent.Cheats[solver.NoWorld] {
		level, c.flat = groundMesh().Level(agent.SlopeDeg), len(cubes.Faces) == 0
	}
	c.meshes = []*mesh.Level{level, cubes.Level(agent.SlopeDeg)}
	return c
}

// withDoors returns a collider that also knows which doors of a Scene are shut. The two share their
// buffers and their cache.
func (c *collider) withDoors(scene Scene) *collider {
	live := *c
	live.doorStates = scene.Obstacles
	return &live
}

// eachFace calls visit for each face of a Surface whose bounds enter accepts, until visit returns false.
func (c *collider) eachFace(s mesh.Surface, enter func(*geom.Box) bool, visit func(face) bool) (completed bool) {
	completed = true
	for _, level := range c.meshes {
		level.Walk(s, enter, func(_ *geom.Box, indices []int32) bool {
			for _, i := range indices {
				t := level.Triangle(i)
				if setBounds(&c.bounds, &t); completed && enter(&c.bounds) {
					completed = visit(face{t, s == mesh.Floor, s == mesh.Floor && c.traverse.Allow(level.Names(i))})
				}
			}
			return completed
		})
	}
	return completed
}

// appendFaces appends the faces of a Surface that may be within reach of the segment from a to b,
// seen from above, and between two heights.
func (c *collider) appendFaces(faces []face, s mesh.Surface, a, b geom.Vec, reach, low, high float64) []face {
	box := groundBounds(a, b, reach)
	box.Min.Z, box.Max.Z = low, high
	segment := octree.NewSegment(a.Flat(), b.Sub(a).Flat())
	isNarrow := box.Max.X-box.Min.X < 4*c.outer || box.Max.Y-box.Min.Y < 4*c.outer
	near := func(bounds *geom.Box) bool {
		if touches := box.Touches(bounds); !touches || isNarrow {
			return touches
		}
		grown := groundBounds(bounds.Min, bounds.Max, reach)
		return segment.MayTouch(&grown)
	}
	c.eachFace(s, near, func(f face) bool {
		faces = append(faces, f)
		return true
	})
	return faces
}

// floorsAt returns the floors that are directly above or below a position, from the highest to the
// lowest. The result is valid until the next call of any method.
func (c *collider) floorsAt(at geom.Vec) []face {
	c.floors = c.appendFaces(c.floors[:0], mesh.Floor, at, at, epsilon, math.Inf(-1), math.Inf(1))
	c.floors = slices.DeleteFunc(c.floors, func(f face) bool {
		enter, exit := f.overlap(at, at)
		return enter > exit
	})
	slices.SortStableFunc(c.floors, func(a, b face) int {
		planeA, planeB := a.plane(), b.plane()
		return cmp.Compare(planeB.project(at).Z, planeA.project(at).Z)
	})
	return c.floors
}

// floorBelow returns the highest floor that is at most a step above a position, and the point on it.
func (c *collider) floorBelow(at geom.Vec) (floor face, point geom.Vec, found bool) {
	for _, f := range c.floorsAt(at) {
		p := f.plane()
		if point = p.project(at); point.Z <= at.Z+c.step {
			return f, point, true
		}
	}
	return face{}, at, false
}

// contact is the gap to an obstacle, and the horizontal direction away from that obstacle.
type contact struct {
	gap  float64
	away geom.Vec
}

func (c *contact) keepNearest(gap float64, away geom.Vec) {
	if gap < c.gap {
		c.gap, c.away = gap, away
	}
}

// place returns a position near at where the pawn can stand. It pushes the pawn out of the obstacles
// that it overlaps, one at a time, and gives up if that moves the pawn further than maxShift along X or Y.
func (c *collider) place(at geom.Vec, maxShift float64) (geom.Vec, bool) {
	const maxPushes = 5
	// The first push leaves some room, so that fewer bends are needed to go round a corner.
	start, wantedGap := at, min(max(cornerGap, c.inner/8), 5)
	for range maxPushes + 1 {
		nearest := contact{gap: math.Inf(1)}
		if c.flat {
			at.Z = 0
		} else {
			floor, point, found := c.floorBelow(at)
			if !found || !floor.allowed || point.Z < at.Z-c.step-c.outer {
				break
			}
			at = point
			p := floor.plane()
			c.loadFaces(at, at, &p)
			nearest = c.nearestFace(at, &p)
		}
		c.anyBarrier(at, at, func(k *barrier) bool {
			gap, away := c.gap(k.ends[:], at)
			nearest.keepNearest(gap-k.radius, away)
			return false
		})
		if nearest.gap > (walkGap+cornerGap)/2 {
			return at, true
		}
		at, wantedGap = at.Add(nearest.away.Scale(wantedGap-nearest.gap)), cornerGap
		if max(math.Abs(at.X-start.X), math.Abs(at.Y-start.Y)) > maxShift {
			break
		}
	}
	return start, false
}

// anyBarrier reports whether test is true of any wall, shut door or round block that the pawn may
// touch on its way from a to b.
func (c *collider) anyBarrier(a, b geom.Vec, test func(*barrier) bool) bool {
	low, high := min(a.Z, b.Z)+1, max(a.Z, b.Z)+c.height
	return c.walls.any(a, b, c.outer+cornerGap, func(k *barrier) bool { return k.isBetween(low, high) && test(k) }) || c.anyShutDoor(a, b, test)
}

func (c *collider) anyShutDoor(a, b geom.Vec, test func(*barrier) bool) bool {
	return c.doorStates != nil && c.doors.any(a, b, c.outer+cornerGap, func(k *barrier) bool { return c.doorStates[k.obstacle].Bars() && test(k) })
}

// loadFaces fills c.faces with the faces that the pawn may touch on its way from a to b over a floor.
func (c *collider) loadFaces(a, b geom.Vec, floor *plane) {
	reach := c.outer + cornerGap
	rise := float64(floor.gradient.Len() * reach)
	low, high := min(a.Z, b.Z)-rise+epsilon, max(a.Z, b.Z)+rise+c.height+c.step
	c.faces = c.appendFaces(c.faces[:0], mesh.Floor, a, b, reach, low, high)
	c.faces = c.appendFaces(c.faces, mesh.Wall, a, b, reach, low+c.step-2*epsilon, high)
}

// nearestFace returns the pawn's contact with the nearest of c.faces that it cannot step onto or pass under.
func (c *collider) nearestFace(at geom.Vec, floor *plane) contact {
	nearest := contact{gap: math.Inf(1)}
	support, top := c.support(at, floor), c.height
	if c.isBox { // a flat base rests on the highest stair that is under it
		top += min(support, c.step)
	}
	top = max(top, support+c.step+1)
	var buffer [8]geom.Vec
	for i := range c.faces {
		t := floor.relative(c.faces[i].Triangle)
		part := polygon(t[:]).between(buffer[:0], axisZ, c.step, top).simplified()
		if len(part) == 0 {
			continue
		}
		// Stairs may rise by several steps under the pawn's rim, but not under its middle.
		if support > 0 && groundDistance(at, part.nearest(at)) > c.inner/4 {
			part = polygon(t[:]).between(buffer[:0], axisZ, support+c.step, top)
		}
		if len(part) > 0 {
			nearest.keepNearest(c.gap(part, at))
		}
	}
	return nearest
}

// ledge is the range of heights that a floor has under the pawn's footprint.
type ledge struct{ low, high float64 }

// support returns the height above a floor of the highest stair or slope that is under the pawn's
// footprint, and that the pawn can reach from that floor one step at a time.
func (c *collider) support(at geom.Vec, floor *plane) (height float64) {
	c.ledges = c.ledges[:0]
	for _, f := range c.faces {
		if !f.isFloor {
			continue
		}
		f.Triangle = floor.relative(f.Triangle)
		if gap, _ := c.gap(f.Triangle[:], at); gap < cornerGap {
			p := f.plane()
			low := p.project(polygon(f.Triangle[:]).nearest(at)).Z
			c.ledges = append(c.ledges, ledge{low, min(low+float64(p.gradient.Len()*max(-gap, 0)), f.Bounds().Max.Z)})
		}
	}
	slices.SortFunc(c.ledges, func(a, b ledge) int { return cmp.Compare(a.low, b.low) })
	for _, l := range c.ledges {
		if l.low <= height+c.step {
			height = max(height, l.high)
		}
	}
	return height
}
