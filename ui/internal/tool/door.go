package tool

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/yamledit"
)

// cutGap removes the part of each wall that a door lies along, and lines the door up with that wall. A door
// lies along a wall if both of its ends are within toleranceCm of the wall's line. It returns the door's new Ref.
func cutGap(text *yamledit.Editor, door yamledit.Ref, toleranceCm float64) yamledit.Ref {
	for _, wall := range slices.Backward(text.Items(yamledit.Walls)) {
		ends, start := outline(text.Item(door)), wall.Point("from").Vec().Flat()
		along := wall.Point("to").Vec().Flat().Sub(start)
		length := along.Len()
		if wall.Bool("door") || length == 0 {
			continue
		}
		along = along.Scale(1 / length)
		onWall := func(cm float64) string { return formatXY(start.Add(along.Scale(cm)).Point()) }
		project := func(p geom.Point) (alongCm, asideCm float64) {
			v := p.Vec().Sub(start)
			return v.X*along.X + v.Y*along.Y, v.X*along.Y - v.Y*along.X
		}
		from, fromAside := project(ends[0])
		to, toAside := project(ends[1])
		near, far := min(from, to), max(from, to)
		const minCm = 1
		crosses := math.Abs(fromAside-toAside) > (far-near)/2
		if crosses || max(math.Abs(fromAside), math.Abs(toAside)) > toleranceCm || far < minCm || near > length-minCm {
			continue
		}
		text.Set(door, "from", onWall(from))
		text.Set(door, "to", onWall(to))
		switch before, after := near >= minCm, far <= length-minCm; {
		case before && after:
			text.Set(wall.Ref, "to", onWall(near))
			text.Add(yamledit.Walls, "{from: "+onWall(far)+", to: "+wall.YAML("to")+"}")
		case before:
			text.Set(wall.Ref, "to", onWall(near))
		case after:
			text.Set(wall.Ref, "from", onWall(far))
		default:
			if text.Remove(yamledit.Walls, func(it yamledit.Item) bool { return it.Ref == wall.Ref }); wall.Index < door.Index {
				door.Index--
			}
		}
	}
	return door
}

// cutGapForSelected is cutGap for the selected item, if that is a single door.
func (b *Builder) cutGapForSelected() {
	w := b.workspaces.Current()
	if door := selectedItem(w); door.Section == yamledit.Walls && door.Bool("door") {
		b.edit(func(text *yamledit.Editor) {
			w.Items().Select(cutGap(text, door.Ref, grabDistance*w.Viewport().Camera().CmPerPoint()))
		})
	}
}
