// Package grid is one worker's replica of every Region's sparse Grid.
//
// Entities are kept on levels by size, each level's cells four times as wide
// as those of the last. A query widens only on the levels that hold large
// shapes, so one giant does not slow the rest. Players have levels of their own,
// since those are all that any other mover need look at.
package grid

import (
	"slices"
	"unsafe"

	"aoiviz/engine/world"
)

// Grid finds entities by cell. It belongs to one worker.
type Grid struct {
	rule   Rule
	placed []Placement // by Slot
	links  []link      // likewise
	levels []level     // for each depth: the others, then the players

	fetched int32 // keeps the compiler from dropping reads that only warm the cache
}

// link puts an entity in the list of its bucket. Links are kept apart from
// Placements so that all of them fit the cache.
type link struct{ prev, next world.Slot }

// level is a hash table of cells. A bucket may hold the entities of several.
type level struct {
	heads                  []world.Slot // a power of two of them, and no fewer than members
	members                int
	shift                  int // its cells are 1<<shift as wide as the Rule's
	players                bool
	maxExtentCm            int32 // at least that of any member
	minReachCm, maxReachCm int32 // bound that of every member
}

// head returns a cell's bucket. Those of a row lie side by side, which suits the cache.
func (l *level) head(x, y int32, region world.Region) *world.Slot {
	row := (uint64(uint32(y))<<32 | uint64(uint32(x>>4)^uint32(region)<<20)) * 0x9e3779b97f4a7c15
	row = (row ^ row>>32) * 0x9e3779b97f4a7c15
	return &l.heads[(uint32(row>>32)+uint32(x))&uint32(len(l.heads)-1)]
}

func emptyBuckets(n int) []world.Slot { return slices.Repeat([]world.Slot{world.Nobody}, n) }

// New returns an empty Grid.
func New(rule Rule) *Grid { return &Grid{rule: rule} }

// At returns where this replica believes an entity to be.
func (g *Grid) At(s world.Slot) Placement {
	if int(s) >= len(g.placed) {
		return Placement{}
	}
	return g.placed[s]
}

// Place pushes, migrates or, given the zero Placement, pops an entity.
func (g *Grid) Place(s world.Slot, p Placement) {
	if missing := int(s) + 1 - len(g.placed); missing > 0 {
		g.placed = append(g.placed, make([]Placement, missing)...)
		g.links = append(g.links, make([]link, missing)...)
	}
	if g.placed[s].Present {
		g.unlink(s)
	}
	g.placed[s] = p
	if !p.Present {
		return
	}
	l, reachCm := g.levelOf(&p), g.rule.For(p.ReachCm).ReachCm
	l.maxExtentCm = max(l.maxExtentCm, p.ExtentCm)
	l.minReachCm = min(l.minReachCm, reachCm)
	l.maxReachCm = max(l.maxReachCm, reachCm)
	l.members++
	if l.members > len(l.heads) {
		members := g.everyone(nil, l)
		l.heads = emptyBuckets(2 * len(l.heads))
		for _, member := range members {
			g.link(member)
		}
	}
	g.link(s)
}

func (g *Grid) link(s world.Slot) {
	n := &g.links[s]
	_, head := g.home(&g.placed[s])
	n.prev, n.next = world.Nobody, *head
	*head = s
	if n.next != world.Nobody {
		g.links[n.next].prev = s
	}
}

func (g *Grid) unlink(s world.Slot) {
	n := &g.links[s]
	l, head := g.home(&g.placed[s])
	l.members--
	if n.next != world.Nobody {
		g.links[n.next].prev = n.prev
	}
	if n.prev != world.Nobody {
		g.links[n.prev].next = n.next
	} else {
		*head = n.next
	}
}

func (g *Grid) home(p *Placement) (*level, *world.Slot) {
	l := g.levelOf(p)
	return l, l.head(p.Cell.X>>l.shift, p.Cell.Y>>l.shift, p.Region)
}

// levelOf returns the finest whose cells are as wide as p's extent and any extra reach.
func (g *Grid) levelOf(p *Placement) *level {
	shift := 0
	for g.rule.RangeCells == Auto && int64(max(p.ExtentCm, p.ReachCm-g.rule.ReachCm)) > int64(g.rule.CellCm)<<shift {
		shift += 2
	}
	for i := len(g.levels); i < shift+2; i++ {
		g.levels = append(g.levels, level{heads: emptyBuckets(1), shift: i &^ 1, players: i&1 == 1, minReachCm: g.rule.ReachCm})
	}
	if p.Player {
		return &g.levels[shift+1]
	}
	return &g.levels[shift]
}

// everyone appends the members of a level.
func (g *Grid) everyone(buf []world.Slot, l *level) []world.Slot {
	for _, s := range l.heads {
		for ; s != world.Nobody; s = g.links[s].next {
			buf = append(buf, s)
		}
	}
	return buf
}

// Len returns how many entities the Grid holds.
func (g *Grid) Len() int {
	n := 0
	for _, l := range g.levels {
		n += l.members
	}
	return n
}

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid {
	c := &Grid{rule: g.rule, placed: slices.Clone(g.placed), links: slices.Clone(g.links), levels: slices.Clone(g.levels)}
	for i := range c.levels {
		c.levels[i].heads = slices.Clone(c.levels[i].heads)
	}
	return c
}

// Bytes estimates the memory of a Clone.
func (g *Grid) Bytes() int {
	return len(g.placed) * int(unsafe.Sizeof(Placement{})+unsafe.Sizeof(link{})+2*unsafe.Sizeof(world.Nobody))
}
