package grid

import (
	"math"
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/simd"
	"aoiviz/engine/world"
)

// Changes returns, in Slot order, a Change for each entity that comes into or goes out of range with
// a mover that goes from one Placement to another. The result reuses buf.
//
// Sorting by Slot makes the order of events independent of the Grid's layout.
func (g *Grid) Changes(buf []Change, mover world.Slot, from, to *Placement) []Change {
	buf = buf[:0]
	for i := range g.levels {
		if l := &g.levels[i]; l.members > 0 && (l.players || from.Player || to.Player) {
			buf = g.appendChanges(buf, l, mover, from, to)
		}
	}
	return g.sorter.sort(buf, len(g.entries))
}

// appendChanges appends the Changes of one level's members, some of them twice.
func (g *Grid) appendChanges(changes []Change, l *level, mover world.Slot, from, to *Placement) []Change {
	before, after := g.rangeOn(l, from), g.rangeOn(l, to)
	sameRole := !from.Present || !to.Present || from.Player == to.Player

	// For a one-cell move, skipping the cells that stay in range leaves only two strips to search.
	unchanged := emptyBox
	if sameRole && from.Space == to.Space {
		unchanged = before.certain.intersection(after.certain)
	}
	g.searches = l.appendSearches(g.searches[:0], from.Space, before.possible, unchanged)
	searchesBefore := len(g.searches)
	g.searches = l.appendSearches(g.searches, to.Space, after.possible, unchanged)
	g.found = appendFound(g.found[:0], g.searches[:searchesBefore])
	foundBefore := len(g.found)
	g.found = appendFound(g.found, g.searches[searchesBefore:])

	// Usually all the members have ranges of one size. The cell then decides, and no Placement is read.
	if sameRole && before.certain == before.possible && after.certain == after.possible {
		inRange := relation(l.players, from.Player || to.Player)
		changes = appendAlike(changes, g.found[:foundBefore], mover, inRange, 0)
		return appendAlike(changes, g.found[foundBefore:], mover, 0, inRange)
	}
	simd.PrefetchEach(g.entries, g.found)
	for _, s := range g.found {
		other := &g.entries[s].Placement
		if was, is := g.rule.relationTo(other, from), g.rule.relationTo(other, to); was != is && s != mover {
			changes = append(changes, Change{s, was, is})
		}
	}
	return changes
}

// appendAlike appends the same Change for each of some entities, other than the mover.
func appendAlike(changes []Change, others []world.Slot, mover world.Slot, before, after Relation) []Change {
	for _, s := range others {
		if s != mover {
			changes = append(changes, Change{s, before, after})
		}
	}
	return changes
}

// Nearby returns, in Slot order, every entity whose range a player may be in. It takes all the members of
// a level that is small compared with the area to search. The result reuses buf.
func (g *Grid) Nearby(buf []world.Slot, player *Placement) []world.Slot {
	buf = buf[:0]
	for i := range g.levels {
		l := &g.levels[i]
		if l.members == 0 {
			continue
		}
		k := max(g.rule.For(l.maxReachCm).Cells(player.ExtentCm), g.rule.For(player.ReachCm).Cells(l.maxExtentCm))
		g.searches = g.searches[:0]
		if cells := square(player.Cell, k).coarser(l.shift); cells.area() < float64(l.size) {
			g.searches = l.appendSearches(g.searches, player.Space, cells, emptyBox)
		} else {
			for _, t := range l.tiles.buckets {
				g.searches = append(g.searches, tileSearch{t.members, allCells})
			}
		}
		buf = appendFound(buf, g.searches)
	}
	slices.Sort(buf)
	return buf
}

// cellRange bounds the cells of a level whose members are in range with a mover.
type cellRange struct {
	certain  box // each member here is in range, in every direction that has a player as its observer
	possible box // no member outside is in range in either direction
}

func (g *Grid) rangeOn(l *level, mover *Placement) cellRange {
	if !mover.Present || !mover.Player && !l.players {
		return cellRange{emptyBox, emptyBox}
	}
	least, most := int64(math.MaxInt64), int64(0)
	if l.players {
		least, most = g.rule.For(l.minReachCm).Cells(mover.ExtentCm), g.rule.For(l.maxReachCm).Cells(mover.ExtentCm)
	}
	if own := g.rule.For(mover.ReachCm); mover.Player {
		least, most = min(least, own.Cells(l.minExtentCm)), max(most, own.Cells(l.maxExtentCm))
	}
	if l.shift > 0 {
		return cellRange{emptyBox, square(mover.Cell, most).coarser(l.shift)}
	}
	return cellRange{square(mover.Cell, least), square(mover.Cell, most)}
}

// tileSearch is the part of a query that falls in one tile.
type tileSearch struct {
	members []member
	cells   cellMask
}

// appendSearches appends a search for each tile with cells that are in b and not in skip.
func (l *level) appendSearches(searches []tileSearch, space Space, b, skip box) []tileSearch {
	tiles := b.coarser(tileShift)
	if tiles.area()-skip.area()/(tileSide*tileSide) > float64(len(l.tiles.buckets)) { // it is cheaper to read the whole table
		for _, t := range l.tiles.buckets {
			if x, y := int64(t.key.x), int64(t.key.y); len(t.members) > 0 && t.key.space == space {
				searches = append(searches, tileSearch{t.members, b.columns(x) & b.rows(y) &^ (skip.columns(x) & skip.rows(y))})
			}
		}
		return searches
	}
	for y := tiles.y0; y <= tiles.y1; y++ {
		rows, skippedRows := b.rows(y), skip.rows(y)
		for x := tiles.x0; x <= tiles.x1; x++ {
			cells := b.columns(x) & rows &^ (skip.columns(x) & skippedRows)
			if cells == 0 {
				x = max(x, skip.x1>>tileShift-1) // the tiles up to the right edge of skip have no cells either
				continue
			}
			members := l.tiles.find(tileKey{int32(x), int32(y), space}).members
			simd.Prefetch(members)
			searches = append(searches, tileSearch{members, cells})
		}
	}
	return searches
}

// appendFound appends the members that some searches find. It has no branch for the CPU to mispredict.
func appendFound(found []world.Slot, searches []tileSearch) []world.Slot {
	for _, s := range searches {
		count := len(found)
		found = slices.Grow(found, len(s.members))[:count+len(s.members)]
		for _, m := range s.members {
			found[count] = m.slot
			count += int(branchless.Bit(m.cell&s.cells != 0))
		}
		found = found[:count]
	}
	return found
}
