// Package octree finds the boxes that a box or a line may touch.
//
// An item belongs to the octant that holds its centre, and a node's bounds are
// fitted to its items. So each item is in one leaf, and is found once.
package octree

import (
	"math"

	"aoiviz/engine/geom"
)

const (
	leafItems = 8
	maxDepth  = 24 // items with one centre can never be parted
)

// Tree does not change once it is built. The zero Tree is empty.
type Tree struct {
	nodes []node // depth first
	items []int32
}

type node struct {
	bounds      geom.Box
	first, last int32 // in items; none unless it is a leaf
	skip        int32 // the next node that is not below it
}

// Build indexes the items, which it keeps and reorders.
func Build(items []int32, bounds func(item int32) geom.Box) Tree {
	t := Tree{items: items}
	if len(items) > 0 {
		t.grow(0, int32(len(items)), 0, bounds)
	}
	return t
}

func (t *Tree) grow(first, last int32, depth int, bounds func(int32) geom.Box) {
	all := bounds(t.items[first])
	centres := geom.Box{Min: all.Centre(), Max: all.Centre()}
	for _, item := range t.items[first:last] {
		b := bounds(item)
		all, centres = all.Union(b), centres.With(b.Centre())
	}
	self := len(t.nodes)
	t.nodes = append(t.nodes, node{bounds: all})
	if last-first <= leafItems || depth == maxDepth || centres.Min == centres.Max {
		t.nodes[self].first, t.nodes[self].last = first, last
	} else {
		cuts := t.octants(first, last, centres, bounds)
		for i := range 8 {
			if cuts[i] < cuts[i+1] {
				t.grow(cuts[i], cuts[i+1], depth+1, bounds)
			}
		}
	}
	t.nodes[self].skip = int32(len(t.nodes))
}

// octants sorts a run of items into eight, and returns where each begins.
func (t *Tree) octants(first, last int32, centres geom.Box, bounds func(int32) geom.Box) (cuts [9]int32) {
	cuts[0], cuts[8] = first, last
	size := centres.Max.Sub(centres.Min)
	for i, axis := range [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		middle := centres.Centre().Dot(axis)
		if size.Dot(axis) < max(size.X, size.Y, size.Z)/4 {
			middle = math.Inf(1) // levels are flat, and thin slices would all overlap
		}
		for at, span := 0, 8>>i; at < 8; at += span {
			cut := cuts[at]
			for j := cut; j < cuts[at+span]; j++ {
				if bounds(t.items[j]).Centre().Dot(axis) <= middle {
					t.items[cut], t.items[j] = t.items[j], t.items[cut]
					cut++
				}
			}
			cuts[at+span/2] = cut
		}
	}
	return cuts
}

// Walk calls visit with the items of each leaf that enter accepts, along with
// every node above it. It stops when visit returns false.
func (t *Tree) Walk(enter func(*geom.Box) bool, visit func(bounds *geom.Box, items []int32) bool) {
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		if !enter(&n.bounds) {
			i = int(n.skip)
			continue
		}
		if n.last > 0 && !visit(&n.bounds, t.items[n.first:n.last]) {
			return
		}
		i++
	}
}

// Touches reports whether a box touches any item's, given those by item.
func (t *Tree) Touches(box *geom.Box, bounds []geom.Box) bool {
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		i++
		if !n.bounds.Touches(box) {
			i = int(n.skip)
			continue
		}
		for _, item := range t.items[n.first:n.last] {
			if bounds[item].Touches(box) {
				return true
			}
		}
	}
	return false
}
