package tiled

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"aoiviz/replays/internal/level"
)

// This file finds the union of polygons with a scanline sweep. The plane is cut into
// horizontal slabs at every corner and wherever two edges cross. In one slab no edges cross,
// so the union there is a row of trapezoids. Pieces that continue in a straight line from one
// slab to the next are merged. Positions are in tiles.

// resolution is the spacing that corners are rounded to, so that shapes which nearly touch do touch.
const resolution = 1.0 / 4096

// edge is a side of a polygon that is not horizontal.
type edge struct {
	top, bottom point
	winding     int // what crossing the edge from left to right adds to the winding number
}

// appendEdges appends the edges of a polygon, such that they add winding to the winding number inside it.
func appendEdges(edges []edge, corners []point, winding int) []edge {
	area := 0.0
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		area += float64((a.X + b.X) * (b.Y - a.Y))
	}
	if area < 0 {
		winding = -winding
	}
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; a.Y < b.Y {
			edges = append(edges, edge{a, b, -winding})
		} else if a.Y > b.Y {
			edges = append(edges, edge{b, a, winding})
		}
	}
	return edges
}

func (e *edge) slope() float64 { return (e.bottom.X - e.top.X) / (e.bottom.Y - e.top.Y) }

func (e *edge) xAt(y float64) float64 {
	if y == e.bottom.Y {
		return e.bottom.X
	}
	return e.top.X + float64(e.slope()*(y-e.top.Y))
}

// cut is the part of an edge that is in one slab.
type cut struct {
	*edge
	topX, bottomX float64
}

// slab is a horizontal strip. Its borders are sorted from left to right, and alternately
// enter and leave the region.
type slab struct {
	top, bottom float64
	borders     []cut
}

// sweeper holds the work that is left for all the sweeps of one map. Thousands of
// edges that all cross each other would take hours.
type sweeper struct{ budget int }

const sweepBudget = 20 * level.MaxTriangles

// sweep visits the slabs of the region whose winding number is inside, from top to bottom.
// It stops at the first error. It reorders the edges.
func (s *sweeper) sweep(edges []edge, inside func(winding int) bool, visit func(*slab) error) error {
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.top.Y, b.top.Y) })
	var active []cut
	current := slab{bottom: math.Inf(-1)}
	for {
		current.top, current.bottom = current.bottom, math.Inf(1)
		active = slices.DeleteFunc(active, func(c cut) bool { return c.bottom.Y <= current.top })
		for ; len(edges) > 0 && edges[0].top.Y <= current.top; edges = edges[1:] {
			active = append(active, cut{edge: &edges[0]})
		}
		if len(edges) > 0 {
			current.bottom = edges[0].top.Y
		}
		for _, c := range active {
			current.bottom = min(current.bottom, c.bottom.Y)
		}
		if s.budget -= len(active); s.budget < 0 {
			return errors.New("the solid shapes are too many, or cross each other too often; simplify them")
		}
		current.sort(active)
		current.findBorders(active, inside)
		// The last slab is empty and has no bottom. It closes the outline.
		if err := visit(&current); err != nil || len(active)+len(edges) == 0 {
			return err
		}
	}
}

// sort ends the slab where two edges first cross, and sorts the edges from left to right.
func (s *slab) sort(active []cut) {
	measure := func() {
		for i := range active {
			active[i].topX, active[i].bottomX = active[i].xAt(s.top), active[i].xAt(s.bottom)
		}
	}
	measure()
	slices.SortFunc(active, func(a, b cut) int { return cmp.Or(cmp.Compare(a.topX, b.topX), cmp.Compare(a.bottomX, b.bottomX)) })
	share := 1.0
	for i := 1; i < len(active); i++ {
		if gap, overlap := active[i].topX-active[i-1].topX, active[i-1].bottomX-active[i].bottomX; overlap > tolerance {
			share = min(share, gap/(gap+overlap))
		}
	}
	if share < 1 {
		steps := max(math.Ceil(share*(s.bottom-s.top)/resolution), 1)
		s.bottom = s.top + float64(steps*resolution)
		measure()
		slices.SortFunc(active, func(a, b cut) int { return cmp.Compare(a.topX+a.bottomX, b.topX+b.bottomX) })
	}
}

