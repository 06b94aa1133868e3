// Package grid is one worker's replica of every Region's sparse Grid.
//
// It is a hierarchical spatial hash. Each entity is stored on a level that fits its
// size, and each level's cells are four times as wide as those of the level below. A
// query covers a wider area only on the levels that hold large shapes, so one huge
// entity does not slow down every query. Players are stored on separate levels,
// because a mover that is not a player needs to find only players.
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
	links  []link      // by Slot
	levels []level     // two for each cell size: non-players, then players

	prefetchSink int32 // keeps the compiler from dropping reads that only warm the CPU cache
}

// link is an entity's node in the doubly linked list of its bucket. Links are stored
// apart from Placements so that all the links fit in the CPU cache.
type link struct{ prev, next world.Slot }

// level is a hash table of cells. A bucket may hold the entities of several cells.
type level struct {
	heads                  []world.Slot // each bucket's first entity; the length is a power of two, and at least members
	members                int
	shift                  int // the level's cells are 1<<shift times as wide as the Rule's
	players                bool
	maxExtentCm            int32 // an upper bound on the extent of every member
	minReachCm, maxReachCm int32 // bounds on the reach of every member
}

// head returns a cell's bucket. Neighbouring cells in a row have adjacent buckets,
// which reduces cache misses.
func (l *level) head(x, y int32, space Space) *world.Slot {
	row := (uint64(uint32(y))<<32 | uint64(uint32(x>>4)^uint32(space.Region)<<20)) * 0x9e3779b97f4a7c15
	row += uint64(space.Instance)
	row = (row ^ row>>32) * 0x9e3779b97f4a7c15
	return &l.heads[(uint32(row>>32)+uint32(x))&uint32(len(l.heads)-1)]
}

func emptyBuckets(n int) []world.Slot { return slices.Repeat([]world.Slot{world.Nobody}, n) }

// New returns an empty Grid.
func New(rule Rule) *Grid { return &Grid{rule: rule} }

// At returns where this replica has an entity.
func (g *Grid) At(s world.Slot) Placement {
	if int(s) >= len(g.placed) {
		return Placement{}
	}
	return g.placed[s]
}

// Place adds or moves an entity (Push or Migrate). The zero Placement removes it (Pop).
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
		members := g.appendMembers(nil, l)
		l.heads = emptyBuckets(2 * len(l.heads))
		for _, member := range members {
			g.link(member)
		}
	}
	g.link(s)
}

func (g *Grid) link(s world.Slot) {
	n := &g.links[s]
	_, head := g.bucketOf(&g.placed[s])
	n.prev, n.next = world.Nobody, *head
	*head = s
	if n.next != world.Nobody {
		g.links[n.next].prev = s
	}
}

func (g *Grid) unlink(s world.Slot) {
	n := &g.links[s]
	l, head := g.bucketOf(&g.placed[s])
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

func (g *Grid) bucketOf(p *Placement) (*level, *world.Slot) {
	l := g.levelOf(p)
	return l, l.head(p.Cell.X>>l.shift, p.Cell.Y>>l.shift, p.Space)
}

// levelOf returns the finest level that fits p's extent, and the amount by which p's reach exceeds
// the Rule's. The finest level fits one cell, so that its queries stay narrow. The others fit two cells.
func (g *Grid) levelOf(p *Placement) *level {
	shift := 0
	for g.rule.RangeCells == Auto && int64(max(p.ExtentCm, p.ReachCm-g.rule.ReachCm)) > int64(g.rule.CellCm)<<(shift+min(shift, 1)) {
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

// appendMembers appends the members of a level.
func (g *Grid) appendMembers(buf []world.Slot, l *level) []world.Slot {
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

// Bytes estimates how much memory a Clone uses.
func (g *Grid) Bytes() int {
	return len(g.placed) * int(unsafe.Sizeof(Placement{})+unsafe.Sizeof(link{})+2*unsafe.Sizeof(world.Nobody))
}
