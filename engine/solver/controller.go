package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

// controller is a kinematic character controller: it moves one pawn among a set of solids. Its
// moves are swept, so the pawn cannot tunnel through a solid. Each thread has one controller, and
// reuses its memory.
type controller struct {
	*inputs
	body   body
	hull   hull.Hull // shortened by the skin, so that the pawn stands at exactly the floor's height
	tracer *tracer
	pose

	solids        []solid
	loadsGeometry bool     // walls and triangles are loaded as the pawn comes near them
	loaded        geom.Box // if so, solids holds every wall and triangle in this box
	substepPoses  []pose   // the pose after each substep

	contacts   []solidContact
	nearBlocks []int32 // the blocks near the pawn, for the Pawn to World job
	near       []int32 // the result of the last index query
	numbered   queue   // pairs whose other pawn is a number in the broad phase index
	meeting    queue   // the result of meetingPairs
}

// pose is the position and ground state that a controller has reached.
type pose struct {
	at geom.Vec
	groundState
	on Party // what the pawn stands on, if it is standing
}

func (c *controller) begin(in *inputs, b *body, s groundState, p *tracer) {
	c.inputs, c.body, c.hull, c.tracer = in, *b, b.hull.Trimmed(skinCm), p
	c.pose = pose{at: b.at, groundState: s}
	c.solids = c.solids[:0]
	c.substepPoses = c.substepPoses[:0]
	c.loadsGeometry = false
	c.loaded = geom.Box{}
}

// push moves the pawn with no collision test.
func (c *controller) push(from Party, delta geom.Vec) {
	c.tracer.addContact(from, c.at, delta.Unit(), delta.Len())
	c.at = c.at.Add(delta)
}

// advance moves the pawn until it hits something.
func (c *controller) advance(move geom.Vec) (solidContact, bool) {
	t, hits := c.sweep(move)
	if hits {
		move = move.Scale(t.Fraction)
	}
	c.at = c.at.Add(move)
	return t, hits
}

func (c *controller) moveVertically(zCm float64) { c.advance(geom.Vec{Z: zCm}) }

// walk moves the pawn along the ground in substeps, over anything that it can climb.
func (c *controller) walk(desired geom.Vec) {
	const maxSubsteps = 400
	substeps := min(max(math.Ceil(desired.Len()/substepCm-0.01), 1), maxSubsteps)
	for range int(substeps) {
		before := c.at
		c.substep(desired.Scale(1 / substeps))
		c.substepPoses = append(c.substepPoses, c.pose)
		if c.at.Sub(before).Len() < minMoveCm {
			return
		}
	}
}

// substep slides the pawn, or steps up if that moves it further, and then snaps it to the floor.
func (c *controller) substep(desired geom.Vec) {
	start, marked := c.pose, c.tracer.mark()
	hitLow := c.slide(desired)
	if hitLow && start.standing && c.stepUp(start, desired) {
		c.tracer.replaceWithStep(marked, c.on, c.at, c.at.Z-start.at.Z)
		return
	}
	reach := skinCm / 2
	if c.standing {
		reach += max(c.stepCm, float64(c.maxGradient*desired.Len()))
	}
	c.snapToFloor(reach)
}

// stepUp tries a substep again from one step height higher. It also tries shorter moves, for
// stairs whose treads are shorter than a substep.
func (c *controller) stepUp(start pose, desired geom.Vec) bool {
	slid, tracer := c.pose, c.tracer
	c.tracer = nil
	defer func() { c.tracer = tracer }()
	for fraction := 1.0; fraction > 0.2; fraction /= 2 {
		c.pose = start
		c.moveVertically(max(c.floorHeightCm+c.stepCm-c.at.Z, 0))
		c.slide(desired.Scale(fraction))
		if c.at.Sub(slid.at).Dot(desired.Unit()) < 100*minMoveCm {
			break
		}
		c.floorHeightCm = start.floorHeightCm
		if c.snapToFloor(c.at.Z - start.at.Z + c.stepCm + skinCm) {
			return true
		}
	}
	c.pose = slid
	return false
}

