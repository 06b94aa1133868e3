package main

import (
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/quadtree"
	"github.com/tidwall/rtree"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// index is a spatial index from another library, which finds the points near a position.
type index interface {
	move([]world.Body)
	search(found []hit, at geom.Point) []hit
}

// hit is a point within the leave radius.
type hit struct {
	slot   world.Slot
	inside bool // it is within the enter radius too
}

// keep appends a result of a square query, if the point is within the leave radius.
func keep(found []hit, at geom.Point, point [2]float64, s world.Slot) []hit {
	dx, dy := point[0]-float64(at.X), point[1]-float64(at.Y)
	if square := dx*dx + dy*dy; square <= leaveCm*leaveCm {
		found = append(found, hit{s, square <= enterCm*enterCm})
	}
	return found
}

// adapter turns the queries of an index into Enter and Leave events.
// It reuses every buffer, and tells old
// neighbours from new by a stamp array, with no map and no sorting.
type adapter struct {
	index
	visible [][]world.Slot
	stamps  []uint32
	stamp   uint32
	found   []hit
	now     []world.Slot
	events  []world.Event
}

func adapt(x index, z *zone) *adapter {
	return &adapter{index: x, visible: make([][]world.Slot, len(z.Bodies)), stamps: make([]uint32, len(z.Bodies))}
}

func (a *adapter) update(w *world.World) []world.Event {
	a.move(w.Bodies)
	a.events = a.events[:0]
	for i := range w.Bodies {
		observer, old, now, kept := world.Slot(i), a.visible[i], a.now[:0], 0
		a.stamp += 2
		was, is := a.stamp, a.stamp+1
		for _, s := range old {
			a.stamps[s] = was
		}
		a.found = a.search(a.found[:0], w.Bodies[i].Pos)
		for _, h := range a.found {
			if a.stamps[h.slot] == was {
				a.stamps[h.slot], now, kept = is, append(now, h.slot), kept+1
			} else if h.inside && h.slot != observer {
				now = append(now, h.slot)
				a.events = append(a.events, world.Event{Pair: world.Pair{Observer: observer, Subject: h.slot}, Transition: world.Enter})
			}
		}
		for j := 0; j < len(old) && kept < len(old); j++ {
			if a.stamps[old[j]] == was {
				a.events, kept = append(a.events, world.Event{Pair: world.Pair{Observer: observer, Subject: old[j]}, Transition: world.Leave}), kept+1
			}
		}
		a.visible[i], a.now = now, old
	}
	return a.events
}

func corner(p geom.Point) [2]float64 { return [2]float64{float64(p.X), float64(p.Y)} }

// rTree is rebuilt on each tick, which is quicker than moving every point in it.
type rTree struct{ tree rtree.RTreeG[world.Slot] }

func newRTree(z *zone) tracker { return adapt(&rTree{}, z) }

func (r *rTree) move(bodies []world.Body) {
	r.tree.Clear()
	for i := range bodies {
		at := corner(bodies[i].Pos)
		r.tree.Insert(at, at, world.Slot(i))
	}
}

func (r *rTree) search(found []hit, at geom.Point) []hit {
	area := geom.Around(at, leaveCm)
	r.tree.Search(corner(area.Min), corner(area.Max), func(point, _ [2]float64, s world.Slot) bool {
		found = keep(found, at, point, s)
		return true
	})
	return found
}

// quadTree is rebuilt on each tick, since it has no way to move a point.
type quadTree struct {
	bound  orb.Bound
	tree   *quadtree.Quadtree
	points []quadPoint
	found  []orb.Pointer
}

func newQuadTree(z *zone) tracker { return adapt(&quadTree{bound: bound(z.area)}, z) }

type quadPoint struct {
	at   orb.Point
	slot world.Slot
}

func (p *quadPoint) Point() orb.Point { return p.at }

func bound(r geom.Rect) orb.Bound { return orb.Bound{Min: corner(r.Min), Max: corner(r.Max)} }

func (q *quadTree) move(bodies []world.Body) {
	q.tree, q.points = quadtree.New(q.bound), q.points[:0]
	for i := range bodies {
		q.points = append(q.points, quadPoint{corner(bodies[i].Pos), world.Slot(i)})
	}
	for i := range q.points {
		if err := q.tree.Add(&q.points[i]); err != nil {
			panic(err) // a wanderer never leaves its area
		}
	}
}

func (q *quadTree) search(found []hit, at geom.Point) []hit {
	q.found = q.tree.InBound(q.found[:0], bound(geom.Around(at, leaveCm)))
	for _, p := range q.found {
		if p, ok := p.(*quadPoint); ok {
			found = keep(found, at, p.at, p.slot)
		}
	}
	return found
}
