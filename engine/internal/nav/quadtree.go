package nav

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// cell is a square of the quadtree. Its position and size are in units of the smallest cell.
type cell struct {
	x, y, size int32
	kind       cellKind

	// The four children of a branch are consecutive in graph.cells, and the nodes of a leaf are
	// consecutive in graph.nodes.
	first, count int32
}

type cellKind uint8

const (
	unbuilt cellKind = iota
	branch
	leaf
)

// rootCell covers every valid position, even if the smallest cell is only minCellCm wide.
var rootCell = cell{x: -1 << 26, y: -1 << 26, size: 1 << 27}

// appendNodes appends the nodes of each leaf that is under the cell at an index and touches a square.
// It builds the cells that it meets.
func (g *graph) appendNodes(nodes []int32, index int32, square cell) []int32 {
	if g.cells[index].kind == unbuilt {
		g.buildCell(index)
	}
	parent := g.cells[index]
	for i := parent.first; i < parent.first+parent.count; i++ {
		if parent.kind == leaf {
			nodes = append(nodes, i)
		} else if c := &g.cells[i]; c.x <= square.x+square.size && square.x <= c.x+c.size && c.y <= square.y+square.size && square.y <= c.y+c.size {
			nodes = g.appendNodes(nodes, i, square)
		}
	}
	return nodes
}

// nodesAround returns the nodes of the leaf that holds a position, and of the leaves next to it.
func (g *graph) nodesAround(at geom.Vec) []int32 {
	return g.appendNodes(nil, 0, cell{x: int32(math.Floor(at.X / g.cellCm)), y: int32(math.Floor(at.Y / g.cellCm)), size: 1})
}

func (g *graph) buildCell(index int32) {
	c := g.cells[index]
	width := float64(float64(c.size) * g.cellCm)
	centre := geom.Vec{X: float64(c.x) + float64(c.size)/2, Y: float64(c.y) + float64(c.size)/2}.Scale(g.cellCm)

	// The margin grows with the cell, so that cells that touch have similar sizes.
	if c.size == 1 || g.isUniform(centre, float64(0.75*width)+g.collider.outer) {
		c.kind, c.first = leaf, int32(len(g.nodes))
		g.addNodes(index, centre, width)
		c.count = int32(len(g.nodes)) - c.first
	} else {
		c.kind, c.first, c.count = branch, int32(len(g.cells)), 4
		for i := range c.count {
			half := c.size / 2
			g.cells = append(g.cells, cell{x: c.x + i%2*half, y: c.y + i/2*half, size: half})
		}
	}
	g.cells[index] = c
}

// isUniform reports whether a square has no obstacle in it and no edge of a floor, so that one node
// for each floor is enough. A wrong answer could hide a route, but could not put a route through a
// wall, because every edge of the graph is tested.
func (g *graph) isUniform(centre geom.Vec, halfWidth float64) bool {
	const maxFloors = 256 // a square with more is divided, so that no test reads much of a large level
	c := g.collider
	if radius := float64(halfWidth * math.Sqrt2); c.walls.anyWithin(centre, centre, radius) || c.doors.anyWithin(centre, centre, radius) {
		return false
	}
	box := groundBounds(centre, centre, halfWidth)
	box.Min.Z, box.Max.Z = math.Inf(-1), math.Inf(1)
	var column, square [8]geom.Vec
	inside := func(f face) polygon {
		return polygon(f.Triangle[:]).between(column[:0], axisX, box.Min.X, box.Max.X).between(square[:0], axisY, box.Min.Y, box.Max.Y)
	}
	floors, allowedArea, forbiddenArea := 0, 0.0, 0.0
	addFloor := func(f face) bool {
		if floors++; f.allowed {
			allowedArea += inside(f).area()
		} else {
			forbiddenArea += inside(f).area()
		}
		return floors <= maxFloors
	}
	// If no floor ends in the square, the floors cover it a whole number of times.
	isWhole := func(area float64) bool {
		const toleranceCm2 = 10
		whole := float64(4 * halfWidth * halfWidth)
		return math.Abs(area-float64(math.Round(area/whole)*whole)) < toleranceCm2
	}
	return c.flat || c.eachFace(mesh.Wall, box.Touches, func(f face) bool { return len(inside(f)) == 0 }) &&
		c.eachFace(mesh.Floor, box.Touches, addFloor) && isWhole(allowedArea) && isWhole(forbiddenArea)
}

// addNodes adds a node for each floor of a leaf on which the pawn fits. A node that overlaps an
// obstacle is pushed aside within its cell, so the graph finds passages that are barely wider than
// the pawn.
func (g *graph) addNodes(index int32, centre geom.Vec, width float64) {
	for _, at := range g.floorSamples(centre, width) {
		if at, fits := g.collider.place(at, float64(0.55*width)); fits && max(math.Abs(at.X), math.Abs(at.Y)) <= geom.LimitCm {
			g.nodes = append(g.nodes, node{at: at, cell: index, firstEdge: notExpanded})
		}
	}
}

// floorSamples returns one point on each allowed floor of a leaf. Besides the centre it tries four
// other points, to find the floors that cover only a part of the leaf.
func (g *graph) floorSamples(centre geom.Vec, width float64) []geom.Vec {
	if g.collider.flat {
		return []geom.Vec{centre}
	}
	var (
		samples []geom.Vec
		planes  []plane
	)
	for _, offset := range [5]geom.Vec{{}, {X: -0.3, Y: -0.3}, {X: 0.3, Y: 0.3}, {X: -0.3, Y: 0.3}, {X: 0.3, Y: -0.3}} {
		at := centre.Add(offset.Scale(width))
		for _, f := range g.collider.floorsAt(at) {
			p, isNew := f.plane(), f.allowed
			at = p.project(at)
			for i := range planes {
				isNew = isNew && math.Abs(planes[i].project(at).Z-at.Z) > g.collider.step
			}
			if isNew {
				samples, planes = append(samples, at), append(planes, p)
			}
		}
	}
	return samples
}
