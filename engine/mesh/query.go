package mesh

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/octree"
)

// Walk calls visit for the leaves of one Surface's octree, until visit returns false. It skips
// every node that enter rejects, and that node's subtree. The boxes and faces must not be changed.
func (l *Level) Walk(s Surface, enter func(node *geom.Box) bool, visit func(leaf *geom.Box, faces []int32) bool) {
	l.trees[s].Walk(enter, visit)
}

// Hit records where a segment touches a face.
type Hit struct {
	Face  int32
	Share float64 // the fraction of the segment's length, from 0 to 1
}

// eachHit calls found for each hit of a segment on one Surface, until found returns false.
func (l *Level) eachHit(s Surface, from, run geom.Vec, found func(Hit) bool) {
	segment := octree.NewSegment(from, run)
	l.trees[s].Walk(segment.MayTouch, func(_ *geom.Box, faces []int32) bool {
		for _, face := range faces {
			t := l.Triangle(face)
			if share, touches := t.Meets(from, run); touches && !found(Hit{face, share}) {
				return false
			}
		}
		return true
	})
}

// Stops reports whether a segment touches any face.
func (l *Level) Stops(from, run geom.Vec) (stops bool) {
	stop := func(Hit) bool {
		stops = true
		return false
	}
	l.eachHit(Wall, from, run, stop)
	if !stops {
		l.eachHit(Floor, from, run, stop)
	}
	return stops
}

// Cast returns the first face of the given surfaces that a segment touches.
func (l *Level) Cast(from, run geom.Vec, surfaces ...Surface) (first Hit, found bool) {
	for _, s := range surfaces {
		l.eachHit(s, from, run, func(h Hit) bool {
			if !found || h.Share < first.Share {
				first, found = h, true
			}
			return true
		})
	}
	return first, found
}