// tolerance is the distance below which two edges are the same line.
const tolerance = 1e-7

func (s *slab) findBorders(active []cut, inside func(winding int) bool) {
	s.borders = s.borders[:0]
	winding := 0
	for _, c := range active {
		was := inside(winding)
		if winding += c.winding; inside(winding) == was {
			continue
		}
		if last := len(s.borders) - 1; last >= 0 && math.Abs(s.borders[last].topX-c.topX)+math.Abs(s.borders[last].bottomX-c.bottomX) < tolerance {
			s.borders = s.borders[:last] // two shapes share this side
		} else {
			s.borders = append(s.borders, c)
		}
	}
}

// trapezoid has a horizontal top and bottom. If its two sides are the same, it is a segment.
type trapezoid struct{ topLeft, topRight, bottomLeft, bottomRight point }

// merger joins each trapezoid to the one above it, if both its sides continue in straight lines.
type merger struct {
	all           []trapezoid
	above, placed map[sides]int // indices in all, for the previous slab and for this slab
}

// sides identifies the two lines that bound a trapezoid, at one height.
type sides struct{ leftX, leftSlope, rightX, rightSlope float64 }

// nextSlab must be called before the trapezoids of each slab are added.
func (m *merger) nextSlab() { m.above, m.placed = m.placed, make(map[sides]int, len(m.placed)) }

func (m *merger) add(s *slab, left, right cut) {
	i, continues := m.above[sides{left.topX, left.slope(), right.topX, right.slope()}]
	if !continues {
		i, m.all = len(m.all), append(m.all, trapezoid{topLeft: point{left.topX, s.top}, topRight: point{right.topX, s.top}})
	}
	m.all[i].bottomLeft, m.all[i].bottomRight = point{left.bottomX, s.bottom}, point{right.bottomX, s.bottom}
	m.placed[sides{left.bottomX, left.slope(), right.bottomX, right.slope()}] = i
}

// checkCount refuses more quadrilaterals than a level can hold.
func checkCount(quadrilaterals int) error {
	if 2*quadrilaterals > level.MaxTriangles {
		return level.ErrTooManyTriangles
	}
	return nil
}

// fill returns trapezoids that cover the region with a winding number.
func (s *sweeper) fill(edges []edge, winding int) ([]trapezoid, error) {
	var m merger
	err := s.sweep(edges, func(w int) bool { return w == winding }, func(strip *slab) error {
		m.nextSlab()
		for pair := range slices.Chunk(strip.borders, 2) {
			m.add(strip, pair[0], pair[1])
		}
		return checkCount(len(m.all))
	})
	return m.all, err
}

// outline returns the boundary of the union of polygons, as segments that are as long as possible.
func (s *sweeper) outline(edges []edge) (segments [][2]point, _ error) {
	var (
		m    merger
		ends []float64
	)
	err := s.sweep(edges, func(w int) bool { return w != 0 }, func(strip *slab) error {
		m.nextSlab()
		for _, c := range strip.borders {
			m.add(strip, c, c)
			ends = append(ends, c.topX)
		}
		// The boundary is horizontal where exactly one of two neighbouring slabs is inside.
		for pair := range slices.Chunk(withoutPairs(ends), 2) {
			segments = append(segments, [2]point{{pair[0], strip.top}, {pair[1], strip.top}})
		}
		ends = ends[:0]
		for _, c := range strip.borders {
			ends = append(ends, c.bottomX)
		}
		return checkCount(len(m.all) + len(segments))
	})
	for _, t := range m.all {
		segments = append(segments, [2]point{t.topLeft, t.bottomLeft})
	}
	return segments, err
}

// withoutPairs sorts xs in place, and removes equal values two at a time.
func withoutPairs(xs []float64) []float64 {
	slices.Sort(xs)
	kept := xs[:0]
	for _, x := range xs {
		if last := len(kept) - 1; last >= 0 && x-kept[last] < tolerance {
			kept = kept[:last]
		} else {
			kept = append(kept, x)
		}
	}
	return kept
}
