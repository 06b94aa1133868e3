package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

// solid is one convex thing that a walker may touch.
type solid struct {
	Party
	bounds geom.Box

	hull hull.Hull // a block's or a wall's
	at   geom.Vec  // its base; or the height of a plane

	triangle geom.Triangle
	face     geom.Vec // its normal
}

// touch is a solid, and how the pawn stands to it.
type touch struct {
	*solid
	hull.Contact
}

var skin = geom.Vec{X: skinCm, Y: skinCm, Z: skinCm}

func (w *walker) addPlane(kind PartyKind, zCm float64) {
	far := math.Inf(1)
	w.solids = append(w.solids, solid{
		Party: Party{Kind: kind}, at: geom.Vec{Z: zCm}, face: geom.Vec{Z: 1},
		bounds: geom.Box{Min: geom.Vec{X: -far, Y: -far, Z: -far}, Max: geom.Vec{X: far, Y: far, Z: zCm}},
	})
}

// gap measures from a solid to the pawn, were it at a position.
func (w *walker) gap(s *solid, at geom.Vec) (float64, geom.Vec) {
	switch s.Kind {
	case FloorFace, WallFace:
		return w.hull.ToTriangle(at, &s.triangle, s.face)
	case OtherBlock, OtherWall:
		return w.hull.Gap(&s.hull, at.Sub(s.at))
	default:
		return at.Z + w.hull.Low - w.hull.Radius - s.at.Z, s.face
	}
}

// clearOf reports whether a move stays more than limit from a face's very plane.
func (w *walker) clearOf(s *solid, move geom.Vec, limit float64) bool {
	if s.Kind != FloorFace && s.Kind != WallFace {
		return false
	}
	gap, normal := w.hull.ToPlane(w.at, &s.triangle, s.face)
	return gap > limit && gap+move.Dot(normal) > limit
}

// gather makes sure that the solids hold all that is in a box. Pointers to them
// are valid until it is next called.
func (w *walker) gather(box geom.Box) geom.Box {
	if w.samples && !holds(&w.sampled, &box) {
		w.sample(box)
	}
	return box
}

// sweep returns the first solid that a move would hit. The Share is how far the
// pawn may go, which leaves its skin between them.
func (w *walker) sweep(move geom.Vec) (first touch, hits bool) {
	box := w.gather(w.hull.Bounds(w.at).Swept(move).Grown(skin))
	for i := range w.solids {
		s := &w.solids[i]
		if !s.bounds.Touches(&box) || w.clearOf(s, move, limitCm) {
			continue
		}
		c, ok := hull.Sweep(move, limitCm, func(so geom.Vec) (float64, geom.Vec) { return w.gap(s, w.at.Add(so)) })
		if ok && (!hits || c.Share < first.Share) {
			first, hits = touch{s, c}, true
		}
	}
	if hits {
		closing := -move.Dot(first.Normal)
		back := min((skinCm-first.Gap)/closing, first.Share)
		first.Share, first.Gap = first.Share-back, first.Gap+float64(back*closing)
	}
	return first, hits
}

// touching returns the solids whose gap is below a limit, until it is next called.
func (w *walker) touching(limit float64) []touch {
	box := w.gather(w.hull.Bounds(w.at).Grown(skin.Scale(2)))
	w.touches = w.touches[:0]
	for i := range w.solids {
		if s := &w.solids[i]; s.bounds.Touches(&box) && !w.clearOf(s, geom.Vec{}, limit) {
			if gap, normal := w.gap(s, w.at); gap < limit {
				w.touches = append(w.touches, touch{s, hull.Contact{Gap: gap, Normal: normal}})
			}
		}
	}
	return w.touches
}

func (w *walker) deepest(limit float64) (deepest touch, found bool) {
	for _, t := range w.touching(limit) {
		if !found || t.Gap < deepest.Gap {
			deepest, found = t, true
		}
	}
	return deepest, found
}

// holds reports whether all of c is in b.
func holds(b, c *geom.Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X &&
		b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y &&
		b.Min.Z <= c.Min.Z && c.Max.Z <= b.Max.Z
}
