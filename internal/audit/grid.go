package audit

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
)

// neighbourGrid is the audit's broad phase: a uniform grid whose squares are as wide
// as the Rule's reach. Every subject in range of an observer is then in the 3 by 3
// squares around that observer, or is a large entity.
type neighbourGrid struct {
	layout      ranges.Rule // only its CellCm is set
	maxExtentCm int32       // an entity with a greater radius is large
	squares     map[ranges.Cell][]int32
	large       []int32
}

func newNeighbourGrid(rule Rule, s settings.Settings) neighbourGrid {
	maxExtentCm := s.Engine.Interest.LeaveCm/8 + 100
	return neighbourGrid{
		layout:      ranges.Rule{CellCm: int32(min(rule.ReachCm(maxExtentCm), 2*geom.LimitCm))},
		maxExtentCm: maxExtentCm,
		squares:     map[ranges.Cell][]int32{},
	}
}

// rebuild fills the grid with the live bodies. bySlot gives the entity index of each body.
func (g *neighbourGrid) rebuild(bodies []world.Body, bySlot []int32) {
	g.large = g.large[:0]
	for cell, list := range g.squares {
		if len(list) == 0 {
			delete(g.squares, cell)
		} else {
			g.squares[cell] = list[:0]
		}
	}
	for s := range bodies {
		switch b := &bodies[s]; {
		case !b.Alive:
		case b.ExtentCm > g.maxExtentCm:
			g.large = append(g.large, bySlot[s])
		default:
			cell := g.layout.CellOf(b.Pos)
			g.squares[cell] = append(g.squares[cell], bySlot[s])
		}
	}
}

// visitNear calls visit for each entity that may be in range of a position.
func (g *neighbourGrid) visitNear(pos geom.Point, visit func(entity int32)) {
	centre := g.layout.CellOf(pos)
	for i := range int32(9) {
		for _, n := range g.squares[ranges.Cell{X: centre.X + i%3 - 1, Y: centre.Y + i/3 - 1}] {
			visit(n)
		}
	}
	for _, n := range g.large {
		visit(n)
	}
}
