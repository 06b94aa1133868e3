package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// spot is the part of an entity that distance needs, small enough for the cache to hold a zone.
type spot struct {
	x, y, extentCm int32
	region         uint16 // if it is plain
	flags          spotFlags
}

const smallCm = 200

type spotFlags uint16

const (
	awkward spotFlags = 1 << iota // it is a box, or larger than smallCm
	alive
	observing
	ownRadii
	plain   // it is round, and in no instance, team or the like
	changed // on this tick, and so on
	teleported
	stirred
	doubtful // it has gained or lost a candidate nearby

	lasting = changed - 1
)

func flag(on bool, f spotFlags) spotFlags {
	if on {
		return f
	}
	return 0
}

func (s *spot) point() geom.Point { return geom.Point{X: s.x, Y: s.y} }

func (s *spot) squareTo(other *spot) int64 {
	dx, dy := int64(other.x)-int64(s.x), int64(other.y)-int64(s.y)
	return dx*dx + dy*dy
}

// within reports whether a subject's bounding circle is at most so far away.
func (s *spot) within(subject *spot, radiusCm int64) bool {
	reach := radiusCm + int64(subject.extentCm)
	return s.squareTo(subject) <= reach*reach
}

// around sets a Box, and returns it.
func (s *spot) around(b *geom.Box, radiusCm int64) *geom.Box {
	x, y, reach := float64(s.x), float64(s.y), float64(radiusCm)
	b.Min = geom.Vec{X: x - reach, Y: y - reach}
	b.Max = geom.Vec{X: x + reach, Y: y + reach}
	return b
}

// spotOf has every flag that an entity shows by itself.
func spotOf(b *world.Body, e *world.Entity) spot {
	s := spot{x: b.Pos.X, y: b.Pos.Y, extentCm: b.ExtentCm, region: uint16(b.Region)}
	if !b.Alive {
		return s
	}
	unaffiliated := !e.Hidden && e.Instance == "" && e.Team == "" && e.Party == "" && e.Owner == ""
	s.flags = alive |
		flag(b.Player, observing) |
		flag(b.Boxy || b.ExtentCm > smallCm, awkward) |
		flag(b.Teleported, teleported) |
		flag(e.EnterCm != 0 || e.LeaveCm != 0, ownRadii) |
		flag(unaffiliated && !b.Boxy && world.Region(s.region) == b.Region, plain)
	return s
}
