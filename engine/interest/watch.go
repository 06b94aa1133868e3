package interest

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// aspect is all of an entity that a verdict can depend on.
type aspect struct {
	body     world.Body
	shape    geom.Shape
	standing world.Standing
}

// watch notices which entities have changed, so that callers need not say.
type watch struct {
	last    []aspect // by Slot
	changed []bool   // by Slot, on this tick
}

func (wa *watch) look(w *world.World, crossingCellCm int32) {
	wa.last = append(wa.last, make([]aspect, len(w.Bodies)-len(wa.last))...)
	wa.changed = append(wa.changed, make([]bool, len(w.Bodies)-len(wa.changed))...)
	cells := grid.Rule{CellCm: crossingCellCm}
	for s := range w.Bodies {
		b, e, last := w.Bodies[s], &w.Entities[s], &wa.last[s]
		b.Placed = false // how it got there decides nothing
		if crossingCellCm > 0 {
			wa.changed[s] = b.Alive != last.body.Alive || cells.CellOf(b.Pos) != cells.CellOf(last.body.Pos)
		} else {
			wa.changed[s] = b != last.body || e.Shape != last.shape || e.Standing != last.standing
		}
		if wa.changed[s] {
			*last = aspect{b, e.Shape, e.Standing}
		}
	}
}
