package interest

import (
	"hash/crc32"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// packedEntity is the part of an entity that a distance check needs. It is 16 bytes, so that
// the entities of a whole zone fit in the CPU cache.
type packedEntity struct {
	x, y     int32
	extentCm int32  // it also includes the entity's SeenWithinCm
	space    uint16 // the Region, unless needsStages is set; in any case, a hash of the Region and the instance
	flags    entityFlags
}

// smallExtentCm is the largest extent of an entity that is not flagged irregular.
const smallExtentCm = 200

type entityFlags uint16

const (
	// irregular marks a subject whose boundary the observer's radii alone do not give: a box, an
	// entity larger than smallExtentCm, or an entity with SeenWithinCm or checkEveryTick.
	// It must be bit 0; see ringMask.
	irregular entityFlags = 1 << iota
	alive
	observing
	ownRadii        // it has an enter or leave radius of its own
	needsStages     // its pairs cannot use the distance-only shortcut
	checkEveryTick  // all its candidate pairs are evaluated on every tick, at any distance
	ownRange        // it has a SeenWithinCm, and that alone makes it irregular
	capOrViewpoints // it is a player that has a cap, or may have viewpoints other than itself
	mayBypass       // it is a child, or it has Always; see worker.bypasses
	bypassesForAll  // it is a child, or it is Always for all players

	// The flags below last for one tick.
	changed // it has moved, or it is dirty
	teleported
	dirty
	candidatesChanged // this observer has gained or lost a candidate that it could see

	persistentFlags = changed - 1
	ruleFlags       = capOrViewpoints | mayBypass // the entities that ruleIndex lists
)

func flagIf(on bool, f entityFlags) entityFlags {
	if on {
		return f
	}
	return 0
}

// pack returns the packedEntity of an entity, with every flag that does not depend on earlier ticks.
func (c *changeTracker) pack(w *world.World, s world.Slot) packedEntity {
	b, e := &w.Bodies[s], &w.Entities[s]
	p := packedEntity{x: b.Pos.X, y: b.Pos.Y, extentCm: b.ExtentCm, space: uint16(b.Region)}
	if !b.Alive {
		p.flags = needsStages // it can still be a candidate, and StageWorld rejects it
		return p
	}
	properties := propertyFlags(e) | c.configFlags
	p.flags = alive | properties |
		flagIf(b.Player, observing) |
		flagIf(b.Boxy || b.ExtentCm > smallExtentCm || properties&checkEveryTick != 0, irregular) |
		flagIf(b.Teleported, teleported) |
		flagIf(b.Boxy || world.Region(p.space) != b.Region, needsStages)
	if e.Instance != "" {
		p.space ^= uint16(crc32.ChecksumIEEE([]byte(e.Instance)))
	}
	if e.SeenWithinCm > 0 {
		p.flags |= irregular | flagIf(!b.Boxy && properties&checkEveryTick == 0, ownRange)
		p.extentCm = int32(min(int64(b.ExtentCm)+c.shape.boundCm(int64(e.SeenWithinCm)), 2*geom.LimitCm))
	}
	isChild := w.Parent(s) != world.Nobody
	hasViewpoints := e.Eyes != (world.IDList{}) || c.shared.group(&e.Standing) != ""
	p.flags |= flagIf(b.Player && (c.capsAll || e.Cap > 0 || hasViewpoints), capOrViewpoints) |
		flagIf(isChild || e.Always != world.AlwaysNone, mayBypass) |
		flagIf(isChild || e.Always == world.AlwaysAll, bypassesForAll)
	return p
}

func (p *packedEntity) point() geom.Point { return geom.Point{X: p.x, Y: p.y} }

// distanceSq returns the squared ground distance between two centres.
func (p *packedEntity) distanceSq(other *packedEntity) int64 {
	dx, dy := int64(other.x)-int64(p.x), int64(other.y)-int64(p.y)
	return dx*dx + dy*dy
}

// within reports whether a subject's bounding circle is at most radiusCm away.
func (p *packedEntity) within(subject *packedEntity, radiusCm int64) bool {
	reach := uint64(radiusCm + int64(subject.extentCm)) // its square may not fit an int64
	return uint64(p.distanceSq(subject)) <= reach*reach
}

// distanceCm returns the ground distance to a round subject's footprint, exactly as World.DistanceCm does.
func (p *packedEntity) distanceCm(subject *packedEntity) float64 {
	dx, dy := float64(subject.x)-float64(p.x), float64(subject.y)-float64(p.y)
	if distance := math.Sqrt(float64(dx*dx)+float64(dy*dy)) - float64(subject.extentCm); distance > 0 {
		return distance
	}
	return 0
}

// boxAround sets b to the square that extends radiusCm from p, and returns b.
func (p *packedEntity) boxAround(b *geom.Box, radiusCm int64) *geom.Box {
	x, y, reach := float64(p.x), float64(p.y), float64(radiusCm)
	b.Min = geom.Vec{X: x - reach, Y: y - reach}
	b.Max = geom.Vec{X: x + reach, Y: y + reach}
	return b
}
