package oracle

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// obstacleGrid finds the walls, doors and blocks near a box or a ray. It is immutable. It lists
// open doors too, so it is built again only when an obstacle is added, removed, moved or resized.
type obstacleGrid struct {
	columnGrid
	boxes []geom.Box // by obstacle
}

// groundBox returns a box at z = 0 that contains an obstacle's outline, however the obstacle is turned.
func groundBox(x *world.Obstacle) geom.Box {
	from, to, marginCm := x.From.Vec().Flat(), x.To.Vec().Flat(), 1.0
	if x.Kind == world.Block {
		to = from
		marginCm += float64(x.Shape.RadiusCm) + (float64(x.Shape.SizeCm[0])+float64(x.Shape.SizeCm[1]))/2
	}
	return geom.Box{Min: from, Max: from}.With(to).Grown(geom.Vec{X: marginCm, Y: marginCm})
}

// updateObstacles brings the obstacleGrid and the battle area up to date.
func (o *Oracle) updateObstacles() {
	obstacles := o.evidence.World.Obstacles
	o.boxes, o.battleArea.Obstacles = o.boxes[:0], o.battleArea.Obstacles[:0]
	for i := range obstacles {
		o.boxes = append(o.boxes, groundBox(&obstacles[i]))
		if obstacles[i].Kind == world.Boundary {
			o.battleArea.Obstacles = append(o.battleArea.Obstacles, obstacles[i])
		}
	}
	if o.obstacles.columns != nil && slices.Equal(o.boxes, o.obstacles.boxes) {
		return
	}
	var bounds geom.Box
	for i, b := range o.boxes {
		if i == 0 {
			bounds = b
		}
		bounds = bounds.Union(b)
	}
	grid := newColumnGrid(bounds, len(o.boxes), func(i int32) geom.Box { return o.boxes[i] })
	o.obstacles = obstacleGrid{grid, slices.Clone(o.boxes)}
}

// find returns the lowest index of an obstacle near a box for which test returns true.
func (g *obstacleGrid) find(b geom.Box, test func(obstacle int) bool) (first int, found bool) {
	b.Min.Z, b.Max.Z = 0, 0
	first = len(g.boxes)
	for c := range g.columnsIn(b) {
		for _, i := range g.columns[c] {
			if int(i) < first && g.boxes[i].Touches(&b) && test(int(i)) {
				first, found = int(i), true
			}
		}
	}
	return first, found
}

// anyAlong reports whether test returns true for some obstacle near a ray.
func (g *obstacleGrid) anyAlong(ray geom.Ray, test func(obstacle int) bool) bool {
	for piece := range g.pieces(ray.From.Vec(), ray.Run) {
		if _, found := g.find(piece, test); found {
			return true
		}
	}
	return false
}
