package grid

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Auto is the value of Rule.RangeCells that computes each pair's range from the
// player's reach and the subject's extent.
const Auto = -1

// Cell is a square of the grid.
type Cell struct{ X, Y int32 }

// Gap returns the Chebyshev distance between two cells: the larger of their
// distances along X and along Y.
func (c Cell) Gap(d Cell) int64 {
	dx, dy := int64(c.X)-int64(d.X), int64(c.Y)-int64(d.Y)
	return max(dx, -dx, dy, -dy)
}

// Space is one instance of one Region. Entities in different Spaces are never in range.
type Space struct {
	Region   world.Region
	Instance int32 // 0 is the default instance
}

// Placement is what a grid stores about an entity. The zero Placement means that
// the entity is absent.
type Placement struct {
	Cell     Cell
	Space    Space
	ExtentCm int32
	ReachCm  int32 // how far this player sees; 0 means the Rule's ReachCm
	Present  bool
	Player   bool
}

// Rule decides which pairs are in range.
type Rule struct {
	CellCm     int32
	RangeCells int32 // how many cells a range extends in each direction, or Auto
	ReachCm    int32 // how far a player sees by default; Auto covers this distance
}

// CellOf returns the cell that holds p. It rounds down. Go's division rounds
// towards zero, which would merge the two cells on either side of zero.
func (r Rule) CellOf(p geom.Point) Cell {
	floor := func(v int32) int32 {
		if v < 0 {
			return (v+1)/r.CellCm - 1
		}
		return v / r.CellCm
	}
	return Cell{floor(p.X), floor(p.Y)}
}

// Cells returns k, the number of cells that the ObservableRange extends in each
// direction, for an entity with this bounding radius.
func (r Rule) Cells(extentCm int32) int64 {
	if r.RangeCells != Auto {
		return int64(r.RangeCells)
	}
	return (int64(r.ReachCm) + int64(extentCm) + int64(r.CellCm) - 1) / int64(r.CellCm)
}

// For returns the Rule for a player that has its own reach. If reachCm is 0, it
// returns r unchanged.
func (r Rule) For(reachCm int32) Rule {
	if reachCm > 0 {
		r.ReachCm = reachCm
	}
	return r
}

// InRange reports whether player is in the ObservableRange of subject.
func (r Rule) InRange(player, subject Placement) bool {
	return r.relationTo(&player, &subject)&OtherSees != 0
}

func (r *Rule) relationTo(other, mover *Placement) Relation {
	if !other.Present || !mover.Present || other.Space != mover.Space {
		return 0
	}
	gap, players := other.Cell.Gap(mover.Cell), relation(other.Player, mover.Player)
	if r.RangeCells != Auto {
		return players & relation(gap <= int64(r.RangeCells), gap <= int64(r.RangeCells))
	}
	// The same as gap <= r.Cells(extent), without the division.
	apartCm := (gap - 1) * int64(r.CellCm)
	return players & relation(
		apartCm < int64(r.For(other.ReachCm).ReachCm)+int64(mover.ExtentCm),
		apartCm < int64(r.For(mover.ReachCm).ReachCm)+int64(other.ExtentCm))
}
