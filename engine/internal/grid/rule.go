package grid

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Auto is the Rule.Range that sizes each pair's range to fit it.
const Auto = -1

// Cell is a square of the grid.
type Cell struct{ X, Y int32 }

// Gap is how many cells apart two cells are, on the axis where that is more.
func (c Cell) Gap(d Cell) int64 {
	dx, dy := int64(c.X)-int64(d.X), int64(c.Y)-int64(d.Y)
	return max(dx, -dx, dy, -dy)
}

// Placement is all that a grid knows of an entity. The zero Placement is in no
// grid.
type Placement struct {
	Cell     Cell
	Region   world.Region
	ExtentCm int32
	ReachCm  int32 // how far this player sees, if not as far as the Rule says
	Present  bool
	Player   bool
}

// Rule says which pairs are in range.
type Rule struct {
	CellCm     int32
	RangeCells int32 // cells, or Auto
	ReachCm    int32 // how far a player can see, unless it says otherwise; Auto covers it
}

// CellOf returns the cell that holds p. It rounds down, where Go's division
// would make the cells on both sides of zero into one.
func (r Rule) CellOf(p geom.Point) Cell {
	floor := func(v int32) int32 {
		if v < 0 {
			return (v+1)/r.CellCm - 1
		}
		return v / r.CellCm
	}
	return Cell{floor(p.X), floor(p.Y)}
}

// Cells returns k: the ObservableRange of an entity with this bounding radius.
func (r Rule) Cells(extentCm int32) int64 {
	if r.RangeCells != Auto {
		return int64(r.RangeCells)
	}
	return (int64(r.ReachCm) + int64(extentCm) + int64(r.CellCm) - 1) / int64(r.CellCm)
}

// For returns the Rule as it is for a player with a reach of its own, or 0.
func (r Rule) For(reachCm int32) Rule {
	if reachCm > 0 {
		r.ReachCm = reachCm
	}
	return r
}

// InRange reports whether player is in the ObservableRange of subject.
func (r Rule) InRange(player, subject Placement) bool {
	watches, _ := r.Between(&player, &subject)
	return watches
}

// Between is InRange both ways.
func (r *Rule) Between(a, b *Placement) (aWatches, bWatches bool) {
	if !a.Present || !b.Present || a.Region != b.Region {
		return false, false
	}
	gap := a.Cell.Gap(b.Cell)
	if r.RangeCells != Auto {
		return a.Player && gap <= int64(r.RangeCells), b.Player && gap <= int64(r.RangeCells)
	}
	// The same as gap <= r.Cells(extent), without the division.
	apartCm := (gap - 1) * int64(r.CellCm)
	return a.Player && apartCm < int64(r.For(a.ReachCm).ReachCm)+int64(b.ExtentCm),
		b.Player && apartCm < int64(r.For(b.ReachCm).ReachCm)+int64(a.ExtentCm)
}
