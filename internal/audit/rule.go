package audit

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
)

// verdict is what the rule makes of a pair.
type verdict uint8

const (
	out verdict = iota
	either
	in
)

func (a *Auditor) verdict(o, s *entity) verdict {
	if !a.together(o, s) {
		return out
	}
	v := a.byRule(a.body(o).Pos, a.body(s).Pos, a.body(s).ExtentCm)
	if !a.body(o).Player {
		return min(v, either)
	}
	return v
}

func (a *Auditor) together(o, s *entity) bool {
	w := a.frame.World
	return o.present() && s.present() && a.body(o).Region == a.body(s).Region && w.Entities[o.slot].Instance == w.Entities[s.slot].Instance
}

// byRule goes by positions alone. A log's entities are all round.
func (a *Auditor) byRule(observer, subject geom.Point, extentCm int32) verdict {
	if a.log.Rule == settings.ByCells {
		if a.grid.CellOf(observer).Gap(a.grid.CellOf(subject)) <= a.grid.Cells(extentCm) {
			return in
		}
		return out
	}
	dx, dy := subject.To(observer)
	switch footprint := (geom.Shape{Kind: geom.Sphere, RadiusCm: extentCm}).Footprint(); {
	case !footprint.Within(dx, dy, a.leaveCm):
		return out
	case a.log.Rule == settings.ByRadius && footprint.Within(dx, dy, a.enterCm):
		return in
	}
	return either
}

// index finds who may be near, in squares as wide as anything ordinary can be seen from.
type index struct {
	rule    ranges.Rule
	squares map[ranges.Cell][]int32
	giants  []int32
}

func (x *index) fill(a *Auditor) {
	ordinaryCm := a.leaveCm/8 + 100
	reach := int64(a.leaveCm) + int64(ordinaryCm)
	if a.log.Rule == settings.ByCells {
		reach = (a.grid.Cells(ordinaryCm) + 1) * int64(a.grid.CellCm)
	}
	x.rule.CellCm, x.giants = int32(min(reach, 2*geom.LimitCm)), x.giants[:0]
	if x.squares == nil {
		x.squares = map[ranges.Cell][]int32{}
	}
	for cell, list := range x.squares {
		if x.squares[cell] = list[:0]; len(list) == 0 {
			delete(x.squares, cell)
		}
	}
	for s := range a.frame.World.Bodies {
		switch b := &a.frame.World.Bodies[s]; {
		case !b.Alive:
		case b.ExtentCm > ordinaryCm:
			x.giants = append(x.giants, a.bySlot[s])
		default:
			cell := x.rule.CellOf(b.Pos)
			x.squares[cell] = append(x.squares[cell], a.bySlot[s])
		}
	}
}

func (x *index) near(b *world.Body, visit func(entity int32)) {
	centre := x.rule.CellOf(b.Pos)
	for i := range int32(9) {
		for _, n := range x.squares[ranges.Cell{X: centre.X + i%3 - 1, Y: centre.Y + i/3 - 1}] {
			visit(n)
		}
	}
	for _, n := range x.giants {
		visit(n)
	}
}
