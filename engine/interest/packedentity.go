package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// packedEntity is the part of an entity that a distance check needs. It is 16 bytes, so that
// the entities of a whole zone fit in the CPU cache.
type packedEntity struct {
	x, y, extentCm int32
	region         uint16 // valid unless needsStages is set
	flags          entityFlags
}

// smallExtentCm is the largest extent of an entity that is not flagged irregular.
const smallExtentCm = 200

type entityFlags uint16

const (
	// irregular marks a subject whose boundary the observer's radii alone do not give: a box, an
	// entity larger than smallExtentCm, or an entity with checkEveryTick. It must be bit 0; see ringMask.
	irregular entityFlags = 1 << iota
	alive
	observing
	ownRadii       // it has an enter or leave radius of its own
	needsStages    // its pairs cannot use the distance-only shortcut
	checkEveryTick // all its candidate pairs are evaluated on every tick, at any distance

	// The flags below last for one tick.
	changed // it has moved, or it is dirty
	teleported
	dirty
	candidatesChanged // this observer has gained or lost a candidate that it could see

	persistentFlags = changed - 1
)

func flagIf(on bool, f entityFlags) entityFlags {
	if on {
		return f
	}
	return 0
}

// pack returns the packedEntity of an entity, with every flag that does not depend on earlier ticks.
// A live entity also gets configFlags.
func pack(b *world.Body, e *world.Entity, configFlags entityFlags) packedEntity {
	p := packedEntity{x: b.Pos.X, y: b.Pos.Y, extentCm: b.ExtentCm, region: uint16(b.Region)}
	if !b.Alive {
		p.flags = needsStages // it can still be a candidate, and StageWorld rejects it
		return p
	}
	properties := propertyFlags(e) | configFlags
	p.flags = alive | properties |
		flagIf(b.Player, observing) |
		flagIf(b.Boxy || b.ExtentCm > smallExtentCm || properties&checkEveryTick != 0, irregular) |
		flagIf(b.Teleported, teleported) |
		flagIf(b.Boxy || world.Region(p.region) != b.Region, needsStages)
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
	reach := radiusCm + int64(subject.extentCm)
	return p.distanceSq(subject) <= reach*reach
}

// boxAround sets b to the square that extends radiusCm from p, and returns b.
func (p *packedEntity) boxAround(b *geom.Box, radiusCm int64) *geom.Box {
	x, y, reach := float64(p.x), float64(p.y), float64(radiusCm)
	b.Min = geom.Vec{X: x - reach, Y: y - reach}
	b.Max = geom.Vec{X: x + reach, Y: y + reach}
	return b
}
