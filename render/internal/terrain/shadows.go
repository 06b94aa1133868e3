package terrain

import (
	"image"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// Sight is what the level's shadows depend on, besides the Params of the picture.
type Sight struct {
	Observer   geom.Point
	EyeCm      int32
	CellPixels int // the side of one sample, in pixels of the picture
}

// visibility is what is known about one cell of the shadows.
type visibility uint8

const (
	unknown visibility = iota
	visible
	hidden // also a cell that has no floor
)

// shadowTracer finds which cells of the floor an observer can see. It casts the same ray as the
// sight stage casts to a subject with no shape, so the two agree.
//
// A ray for every cell would be too slow for a drag, so it uses boundary tracing. It samples a
// sparse grid, follows each border that it finds between visible and hidden cells all the way
// round, and fills the rest without rays. It can miss only a patch that touches no sample.
type shadowTracer struct {
	*Cache
	Sight
	area     image.Rectangle // the cells in view, with a margin of hidden cells
	cells    []visibility
	pending  []image.Point // cells that have been sampled, but not compared with their neighbours
	blockers [4]geom.Triangle
	oldest   int // the next of the blockers to replace
}

// shadowCache holds the last result of Shadows.
type shadowCache struct {
	params  Params
	sight   Sight
	picture *image.RGBA
	pixels  image.Rectangle
}

// Shadows returns a picture that is dark on the floor that the observer cannot see, and the
// pixels of the last Picture over which to stretch it. It returns nil if that Picture is empty.
func (cache *Cache) Shadows(sight Sight) (*image.RGBA, image.Rectangle) {
	last := &cache.shadows
	if last.params == cache.params && last.sight == sight {
		return last.picture, last.pixels
	}
	*last = shadowCache{params: cache.params, sight: sight}
	t := shadowTracer{Cache: cache, Sight: sight}
	cells := cache.params.Size.Add(image.Pt(sight.CellPixels-1, sight.CellPixels-1)).Div(sight.CellPixels)
	if inner := (image.Rectangle{Max: cells}); !inner.Empty() {
		t.area = inner.Inset(-1)
		t.trace()
		last.picture = t.paint(inner)
		last.pixels = image.Rectangle{Max: cells.Mul(sight.CellPixels)}
	}
	return last.picture, last.pixels
}

// toFloor returns the vector from the observer to the floor on show at the centre of a cell.
// It reports false if there is no floor there.
func (t *shadowTracer) toFloor(cell image.Point) (geom.Vec, bool) {
	camera, size := &t.params.Camera, t.params.Size
	x := min(cell.X*t.CellPixels+t.CellPixels/2, size.X-1)
	y := min(cell.Y*t.CellPixels+t.CellPixels/2, size.Y-1)
	floor := &t.texels[y*size.X+x]
	if floor.light == 0 {
		return geom.Vec{}, false
	}
	run := geom.Vec{
		X: camera.XCm + (float64(x)+0.5-float64(size.X)/2)/camera.PointsPerCm,
		Y: camera.YCm - (float64(y)+0.5-float64(size.Y)/2)/camera.PointsPerCm,
		Z: float64(floor.zCm),
	}.Sub(t.Observer.Vec())
	return run, true
}

// blocked reports whether the level stops a ray from the observer's eye. It first tries the
// triangles that stopped the latest rays, because neighbouring rays often hit the same triangle.
func (t *shadowTracer) blocked(run geom.Vec) bool {
	eye := t.Observer.Vec().Add(geom.Vec{Z: float64(t.EyeCm)})
	for i := range t.blockers {
		if _, touches := t.blockers[i].Meets(eye, run); touches {
			return true
		}
	}
	for _, surface := range [...]mesh.Surface{mesh.Wall, mesh.Floor} {
		if hit, found := t.params.Level.Cast(eye, run, surface); found {
			t.blockers[t.oldest], t.oldest = t.params.Level.Triangle(hit.Face), (t.oldest+1)%len(t.blockers)
			return true
		}
	}
	return false
}

func (t *shadowTracer) at(cell image.Point) *visibility {
	return &t.cells[(cell.Y-t.area.Min.Y)*t.area.Dx()+cell.X-t.area.Min.X]
}

// sample returns the visibility of a cell, and casts its ray if that is not known yet.
func (t *shadowTracer) sample(cell image.Point) visibility {
	v := t.at(cell)
	if *v == unknown {
		*v, t.pending = hidden, append(t.pending, cell)
		if run, onFloor := t.toFloor(cell); onFloor && !t.blocked(run) {
			*v = visible
		}
	}
	return *v
}

// trace samples cells until, in every row, the unknown cells lie between known cells that agree.
func (t *shadowTracer) trace() {
	const gridSpacing = 4 // cells
	inner := t.area.Inset(1)
	t.cells = slices.Repeat([]visibility{hidden}, t.area.Dx()*t.area.Dy())
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		clear(t.row(y)[1 : 1+inner.Dx()])
	}
	for y := inner.Min.Y; y < inner.Max.Y; y += gridSpacing {
		for x := inner.Min.X; x < inner.Max.X; x += gridSpacing {
			t.sample(image.Pt(x, y))
		}
	}
	for found := true; found; {
		found = false
		for y := inner.Min.Y; y < inner.Max.Y; y++ {
			found = t.findBorders(y) || found
		}
	}
}

func (t *shadowTracer) row(y int) []visibility {
	return t.cells[(y-t.area.Min.Y)*t.area.Dx():][:t.area.Dx()]
}

// findBorders looks in a row for unknown cells between two known cells that differ. It finds
// the border there by bisection, and follows it. It reports whether it found any border.
func (t *shadowTracer) findBorders(y int) (found bool) {
	row, known := t.row(y), 0
	for x, v := range row {
		if v == unknown {
			continue
		}
		if v != row[known] && x > known+1 {
			for low, high := known, x; high > low+1; {
				if middle := (low + high) / 2; t.sample(image.Pt(t.area.Min.X+middle, y)) == v {
					high = middle
				} else {
					low = middle
				}
			}
			t.followBorders()
			found = true
		}
		known = x
	}
	return found
}

// followBorders samples the cells on both sides of each pair of neighbours that differ. A
// border must continue through those cells, so this repeats until every border has closed.
func (t *shadowTracer) followBorders() {
	for len(t.pending) > 0 {
		cell := t.pending[len(t.pending)-1]
		t.pending = t.pending[:len(t.pending)-1]
		for _, step := range [...]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			neighbour, across := cell.Add(step), image.Pt(step.Y, step.X)
			if v := *t.at(neighbour); v != unknown && v != *t.at(cell) {
				t.sample(cell.Add(across))
				t.sample(cell.Sub(across))
				t.sample(neighbour.Add(across))
				t.sample(neighbour.Sub(across))
			}
		}
	}
}

// paint makes the picture. An unknown cell is the same as the cell to its left.
func (t *shadowTracer) paint(inner image.Rectangle) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: inner.Size()})
	for y := range inner.Dy() {
		current := hidden
		for x, v := range t.row(inner.Min.Y + y)[1 : 1+inner.Dx()] {
			if v != unknown {
				current = v
			}
			if current == visible {
				continue
			}
			if _, onFloor := t.toFloor(inner.Min.Add(image.Pt(x, y))); onFloor {
				picture.Pix[y*picture.Stride+4*x+3] = assets.Shadow.A
			}
		}
	}
	return picture
}
