// Package octree finds the boxes that a box or a segment may touch.
//
// An item belongs to the octant that holds its centre, and a node's bounds are fitted to its
// items, as in a bounding volume hierarchy. Each item is therefore in one leaf, and a query finds
// it once.
package octree

import (
	"math"

	"aoiviz/engine/geom"
)

const (
	leafItems = 8
	maxDepth  = 24 // items with the same centre can never be split
)

// Tree is an immutable octree. The zero Tree is empty.
type Tree struct {
	nodes []node // in depth-first order
	items []int32
}

type node struct {
	bounds      geom.Box
	first, last int32 // a range of items, which is empty unless the node is a leaf
	skip        int32 // the index of the first node after this node's subtree
}

// Build indexes the items, which it keeps and reorders.
func Build(items []int32, bounds func(item int32) geom.Box) Tree {
	t := Tree{items: items}
	if len(items) > 0 {
		t.buildNode(0, int32(len(items)), 0, bounds)
	}
	return t
}

func (t *Tree) buildNode(first, last int32, depth int, bounds func(int32) geom.Box) {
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
		cuts := t.partition(first, last, centres, bounds)
		for i := range 8 {
			if cuts[i] < cuts[i+1] {
				t.buildNode(cuts[i], cuts[i+1], depth+1, bounds)
			}
		}
	}
	t.nodes[self].skip = int32(len(t.nodes))
}

// partition sorts a range of items into eight octants, and returns where each octant begins.
func (t *Tree) partition(first, last int32, centres geom.Box, bounds func(int32) geom.Box) (cuts [9]int32) {
	cuts[0], cuts[8] = first, last
	size := centres.Max.Sub(centres.Min)
	for i, axis := range [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		middle := centres.Centre().Dot(axis)
		if size.Dot(axis) < max(size.X, size.Y, size.Z)/4 {
			middle = math.Inf(1) // do not split a thin axis, because the slices would all overlap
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

// Walk calls visit with the items of each leaf. It skips every node that enter rejects, and that
// node's subtree. It stops when visit returns false.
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

// Touches reports whether a box touches the box of any item. The bounds are indexed by item.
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
