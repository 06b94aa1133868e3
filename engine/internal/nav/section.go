package nav

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

// tileCm is the width of the squares for which sections are cached.
const tileCm = 200

// tile identifies a square of the ground by its column and row.
type tile [2]int32

// section is a cached cross-section of one tile, above a horizontal floor that has no stairs or slopes
// rising from it. Most walks are on such floors, and a section tests them in two dimensions with no
// search of an octree.
type section struct {
	z float64 // the floor's height

	built, usable bool
	obstacles     []outline     // everything that the pawn can touch while its centre is in the tile
	rims          [][2]geom.Vec // the edges of the floor that the pawn may use
}

// outline is an obstacle seen from above: a polygon that is inflated by a radius.
type outline struct {
	reach geom.Box // the pawn can touch the obstacle only if its centre is in this box
	polygon
	radius float64
}

// walkOnSections is the fast path of walk. It reports whether the way is clear, and whether the sections
// were enough to tell. It ignores doors.
func (c *collider) walkOnSections(a, b geom.Vec) (isClear, known bool) {
	const maxTiles = 24
	box := groundBounds(a, b, 0)
	first, last := tileAt(box.Min), tileAt(box.Max)
	if int64(last[0]-first[0]+1)*int64(last[1]-first[1]+1) > maxTiles {
		return false, false
	}
	leavesFloor := false
	for x := first[0]; x <= last[0]; x++ {
		for y := first[1]; y <= last[1]; y++ {
			s := c.sectionAt(tile{x, y}, a.Z)
			if s == nil {
				return false, false
			}
			if c.hitsObstacle(s, a, b, &box) {
				return false, true
			}
			for i := 0; i < len(s.rims) && !leavesFloor; i++ {
				leavesFloor = segmentsCross(a, b, s.rims[i][0], s.rims[i][1])
			}
		}
	}
	return true, !leavesFloor
}

func (c *collider) hitsObstacle(s *section, a, b geom.Vec, bounds *geom.Box) bool {
	for i := range s.obstacles {
		if o := &s.obstacles[i]; o.reach.Touches(bounds) && c.sweptGap(o.polygon, a, b)-o.radius < walkGap {
			return true
		}
	}
	return false
}

func tileAt(at geom.Vec) tile {
	return tile{int32(math.Floor(at.X / tileCm)), int32(math.Floor(at.Y / tileCm))}
}

func (t tile) centre() geom.Vec {
	return geom.Vec{X: float64(t[0]) + 0.5, Y: float64(t[1]) + 0.5}.Scale(tileCm)
}

// sectionAt returns the section of a tile at a height, or nil if the tile has no usable section there.
func (c *collider) sectionAt(t tile, z float64) *section {
	sections, listed := c.sections[t]
	if !listed {
		sections = c.listSections(t)
		c.sections[t] = sections
	}
	for i := range sections {
		if s := &sections[i]; s.z == z {
			if !s.built {
				s.built, s.usable = true, c.buildSection(s, t.centre())
			}
			if s.usable {
				return s
			}
		}
	}
	return nil
}

// listSections returns an unbuilt section for each height at which a tile has a horizontal floor.
func (c *collider) listSections(t tile) (sections []section) {
	c.floors = c.appendFaces(c.floors[:0], mesh.Floor, t.centre(), t.centre(), tileCm/2, math.Inf(-1), math.Inf(1))
	for _, f := range c.floors {
		z := f.Triangle[0].Z
		if f.isHorizontalAt(z) && !slices.ContainsFunc(sections, func(s section) bool { return s.z == z }) {
			sections = append(sections, section{z: z})
		}
	}
	return sections
}

