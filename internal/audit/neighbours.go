package audit

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
)

// neighbourGrid is the audit's broad phase: a uniform grid whose squares are as wide
// as the Rule's reach. Every subject in range of an observer is then in the 3 by 3
// squares around that observer, or is in the list of large entities. An observer with a
// longer reach of its own looks at more squares.
type neighbourGrid struct {
	layout      ranges.Rule // only its CellCm is set
	maxExtentCm int32       // an entity with a greater radius is large
	squares     map[ranges.Cell][]int32
	large       []int32
}

func newNeighbourGrid(rule Rule, s settings.Settings) neighbourGrid {
	maxExtentCm := s.Engine.Interest.LeaveCm/8 + 100
	return neighbourGrid{
		layout:      ranges.Rule{CellCm: int32(min(max(rule.ReachCm(world.Nobody, maxExtentCm), 1), 2*geom.LimitCm))},
		maxExtentCm: maxExtentCm,
		squares:     map[ranges.Cell][]int32{},
	}
}

// rebuild fills the grid with the live bodies. bySlot gives the entity index of each body.
func (g *neighbourGrid) rebuild(bodies []world.Body, bySlot []int32, rule Rule) {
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
		case b.ExtentCm > g.maxExtentCm || rule.FarVisible(world.Slot(s)):
			g.large = append(g.large, bySlot[s])
		default:
			cell := g.layout.CellOf(b.Pos)
			g.squares[cell] = append(g.squares[cell], bySlot[s])
		}
	}
}

// visitNear calls visit for each entity that may be in range of an observer.
func (j *rangeJudge) visitNear(o *entity, visit func(entity int32)) {
	g, bodies := &j.neighbours, j.frame.World.Bodies
	side := int64(g.layout.CellCm)
	span := (j.rule.ReachCm(o.slot, g.maxExtentCm) + side - 1) / side
	if span > int64(len(bodies)) || (2*span+1)*(2*span+1) > int64(len(bodies)) {
		for s := range bodies {
			if bodies[s].Alive {
				visit(j.entities.bySlot[s])
			}
		}
		return
	}
	centre, n := g.layout.CellOf(j.body(o).Pos), int32(span)
	for y := centre.Y - n; y <= centre.Y+n; y++ {
		for x := centre.X - n; x <= centre.X+n; x++ {
			for _, e := range g.squares[ranges.Cell{X: x, Y: y}] {
				visit(e)
			}
		}
	}
	for _, e := range g.large {
		visit(e)
	}
}
