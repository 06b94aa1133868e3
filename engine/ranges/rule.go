package ranges

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/grid"
)

// Cell is a square of the grid: floor(position / size).
type Cell struct{ X, Y int32 }

// Gap returns the Chebyshev distance between two cells: the larger of their
// distances along X and along Y.
func (c Cell) Gap(d Cell) int64 { return grid.Cell(c).Gap(grid.Cell(d)) }

// Rule decides which pairs are in range. A pair is in range if both entities are in
// the same Region and instance, and the Gap between their cells is at most [Rule.Cells] of the
// subject. Get a Rule from [Config.Rule].
type Rule struct {
	CellCm     int32
	RangeCells int32 // how many cells a range extends in each direction, or AutoRange
	ReachCm    int32 // how far a player sees; AutoRange covers this distance
}

// CellOf returns the cell that holds p.
func (r Rule) CellOf(p geom.Point) Cell { return Cell(grid.Rule(r).CellOf(p)) }

// Cells returns k, the number of cells that the ObservableRange extends in each
// direction, for an entity with this bounding radius.
func (r Rule) Cells(extentCm int32) int64 { return grid.Rule(r).Cells(extentCm) }

// For returns the Rule for a player that has its own reach. If reachCm is 0, it
// returns r unchanged.
func (r Rule) For(reachCm int32) Rule { return Rule(grid.Rule(r).For(reachCm)) }
