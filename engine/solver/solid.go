package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

// solid is one convex object that a controller may collide with.
type solid struct {
	Party
	bounds geom.Box

	hull hull.Hull // for a block or a wall
	at   geom.Vec  // the base of the hull, or the height of a plane

	triangle geom.Triangle
	face     geom.Vec // the triangle's unit normal
}

// solidContact is a solid, with the pawn's gap and normal to it.
type solidContact struct {
	*solid
	hull.Contact
}

var skin = geom.Vec{X: skinCm, Y: skinCm, Z: skinCm}

func (c *controller) addPlane(kind PartyKind, zCm float64) {
	far := math.Inf(1)
	c.solids = append(c.solids, solid{
		Party: Party{Kind: kind}, at: geom.Vec{Z: zCm}, face: geom.Vec{Z: 1},
		bounds: geom.Box{Min: geom.Vec{X: -far, Y: -far, Z: -far}, Max: geom.Vec{X: far, Y: far, Z: zCm}},
	})
}

// gap returns the gap and normal from a solid to the pawn, if the pawn were at a position.
func (c *controller) gap(s *solid, at geom.Vec) (float64, geom.Vec) {
	switch s.Kind {
	case FloorFace, WallFace:
		return c.hull.ToTriangle(at, &s.triangle, s.face)
	case OtherBlock, OtherWall:
		return c.hull.Gap(&s.hull, at.Sub(s.at))
	default:
		return at.Z + c.hull.Low - c.hull.Radius - s.at.Z, s.face
	}
}

// missesPlane reports whether a move stays more than limit away from the plane of a triangle. It
// is a cheap early rejection test.
func (c *controller) missesPlane(s *solid, move geom.Vec, limit float64) bool {
	if s.Kind != FloorFace && s.Kind != WallFace {
		return false
	}
	gap, normal := c.hull.ToPlane(c.at, &s.triangle, s.face)
	return gap > limit && gap+move.Dot(normal) > limit
}

// ensureLoaded makes sure that c.solids includes every solid in a box. Pointers to solids are
// valid until the next call.
func (c *controller) ensureLoaded(box geom.Box) geom.Box {
	if c.loadsGeometry && !contains(&c.loaded, &box) {
		c.loadGeometry(box)
	}
	return box
}

// sweep returns the first solid that a move would hit. The Fraction is how much of the move the
// pawn may make while it stays skinCm away from the solid.
func (c *controller) sweep(move geom.Vec) (first solidContact, hits bool) {
	box := c.ensureLoaded(c.hull.Bounds(c.at).Swept(move).Grown(skin))
	for i := range c.solids {
		s := &c.solids[i]
		if !s.bounds.Touches(&box) || c.missesPlane(s, move, contactCm) {
			continue
		}
		contact, ok := hull.Sweep(move, contactCm, func(partial geom.Vec) (float64, geom.Vec) { return c.gap(s, c.at.Add(partial)) })
		if ok && (!hits || contact.Fraction < first.Fraction) {
			first, hits = solidContact{s, contact}, true
		}
	}
	if hits {
		closing := -move.Dot(first.Normal)
		back := min((skinCm-first.Gap)/closing, first.Fraction)
		first.Fraction, first.Gap = first.Fraction-back, first.Gap+float64(back*closing)
	}
	return first, hits
}

// contactsWithin returns the solids whose gap is below a limit. The result is valid until the next
// call.
func (c *controller) contactsWithin(limit float64) []solidContact {
	box := c.ensureLoaded(c.hull.Bounds(c.at).Grown(skin.Scale(2)))
	c.contacts = c.contacts[:0]
	for i := range c.solids {
		if s := &c.solids[i]; s.bounds.Touches(&box) && !c.missesPlane(s, geom.Vec{}, limit) {
			if gap, normal := c.gap(s, c.at); gap < limit {
				c.contacts = append(c.contacts, solidContact{s, hull.Contact{Gap: gap, Normal: normal}})
			}
		}
	}
	return c.contacts
}

func (c *controller) deepest(limit float64) (deepest solidContact, found bool) {
	for _, t := range c.contactsWithin(limit) {
		if !found || t.Gap < deepest.Gap {
			deepest, found = t, true
		}
	}
	return deepest, found
}

// contains reports whether all of inner is in outer.
func contains(outer, inner *geom.Box) bool {
	return outer.Min.X <= inner.Min.X && inner.Max.X <= outer.Max.X &&
		outer.Min.Y <= inner.Min.Y && inner.Max.Y <= outer.Max.Y &&
		outer.Min.Z <= inner.Min.Z && inner.Max.Z <= outer.Max.Z
}