// buildSection fills in a section, and reports whether the section is usable.
func (c *collider) buildSection(s *section, centre geom.Vec) bool {
	reach := tileCm/2 + c.outer + cornerGap
	c.floors = c.appendFaces(c.floors[:0], mesh.Floor, centre, centre, reach, s.z, s.z+c.height)
	for _, f := range c.floors {
		if f.Bounds().Max.Z > s.z {
			return false
		}
	}
	c.floors = slices.DeleteFunc(c.floors, func(f face) bool { return !f.allowed || !f.isHorizontalAt(s.z) })
	square := groundBounds(centre, centre, tileCm/2+1)
	for _, f := range c.floors {
		s.addRims(&f, c.floors, &square)
	}

	add := func(p polygon, radius float64) {
		bounds := geom.Box{Min: p[0], Max: p[0]}
		for _, corner := range p {
			bounds = bounds.With(corner)
		}
		if bounds = groundBounds(bounds.Min, bounds.Max, radius+c.outer+walkGap); bounds.Touches(&square) {
			s.obstacles = append(s.obstacles, outline{bounds, slices.Clone(p), radius})
		}
	}
	var buffer [8]geom.Vec
	c.faces = c.appendFaces(c.faces[:0], mesh.Wall, centre, centre, reach, s.z+c.step, s.z+c.height)
	for _, f := range c.faces {
		if part := polygon(f.Triangle[:]).between(buffer[:0], axisZ, s.z+c.step, s.z+c.height); len(part) > 0 {
			add(part.simplified(), 0)
		}
	}
	c.walls.any(centre, centre, reach, func(k *barrier) bool {
		if k.isBetween(s.z+1, s.z+c.height) {
			add(k.ends[:], k.radius)
		}
		return false
	})
	s.removeRedundant()
	return true
}

// removeRedundant removes the rims and the wall segments that lie along a wall segment that is kept.
// Most do, because a wall is two triangles, and often stands on the edge of a floor.
func (s *section) removeRedundant() {
	var kept []outline
	isCovered := func(p polygon) bool {
		const toleranceCm = 0.1
		return len(p) == 2 && slices.ContainsFunc(kept, func(o outline) bool {
			return groundDistance(p[0], o.nearest(p[0])) < toleranceCm && groundDistance(p[1], o.nearest(p[1])) < toleranceCm
		})
	}
	slices.SortStableFunc(s.obstacles, func(a, b outline) int { // the longest first
		return cmp.Compare(squaredDistance(b.reach.Min, b.reach.Max), squaredDistance(a.reach.Min, a.reach.Max))
	})
	for _, o := range s.obstacles {
		if o.radius > 0 || !isCovered(o.polygon) {
			kept = append(kept, o)
		}
	}
	s.obstacles, s.rims = kept, slices.DeleteFunc(s.rims, func(rim [2]geom.Vec) bool { return isCovered(rim[:]) })
}

// addRims adds the parts of a floor's edges that are near a square, and that no other floor continues.
func (s *section) addRims(f *face, floors []face, square *geom.Box) {
	const outsideCm = 0.01 // each rim is moved outwards, so that a point on an edge of the floor is inside
	for i, a := range f.Triangle {
		b := f.Triangle[(i+1)%3]
		if bounds := groundBounds(a, b, 0); !bounds.Touches(square) {
			continue
		}
		along, outward := b.Sub(a).Unit().Scale(outsideCm), perpendicular(b.Sub(a)).Scale(-math.Copysign(outsideCm, f.Normal().Z))
		a, b = a.Add(outward).Sub(along), b.Add(outward).Add(along)
		var covered []span
		for j := range floors {
			if enter, exit := floors[j].overlap(a, b); enter < exit {
				covered = append(covered, span{enter: enter, exit: exit})
			}
		}
		slices.SortFunc(covered, func(a, b span) int { return cmp.Compare(a.enter, b.enter) })
		end := 0.0
		for _, c := range append(covered, span{enter: 1}) {
			from, to := lerp(a, b, end), lerp(a, b, c.enter)
			if bounds := groundBounds(from, to, 0); c.enter > end && bounds.Touches(square) {
				s.rims = append(s.rims, [2]geom.Vec{from, to})
			}
			end = max(end, c.exit)
		}
	}
}
