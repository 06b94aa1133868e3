// Package terrain draws a level from above, shaded by height, and the shadows that the level casts.
package terrain

import (
	"image"
	"image/color"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/solver"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// Cache holds the last picture of a level. The picture is rasterized in software with a depth
// buffer, and only when its Params change. Drawing the level into the display list would take
// thousands of polygons on every frame. The zero Cache is ready to use.
type Cache struct {
	params  Params
	picture *image.RGBA
	texels  []texel
	areas   []areaPixels // one for each of the level's areas; nil if there are too many to label
	shadows shadowCache
	part    partCache
}

// Params is everything that the picture depends on.
type Params struct {
	Level    *mesh.Level
	Camera   view.Camera // its scale is in pixels, not points
	Size     image.Point
	SliceCm  float64
	Traverse solver.Traversals
	NoFill   bool // draw only edges and patterns, because the level has a picture of its own
}

// areaPixels sums the positions of the pixels that show one area, to find their centre.
type areaPixels struct {
	sum    display.Vec
	pixels float64
}

// texel is one entry of the depth buffer.
type texel struct {
	zCm       float32 // of the highest surface under the slice
	area      int32
	light     uint8 // 0 if there is no surface
	forbidden bool
	roofed    bool // there is floor above the slice
}

// Picture returns the picture for params. The picture is never changed afterwards.
func (cache *Cache) Picture(params Params) *image.RGBA {
	if params == cache.params {
		return cache.picture
	}
	n := params.Size.X * params.Size.Y
	cache.params = params
	cache.picture = image.NewRGBA(image.Rectangle{Max: params.Size})
	cache.texels = slices.Grow(cache.texels[:0], n)[:n]
	clear(cache.texels)
	const labelled = 24
	if areas := len(params.Level.Areas); areas <= labelled {
		cache.areas = make([]areaPixels, areas)
	} else {
		cache.areas = nil
	}
	cache.eachFace(cache.fillFace)
	cache.shade()
	cache.eachFace(cache.drawEdges)
	return cache.picture
}

// eachFace visits the faces in view, with X and Y converted to pixels. If an octree leaf is
// smaller than a pixel, only its first face is visited.
func (cache *Cache) eachFace(visit func(face int32, s mesh.Surface, t *geom.Triangle)) {
	c := cache.params.Camera
	size := geom.Vec{X: float64(cache.params.Size.X), Y: float64(cache.params.Size.Y), Z: math.Inf(1)}
	viewport := geom.Box{Min: geom.Vec{X: c.XCm, Y: c.YCm}, Max: geom.Vec{X: c.XCm, Y: c.YCm}}.Grown(size.Scale(0.5 / c.PointsPerCm))
	for _, s := range []mesh.Surface{mesh.Floor, mesh.Wall} {
		cache.params.Level.Walk(s, viewport.Touches, func(leaf *geom.Box, faces []int32) bool {
			if leaf.Max.Sub(leaf.Min).Flat().Len()*c.PointsPerCm < 1 {
				faces = faces[:1]
			}
			for _, face := range faces {
				t := cache.params.Level.Triangle(face)
				for i, v := range t {
					t[i].X = size.X/2 + (v.X-c.XCm)*c.PointsPerCm
					t[i].Y = size.Y/2 - (v.Y-c.YCm)*c.PointsPerCm
				}
				visit(face, s, &t)
			}
			return true
		})
	}
}

func (cache *Cache) fillFace(face int32, s mesh.Surface, t *geom.Triangle) {
	plane, modelled := t.Normal(), cache.params.Level.Triangle(face)
	if math.Abs(plane.Z) < 1e-6 {
		return
	}
	sun := geom.Vec{X: -0.45, Y: 0.55, Z: 0.7}
	up := modelled.Normal().Unit()
	lit := texel{light: uint8(130 + 125*max(up.Scale(math.Copysign(1, up.Z)).Dot(sun), 0))}
	lit.area = cache.params.Level.Faces[face].Area
	lit.forbidden = s == mesh.Floor && !cache.params.Traverse.Allow(cache.params.Level.Names(face))

	b, size := t.Bounds(), cache.params.Size
	for y := int(math.Ceil(max(b.Min.Y-0.5, 0))); y < size.Y && float64(y)+0.5 <= b.Max.Y; y++ {
		ends, cut := CrossSection(t, func(v geom.Vec) float64 { return v.Y - float64(y) - 0.5 })
		left := min(ends[0].X, ends[1].X)
		right := max(ends[0].X, ends[1].X)
		for x := int(math.Ceil(max(left-0.5, 0))); cut && x < size.X && float64(x)+0.5 <= right; x++ {
			z := t[0].Z - (plane.X*(float64(x)+0.5-t[0].X)+plane.Y*(float64(y)+0.5-t[0].Y))/plane.Z
			if at := &cache.texels[y*size.X+x]; z > cache.params.SliceCm {
				at.roofed = true
			} else if at.light == 0 || float32(z) >= at.zCm {
				lit.zCm, lit.roofed = float32(z), at.roofed
				*at = lit
			}
		}
	}
}

// HeightColour returns the colour of a height. Heights nearer to the slice are lighter.
func HeightColour(level *mesh.Level, sliceCm, zCm float64) color.NRGBA {
	const deepestCm = 1200
	high := min(sliceCm, level.Bounds.Max.Z+100)
	low := min(max(level.Bounds.Min.Z-30, high-deepestCm), high-1)
	return assets.Mix(assets.Low, assets.High, math.Sqrt(min(max((zCm-low)/(high-low), 0), 1)))
}

func (cache *Cache) shade() {
	var colour color.NRGBA
	var lastTexel texel
	for i, t := range cache.texels {
		x, y := i%cache.params.Size.X, i/cache.params.Size.X
		if t != lastTexel {
			lastTexel, colour = t, color.NRGBA{}
			if t.light > 0 && !cache.params.NoFill {
				colour = assets.Mix(color.NRGBA{A: 0xff}, HeightColour(cache.params.Level, cache.params.SliceCm, float64(t.zCm)), float64(t.light)/0xff)
			}
		}
		copy(cache.picture.Pix[4*i:], []uint8{colour.R, colour.G, colour.B, colour.A})
		if t.light > 0 && int(t.area) < len(cache.areas) {
			cache.areas[t.area] = areaPixels{cache.areas[t.area].sum.Add(display.V(float64(x), float64(y))), cache.areas[t.area].pixels + 1}
		}
		if x > 0 && y > 0 && (cache.hasEdge(t, cache.texels[i-1]) || cache.hasEdge(t, cache.texels[i-cache.params.Size.X])) {
			cache.tint(x, y, assets.Wall, 0.2)
		}
		if t.forbidden && (x+y)%9 == 0 {
			cache.tint(x, y, assets.Extent, 0.5)
		}
		if t.roofed && x%6 == y%12/6*3 && y%6 == 0 {
			cache.tint(x, y, assets.Wall, 0.5)
		}
	}
}

// labelAnchor returns a pixel for an area's label. That is the area's centre if the centre is
// well inside the area, or else the nearest such pixel above or below the centre.
func (cache *Cache) labelAnchor(area int) (at display.Vec, found bool) {
	const marginPixels = 14
	middle, size := cache.areas[area].sum.Mul(1/cache.areas[area].pixels), cache.params.Size
	inside := func(y int) bool {
		if y < 0 || y >= size.Y {
			return false
		}
		t := cache.texels[y*size.X+int(middle.X)]
		return t.area == int32(area) && t.light > 0
	}
	for away := range size.Y {
		for _, y := range [2]int{int(middle.Y) - away, int(middle.Y) + away} {
			if inside(y-marginPixels) && inside(y) && inside(y+marginPixels) {
				return display.V(middle.X, float64(y)), true
			}
		}
	}
	return at, false
}

// hasEdge reports whether two neighbouring pixels have an edge between them.
func (cache *Cache) hasEdge(a, b texel) bool {
	return (a.light == 0) != (b.light == 0) || a.area != b.area || math.Abs(float64(a.zCm-b.zCm)) > 8+3/cache.params.Camera.PointsPerCm
}

// drawEdges draws the line where the slice cuts a face. For a wall that is entirely below the
// slice, it draws the top edge more faintly.
func (cache *Cache) drawEdges(_ int32, s mesh.Surface, t *geom.Triangle) {
	if ends, cut := CrossSection(t, func(v geom.Vec) float64 { return v.Z - cache.params.SliceCm }); cut {
		cache.drawLine(ends[0], ends[1], [...]float64{mesh.Floor: 0.3, mesh.Wall: 0.95}[s], 2)
	} else if s == mesh.Wall && t[0].Z < cache.params.SliceCm {
		lowest := 0
		for i := range t {
			if t[i].Z < t[lowest].Z {
				lowest = i
			}
		}
		cache.drawLine(t[(lowest+1)%3], t[(lowest+2)%3], 0.45, 1.2)
	}
}

// drawLine draws the part of a line that is in the picture and not under a floor.
func (cache *Cache) drawLine(a, b geom.Vec, opacity, width float64) {
	const buriedCm = 15
	size := cache.params.Size
	from, to, visible := display.R(0, 0, float64(size.X), float64(size.Y)).ClipLine(display.V(a.X, a.Y), display.V(b.X-a.X, b.Y-a.Y), 1)
	if !visible {
		return
	}
	run := b.Sub(a)
	a, run = a.Add(run.Scale(from)), run.Scale(to-from)
	steep := math.Abs(run.Y) > math.Abs(run.X)
	if steep {
		a.X, a.Y, run.X, run.Y = a.Y, a.X, run.Y, run.X
	}
	for u := math.Round(min(a.X, a.X+run.X)); u < math.Round(max(a.X, a.X+run.X)); u++ {
		p := a.Add(run.Scale((u + 0.5 - a.X) / run.X))
		for v := math.Floor(p.Y - width/2); v < p.Y+width/2; v++ {
			x, y := int(u), int(v)
			if steep {
				x, y = y, x
			}
			if image.Pt(x, y).In(cache.picture.Rect) && (cache.texels[y*size.X+x].light == 0 || float64(cache.texels[y*size.X+x].zCm) < p.Z+buriedCm) {
				cache.tint(x, y, assets.Wall, opacity*(min(v+1, p.Y+width/2)-max(v, p.Y-width/2)))
			}
		}
	}
}

func (cache *Cache) tint(x, y int, colour color.NRGBA, opacity float64) {
	pixel := cache.picture.Pix[cache.picture.PixOffset(x, y):][:4]
	for i, value := range [4]uint8{colour.R, colour.G, colour.B, 0xff} {
		pixel[i] = uint8(float64(pixel[i])*(1-opacity) + float64(value)*opacity)
	}
}

// Label is a place for the name of one of the level's areas.
type Label struct {
	At   display.Vec // in pixels of the picture
	Text string
}

// Labels returns a Label for each named area of the last Picture that covers at least
// minPixels and at most maxPixels.
func (cache *Cache) Labels(minPixels, maxPixels float64) (labels []Label) {
	names := cache.params.Level.Areas
	for area, p := range cache.areas {
		if len(names) == 1 || names[area] == nil || p.pixels < minPixels || p.pixels > maxPixels {
			continue
		}
		if at, found := cache.labelAnchor(area); found {
			labels = append(labels, Label{at, names[area][0]})
		}
	}
	return labels
}
