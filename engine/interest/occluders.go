package interest

import (
	"iter"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/world"
)

const (
	tileShift = 11  // tiles of about 20 m
	mostTiles = 256 // for one obstacle or ray; past that, a list is cheaper
)

type tile struct{ x, y int32 }

// occluders indexes the obstacles by the tiles that their bounds cover.
type occluders struct {
	known   []world.Obstacle // as they were indexed
	tiles   map[tile][]int
	giants  []int       // too large to put in tiles
	stirred []geom.Rect // where one changed on this tick
}

func (o *occluders) update(obstacles []world.Obstacle) {
	o.stirred = o.stirred[:0]
	for i := range max(len(obstacles), len(o.known)) {
		if i < len(obstacles) && i < len(o.known) && obstacles[i] == o.known[i] {
			continue
		}
		if i < len(o.known) {
			o.file(&o.known[i], func(list []int) []int { return slices.DeleteFunc(list, func(j int) bool { return j == i }) })
		}
		if i < len(obstacles) {
			o.file(&obstacles[i], func(list []int) []int { return append(list, i) })
		}
	}
	o.known = append(o.known[:0], obstacles...)
}

// file changes the lists that an obstacle belongs in, unless it hides nothing.
func (o *occluders) file(obstacle *world.Obstacle, change func([]int) []int) {
	if obstacle.Clear {
		return
	}
	if o.tiles == nil {
		o.tiles = map[tile][]int{}
	}
	bounds := obstacle.Bounds()
	o.stirred = append(o.stirred, bounds)
	if tooLarge(bounds) {
		o.giants = change(o.giants)
		return
	}
	for t := range tilesOf(bounds) {
		o.tiles[t] = change(o.tiles[t])
		if len(o.tiles[t]) == 0 {
			delete(o.tiles, t)
		}
	}
}

// covering returns ground that holds two discs, and every line between them.
func covering(a geom.Point, aRadiusCm int32, b geom.Point, bRadiusCm int32) geom.Rect {
	return geom.Around(a, aRadiusCm).Union(geom.Around(b, bRadiusCm))
}

func tooLarge(r geom.Rect) bool {
	width, height := r.Min.To(r.Max)
	return (width>>tileShift+2)*(height>>tileShift+2) > mostTiles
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

func (o *occluders) stirredIn(area geom.Rect) bool {
	return slices.ContainsFunc(o.stirred, func(r geom.Rect) bool { return overlap(r, area) })
}

func overlap(a, b geom.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// anyIn reports whether something may hide things in an area.
func (o *occluders) anyIn(area geom.Rect) bool {
	if len(o.giants) > 0 && slices.ContainsFunc(o.giants, func(i int) bool { return overlap(o.known[i].Bounds(), area) }) {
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

// stop reports whether anything stops a ray.
func (o *occluders) stop(ray geom.Ray) bool {
	stops := func(i int) bool {
		_, stops := sight.Stops(&o.known[i], ray)
		return stops
	}
	bounds := covering(ray.From, 1, ray.From.Offset(int64(ray.Run.X), int64(ray.Run.Y)), 1)
	if tooLarge(bounds) {
		_, _, found := o.nearest(ray)
		return found
	}
	for t := range tilesOf(bounds) {
		if slices.ContainsFunc(o.tiles[t], stops) {
			return true
		}
	}
	return slices.ContainsFunc(o.giants, stops)
}

// nearest returns the first obstacle along a ray, by trying them all.
func (o *occluders) nearest(ray geom.Ray) (index int, share float64, found bool) {
	for i := range o.known {
		if s, stops := sight.Stops(&o.known[i], ray); stops && (!found || s < share) {
			index, share, found = i, s, true
		}
	}
	return index, share, found
}
