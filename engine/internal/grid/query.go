package grid

import (
	"slices"

	"aoiviz/engine/world"
)

// Affected returns, in Slot order and once each, every entity that may come into or
// go out of range with a mover that goes from one Placement to another. It may also
// return other entities. The result reuses buf.
//
// Sorting by Slot makes the order of events independent of the Grid's layout.
func (g *Grid) Affected(buf []world.Slot, from, to Placement) []world.Slot {
	buf = buf[:0]
	for i := range g.levels {
		l := &g.levels[i]
		if l.members == 0 {
			continue
		}
		before, after, unchanged := g.searchBox(from, l), g.searchBox(to, l), g.unchangedBox(from, to, l)
		if before == after && from.Space == to.Space { // usual on a coarse level
			after = emptyBox
		}
		first := len(buf)
		if before.area()+after.area()-2*unchanged.area() >= float64(len(l.heads)) {
			buf = g.appendMembers(buf, l)
		} else {
			buf = g.collect(buf, l, [2]Space{from.Space, to.Space}, [2]box{before, after}, unchanged)
		}
		if from.Present && (l.shift > 0 || to.ExtentCm > g.rule.CellCm) {
			buf = buf[:first+len(g.keepChanged(buf[first:], &from, &to))]
		}
	}
	slices.Sort(buf)
	return slices.Compact(buf)
}

// keepChanged removes the entities whose pairs with a mover stay as they are. When either has a
// wide range, that is most of what a search finds.
func (g *Grid) keepChanged(found []world.Slot, from, to *Placement) []world.Slot {
	return slices.DeleteFunc(found, func(s world.Slot) bool {
		otherSaw, moverSaw := g.rule.InRangeBothWays(&g.placed[s], from)
		otherSees, moverSees := g.rule.InRangeBothWays(&g.placed[s], to)
		return otherSaw == otherSees && moverSaw == moverSees
	})
}

// searchBox returns the cells of a level that can hold an entity in range with p.
func (g *Grid) searchBox(p Placement, l *level) box {
	if !p.Present || !p.Player && !l.players {
		return emptyBox
	}
	k := g.rule.For(l.maxReachCm).Cells(p.ExtentCm)
	if p.Player {
		k = max(k, g.rule.For(p.ReachCm).Cells(l.maxExtentCm))
	}
	b, s := square(p.Cell, k), l.shift
	return box{b.x0 >> s, b.y0 >> s, b.x1 >> s, b.y1 >> s}
}

// unchangedBox returns cells whose entities are in range both before and after a
// move. For a one-cell move, skipping these cells leaves only two strips to search.
func (g *Grid) unchangedBox(from, to Placement, l *level) box {
	if l.shift > 0 || !from.Present || !to.Present || from.Space != to.Space || from.Player != to.Player {
		return emptyBox
	}
	k := g.rule.For(l.minReachCm).Cells(min(from.ExtentCm, to.ExtentCm))
	if from.Player {
		k = min(k, g.rule.For(from.ReachCm).Cells(0), g.rule.For(to.ReachCm).Cells(0))
	}
	a, b := square(from.Cell, k), square(to.Cell, k)
	return box{max(a.x0, b.x0), max(a.y0, b.y0), min(a.x1, b.x1), min(a.y1, b.y1)}
}

// collect appends the entities in the cells of two boxes that are not in skip.
func (g *Grid) collect(buf []world.Slot, l *level, spaces [2]Space, boxes [2]box, skip box) []world.Slot {
	first := len(buf)
	for i, b := range boxes {
		for y := b.y0; y <= b.y1; y++ {
			for x := b.x0; x <= b.x1; x++ {
				if skip.contains(x, y) {
					x = skip.x1
				} else {
					buf = appendSlot(buf, *l.head(int32(x), int32(y), spaces[i]))
				}
			}
		}
	}
	// The lists are traversed breadth first, so that their cache misses overlap.
	for i := first; i < len(buf); i++ {
		buf = appendSlot(buf, g.links[buf[i]].next)
	}
	for _, s := range buf[first:] {
		g.prefetchSink += g.placed[s].Cell.X
	}
	kept := buf[:first]
	for _, s := range buf[first:] {
		n := &g.placed[s]
		x, y := int64(n.Cell.X>>l.shift), int64(n.Cell.Y>>l.shift)
		inABox := n.Space == spaces[0] && boxes[0].contains(x, y) || n.Space == spaces[1] && boxes[1].contains(x, y)
		if inABox && !skip.contains(x, y) {
			kept = append(kept, s)
		}
	}
	return kept
}

// appendSlot appends s unless s is Nobody. It has no branch for the CPU to mispredict.
func appendSlot(buf []world.Slot, s world.Slot) []world.Slot {
	return append(buf, s)[:len(buf)+1+int(s>>31)]
}

// box is a rectangle of cells, edges included.
type box struct{ x0, y0, x1, y1 int64 }

var emptyBox = box{0, 0, -1, -1}

func square(c Cell, k int64) box {
	return box{int64(c.X) - k, int64(c.Y) - k, int64(c.X) + k, int64(c.Y) + k}
}

func (b box) contains(x, y int64) bool { return b.x0 <= x && x <= b.x1 && b.y0 <= y && y <= b.y1 }

// area is a float because a wide range of tiny cells overflows an int64.
func (b box) area() float64 {
	return float64(float64(max(b.x1-b.x0+1, 0)) * float64(max(b.y1-b.y0+1, 0)))
}
