package ranges

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/grid"
)

// Cell is a square of the grid: floor(position / size).
type Cell struct{ X, Y int32 }

// Gap is how many cells apart two cells are, on the axis where that is more.
func (c Cell) Gap(d Cell) int64 { return grid.Cell(c).Gap(grid.Cell(d)) }

// Rule says which pairs are in range: those in one Region whose cells have a Gap
// of at most the subject's Cells. It comes from [Config.Rule].
type Rule struct {
	CellCm     int32
	RangeCells int32 // each way, or AutoRange
	ReachCm    int32 // how far a player sees; AutoRange covers it
}

// CellOf returns the cell that holds p.
func (r Rule) CellOf(p geom.Point) Cell { return Cell(grid.Rule(r).CellOf(p)) }

// Cells returns k: the ObservableRange of an entity with this bounding radius.
func (r Rule) Cells(extentCm int32) int64 { return grid.Rule(r).Cells(extentCm) }

// For returns the Rule for a player with a reach of its own. A reach of 0 leaves it as it is.
func (r Rule) For(reachCm int32) Rule { return Rule(grid.Rule(r).For(reachCm)) }
