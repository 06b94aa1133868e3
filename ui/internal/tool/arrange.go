package tool

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/widget"
)

// GridCm returns the spacing of the grid that drawing and dragging snap to, or 0 if there is no grid.
func (b *Builder) GridCm() int32 { return b.gridCm }

// SetGrid sets GridCm.
func (b *Builder) SetGrid(spacingCm int32) { b.gridCm = spacingCm }

func snapToGrid(p geom.Point, spacingCm int32) geom.Point {
	round := func(cm int32) float64 {
		spacing := float64(max(spacingCm, 1))
		return math.Round(float64(cm)/spacing) * spacing
	}
	return geom.Vec{X: round(p.X), Y: round(p.Y), Z: float64(p.Z)}.Point()
}

// placedSelection returns the selected items that have a place on the canvas, and the points of each.
func (b *Builder) placedSelection() ([]yamledit.Item, [][]geom.Point) {
	w := b.workspaces.Current()
	items := slices.DeleteFunc(w.Items().List(), func(it yamledit.Item) bool { return pointsOf(it) == nil })
	return items, shownPoints(w, items)
}

// An arrangement changes the coordinates that some items have along one axis. It gets them in ascending order.
type arrangement struct {
	label    string
	minItems int
	vertical bool // the axis is y
	apply    func(cm []int64)
}

func alignTo(share float64) func([]int64) {
	return func(cm []int64) {
		target := cm[0] + int64(share*float64(cm[len(cm)-1]-cm[0]))
		for i := range cm {
			cm[i] = target
		}
	}
}

func distribute(cm []int64) {
	last := len(cm) - 1
	for i := range last {
		cm[i] = cm[0] + (cm[last]-cm[0])*int64(i)/int64(last)
	}
}

var arrangements = []arrangement{
	{"Align left", 2, false, alignTo(0)},
	{"Align in a column", 2, false, alignTo(0.5)},
	{"Align right", 2, false, alignTo(1)},
	{"Align top", 2, true, alignTo(1)},
	{"Align in a row", 2, true, alignTo(0.5)},
	{"Align bottom", 2, true, alignTo(0)},
	{"Distribute horizontally", 3, false, distribute},
	{"Distribute vertically", 3, true, distribute},
}

// ArrangeMenu returns the ways to align, distribute and snap the selected items.
func (b *Builder) ArrangeMenu() (menu []widget.Action) {
	items, _ := b.placedSelection()
	for _, a := range arrangements {
		if len(items) >= a.minItems {
			menu = append(menu, widget.Action{Label: a.label, Do: func() { b.arrange(a) }})
		}
	}
	if len(items) > 0 {
		menu = append(menu, widget.Action{Label: "Snap to the grid", Do: b.snapSelected})
	}
	return menu
}

// arrange applies an arrangement to the centres of the selected items.
func (b *Builder) arrange(a arrangement) {
	items, points := b.placedSelection()
	if len(items) < a.minItems {
		return
	}
	before, order := make([]int64, len(items)), make([]int, len(items))
	for i := range items {
		centre := centreOf(points[i])
		if before[i], order[i] = int64(centre.X), i; a.vertical {
			before[i] = int64(centre.Y)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(before[i], before[j]) })
	after, offsets := slices.Sorted(slices.Values(before)), make([]offset, len(items))
	a.apply(after)
	for rank, i := range order {
		if by := after[rank] - before[i]; a.vertical {
			offsets[i].dyCm = by
		} else {
			offsets[i].dxCm = by
		}
	}
	b.move(items, offsets)
}

// snapSelected moves the first point of each selected item to the grid, or to whole metres if there is no grid.
func (b *Builder) snapSelected() {
	items, points := b.placedSelection()
	offsets := make([]offset, len(items))
	for i := range items {
		offsets[i] = offsetBetween(points[i][0], snapToGrid(points[i][0], cmp.Or(b.gridCm, 100)))
	}
	b.move(items, offsets)
}