// slide is collide and slide: it moves the pawn until it hits something, and continues with the
// part of the move that runs along the surface. The pawn follows walkable slopes at full ground
// speed. slide reports whether the pawn hit something low enough to step over.
func (c *controller) slide(desired geom.Vec) (hitLow bool) {
	const maxIterations = 8
	var (
		remaining = desired
		uphill    geom.Vec // the floor's gradient: rise over run along X and Y
		planes    = make([]geom.Vec, 0, maxIterations)
	)
	for iteration := 0; iteration < maxIterations && remaining.Len() >= minMoveCm; iteration++ {
		move := remaining
		move.Z = uphill.Dot(remaining)
		t, hits := c.sweep(move)
		if !hits {
			t.Fraction = 1
		}
		if border, crosses := c.sweepBorder(move.Scale(t.Fraction)); crosses {
			border.Fraction *= t.Fraction
			t, hits = border, true
		}
		move = move.Scale(t.Fraction)
		c.at = c.at.Add(move)
		c.floorHeightCm += move.Z
		if !hits {
			break
		}
		remaining, desired = remaining.Scale(1-t.Fraction), desired.Scale(1-t.Fraction)
		if move.Len() > skinCm/10 {
			planes = planes[:0]
		}
		if t.Normal.Z >= c.minFloorNormalZ && c.isFloor(t) && c.reachable(t) {
			uphill, c.floorHeightCm = t.Normal.Flat().Scale(-1/t.Normal.Z), c.contactHeightCm(t)
			continue
		}
		hitLow = hitLow || c.canStepOver(t)

		// A wall deflects the pawn only horizontally, so that the pawn cannot be pushed up a steep
		// wall. On a slope, a ceiling also deflects the pawn horizontally.
		planes = append(planes, t.Normal.Flat().Add(uphill.Scale(t.Normal.Z)).Unit())
		along := clipToPlanes(desired, planes)
		c.tracer.addContact(t.Party, c.at, t.Normal, remaining.Sub(along).Len())
		remaining = along
	}
	return hitLow
}

// clipToPlanes returns the part of a move that slides along one plane and goes into none of the
// planes. The planes are given by their normals.
func clipToPlanes(desired geom.Vec, planes []geom.Vec) geom.Vec {
next:
	for _, plane := range planes {
		along := desired.Sub(plane.Scale(min(desired.Dot(plane), 0)))
		for _, other := range planes {
			if along.Dot(other) < -1e-7 {
				continue next
			}
		}
		return along
	}
	return geom.Vec{}
}

// snapToFloor moves the pawn down onto a floor that is at most reachCm below, and reports whether
// there was such a floor.
func (c *controller) snapToFloor(reachCm float64) bool {
	before := c.at
	if t, hits := c.advance(geom.Vec{Z: -reachCm}); hits && c.land(t) {
		return true
	}
	c.at, c.standing = before, false
	return false
}

// land makes the pawn stand on the solid that it came down on, or on any other solid that it
// touches there. A floor is preferred to a low ledge, so that the next step is measured from the
// floor.
func (c *controller) land(t solidContact) bool {
	stand := func(t solidContact) bool {
		if !c.isFloor(t) || !c.reachable(t) {
			return false
		}
		c.floorHeightCm, c.standing, c.on = c.contactHeightCm(t), true, t.Party
		return true
	}
	if stand(t) {
		return true
	}
	onLedge := false
	for _, t := range c.contactsWithin(1.5 * skinCm) {
		if stand(t) {
			return true
		}
		if c.isLowLedge(t) {
			onLedge, c.on = true, t.Party
		}
	}
	return onLedge
}

// fall moves the pawn down, and slides it along anything that is too steep to stand on.
func (c *controller) fall(zCm float64) {
	const maxIterations = 4
	start, remaining := c.at, geom.Vec{Z: zCm}
	var last solidContact
	for iteration := 0; iteration < maxIterations && remaining.Z < 0; iteration++ {
		t, hits := c.advance(remaining)
		if !hits {
			return
		}
		remaining, c.on = remaining.Scale(1-t.Fraction), t.Party
		c.tracer.addContact(t.Party, c.at, t.Normal, -remaining.Dot(t.Normal))
		if c.land(t) {
			return
		}
		remaining = remaining.Sub(t.Normal.Scale(remaining.Dot(t.Normal)))
		if remaining.Dot(last.Normal) < 0 {
			crease := t.Normal.Cross(last.Normal).Unit()
			remaining = crease.Scale(remaining.Dot(crease))
		}
		last = t
	}
	if start.Z-c.at.Z < minMoveCm { // wedged between steep faces, which counts as standing
		c.floorHeightCm, c.standing = c.at.Z, true
	}
}
