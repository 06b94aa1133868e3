// Package grid is one worker's replica of every Region's sparse Grid.
//
// Entities are kept on levels by size, each level's cells four times as wide
// as those of the last. A query widens only on the levels that hold large
// shapes, so one giant does not slow the rest.
package grid

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/world"
)

// Grid finds entities by cell. It belongs to one worker.
type Grid struct {
	rule   Rule
	nodes  []node // by Slot
	levels []level
}

// node links an entity into the list of its cell.
type node struct {
	Placement
	prev, next world.Slot
	rank       int32 // index in its level's members
}

type level struct {
	heads                  map[key]world.Slot // only cells that hold something
	members                []world.Slot
	maxExtentCm            int32 // at least that of any member
	minReachCm, maxReachCm int32 // bound that of every member
}

type key struct {
	x, y   int32
	region world.Region
}

// New returns an empty Grid.
func New(rule Rule) *Grid { return &Grid{rule: rule} }

// At returns where this replica believes an entity to be.
func (g *Grid) At(s world.Slot) Placement {
	if int(s) >= len(g.nodes) {
		return Placement{}
	}
	return g.nodes[s].Placement
}

// Place pushes, migrates or, given the zero Placement, pops an entity.
func (g *Grid) Place(s world.Slot, p Placement) {
	if missing := int(s) + 1 - len(g.nodes); missing > 0 {
		g.nodes = append(g.nodes, make([]node, missing)...)
	}
	if g.nodes[s].Present {
		g.unlink(s)
	}
	g.nodes[s] = node{Placement: p}
	if p.Present {
		g.link(s)
	}
}

func (g *Grid) link(s world.Slot) {
	n := &g.nodes[s]
	l, k := g.home(n.Placement)
	n.prev, n.next = world.Nobody, world.Nobody
	if head, ok := l.heads[k]; ok {
		n.next, g.nodes[head].prev = head, s
	}
	l.heads[k] = s
	n.rank = int32(len(l.members))
	l.members = append(l.members, s)
	l.maxExtentCm = max(l.maxExtentCm, n.ExtentCm)
	reachCm := g.rule.For(n.ReachCm).ReachCm
	l.minReachCm, l.maxReachCm = min(l.minReachCm, reachCm), max(l.maxReachCm, reachCm)
}

func (g *Grid) unlink(s world.Slot) {
	n := g.nodes[s]
	l, k := g.home(n.Placement)
	if n.next != world.Nobody {
		g.nodes[n.next].prev = n.prev
	}
	switch {
	case n.prev != world.Nobody:
		g.nodes[n.prev].next = n.next
	case n.next != world.Nobody:
		l.heads[k] = n.next
	default:
		delete(l.heads, k)
	}
	last := l.members[len(l.members)-1]
	l.members[n.rank], g.nodes[last].rank = last, n.rank
	l.members = l.members[:len(l.members)-1]
}

// home returns the finest level whose cells are as wide as p's extent and any
// extra reach, and p's cell on it.
func (g *Grid) home(p Placement) (*level, key) {
	depth := 0
	for g.rule.Range == Auto && int64(max(p.ExtentCm, p.ReachCm-g.rule.ReachCm)) > int64(g.rule.CellCm)<<shift(depth) {
		depth++
	}
	for len(g.levels) <= depth {
		g.levels = append(g.levels, level{heads: map[key]world.Slot{}, minReachCm: g.rule.ReachCm})
	}
	return &g.levels[depth], key{p.Cell.X >> shift(depth), p.Cell.Y >> shift(depth), p.Region}
}

func shift(depth int) int { return 2 * depth }

// Len returns how many entities the Grid holds.
func (g *Grid) Len() int {
	n := 0
	for _, l := range g.levels {
		n += len(l.members)
	}
	return n
}

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid {
	c := &Grid{rule: g.rule, nodes: slices.Clone(g.nodes), levels: slices.Clone(g.levels)}
	for i := range c.levels {
		l := &c.levels[i]
		l.heads, l.members = maps.Clone(l.heads), slices.Clone(l.members)
	}
	return c
}

// Bytes estimates the memory of a Clone.
func (g *Grid) Bytes() int {
	const mapEntry = 2 * unsafe.Sizeof(key{})
	return len(g.nodes) * int(unsafe.Sizeof(node{})+mapEntry)
}
