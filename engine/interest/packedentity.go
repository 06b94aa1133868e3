package interest

import (
	"hash/crc32"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// packedEntity is the part of an entity that a distance check needs. Its ExtentCm also includes the entity's
// SeenWithinCm. Its Space is a hash of the Region and the instance, and is the Region itself unless needsStages is set.
type packedEntity = simd.Disc

// smallExtentCm is the largest extent of an entity that is not flagged irregular.
const smallExtentCm = 200

type entityFlags = simd.Flags

const (
	// irregular marks a subject whose boundary the observer's radii alone do not give: a box, an
	// entity larger than smallExtentCm, or an entity with SeenWithinCm or checkEveryTick.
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
	p := packedEntity{X: b.Pos.X, Y: b.Pos.Y, ExtentCm: b.ExtentCm, Space: uint16(b.Region)}
	if !b.Alive {
		p.Flags = needsStages // it can still be a candidate, and StageWorld rejects it
		return p
	}
	properties := propertyFlags(e) | c.configFlags
	p.Flags = alive | properties |
		flagIf(b.Player, observing) |
		flagIf(b.Boxy || b.ExtentCm > smallExtentCm || properties&checkEveryTick != 0, irregular) |
		flagIf(b.Teleported, teleported) |
		flagIf(b.Boxy || world.Region(p.Space) != b.Region, needsStages)
	if e.Instance != "" {
		p.Space ^= uint16(crc32.ChecksumIEEE([]byte(e.Instance)))
	}
	if e.SeenWithinCm > 0 {
		p.Flags |= irregular | flagIf(!b.Boxy && properties&checkEveryTick == 0, ownRange)
		p.ExtentCm = int32(min(int64(b.ExtentCm)+c.shape.boundCm(int64(e.SeenWithinCm)), 2*geom.LimitCm))
	}
	isChild := w.Parent(s) != world.Nobody
	hasViewpoints := e.Eyes != (world.IDList{}) || c.shared.group(&e.Standing) != ""
	p.Flags |= flagIf(b.Player && (c.capsAll || e.Cap > 0 || hasViewpoints), capOrViewpoints) |
		flagIf(isChild || e.Always != world.AlwaysNone, mayBypass) |
		flagIf(isChild || e.Always == world.AlwaysAll, bypassesForAll)
	return p
}

func centreOf(p *packedEntity) geom.Point { return geom.Point{X: p.X, Y: p.Y} }

// roundDistanceCm returns the ground distance to a round subject's footprint, exactly as World.DistanceCm does.
func roundDistanceCm(p, subject *packedEntity) float64 {
	dx, dy := float64(subject.X)-float64(p.X), float64(subject.Y)-float64(p.Y)
	if distance := math.Sqrt(float64(dx*dx)+float64(dy*dy)) - float64(subject.ExtentCm); distance > 0 {
		return distance
	}
	return 0
}
