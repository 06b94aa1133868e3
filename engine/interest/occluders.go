package interest

import (
	"iter"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/world"
)

const (
	tileShift = 11  // a tile is about 20 m wide
	maxTiles  = 256 // for an obstacle or ray that covers more tiles, a linear search is cheaper
)

type tile struct{ x, y int32 }

// occluders is a spatial hash of the obstacles that block sight. Each obstacle is listed in
// every tile that its bounds cover.
type occluders struct {
	obstacles []world.Obstacle // a copy of the obstacles that are indexed
	tiles     map[tile][]int
	oversized []int       // the obstacles that cover more than maxTiles
	changed   []geom.Rect // the old and new bounds of the obstacles that changed on this tick
}

// update indexes the obstacles that differ from the previous call.
func (o *occluders) update(obstacles []world.Obstacle) {
	o.changed = o.changed[:0]
	for i := range max(len(obstacles), len(o.obstacles)) {
		if i < len(obstacles) && i < len(o.obstacles) && obstacles[i] == o.obstacles[i] {
			continue
		}
		if i < len(o.obstacles) {
			o.editLists(&o.obstacles[i], func(list []int) []int { return slices.DeleteFunc(list, func(j int) bool { return j == i }) })
		}
		if i < len(obstacles) {
			o.editLists(&obstacles[i], func(list []int) []int { return append(list, i) })
		}
	}
	o.obstacles = append(o.obstacles[:0], obstacles...)
}

// editLists applies change to each list that an obstacle belongs in. It skips a Clear obstacle.
func (o *occluders) editLists(obstacle *world.Obstacle, change func([]int) []int) {
	if obstacle.Clear {
		return
	}
	if o.tiles == nil {
		o.tiles = map[tile][]int{}
	}
	bounds := obstacle.Bounds()
	o.changed = append(o.changed, bounds)
	if tooLarge(bounds) {
		o.oversized = change(o.oversized)
		return
	}
	for t := range tilesOf(bounds) {
		o.tiles[t] = change(o.tiles[t])
		if len(o.tiles[t]) == 0 {
			delete(o.tiles, t)
		}
	}
}

// boundsOfDiscs returns a rectangle that contains two discs, and every line between them.
func boundsOfDiscs(a geom.Point, aRadiusCm int32, b geom.Point, bRadiusCm int32) geom.Rect {
	return geom.Around(a, aRadiusCm).Union(geom.Around(b, bRadiusCm))
}

func tooLarge(r geom.Rect) bool {
	width, height := r.Min.To(r.Max)
	return (width>>tileShift+2)*(height>>tileShift+2) > maxTiles
}

func tilesOf(r geom.Rect) iter.Seq[tile] {
	return func(yield func(tile) bool) {
		for y := r.Min.Y >> tileShift; y <= r.Max.Y>>tileShift; y++ {
			for x := r.Min.X >> tileShift; x <= r.Max.X>>tileShift; x++ {
				if !yield(tile{x, y}) {
					return
				}
			}
		}
	}
}

func (o *occluders) changedIn(area geom.Rect) bool {
	return slices.ContainsFunc(o.changed, func(r geom.Rect) bool { return overlap(r, area) })
}

func overlap(a, b geom.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// anyIn reports whether an obstacle may block sight in an area.
func (o *occluders) anyIn(area geom.Rect) bool {
	if len(o.oversized) > 0 && slices.ContainsFunc(o.oversized, func(i int) bool { return overlap(o.obstacles[i].Bounds(), area) }) {
		return true
	}
	if tooLarge(area) {
		return len(o.tiles) > 0
	}
	for t := range tilesOf(area) {
		if len(o.tiles[t]) > 0 {
			return true
		}
	}
	return false
}

// blocks reports whether any obstacle stops a ray.
func (o *occluders) blocks(ray geom.Ray) bool {
	stops := func(i int) bool {
		_, stops := sight.Stops(&o.obstacles[i], ray)
		return stops
	}
	bounds := boundsOfDiscs(ray.From, 1, ray.From.Offset(int64(ray.Run.X), int64(ray.Run.Y)), 1)
	if tooLarge(bounds) {
		_, _, found := o.nearest(ray)
		return found
	}
	for t := range tilesOf(bounds) {
		if slices.ContainsFunc(o.tiles[t], stops) {
			return true
		}
	}
	return slices.ContainsFunc(o.oversized, stops)
}

// nearest returns the first obstacle along a ray, by testing every obstacle.
func (o *occluders) nearest(ray geom.Ray) (index int, share float64, found bool) {
	for i := range o.obstacles {
		if s, stops := sight.Stops(&o.obstacles[i], ray); stops && (!found || s < share) {
			index, share, found = i, s, true
		}
	}
	return index, share, found
}
