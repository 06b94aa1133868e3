package mesh

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/octree"
)

// Walk calls visit for the leaves of one Surface's octree, until it returns false. It passes
// over any node that enter refuses, and all below that. The boxes and faces must not be changed.
func (l *Level) Walk(s Surface, enter func(node *geom.Box) bool, visit func(leaf *geom.Box, faces []int32) bool) {
	l.trees[s].Walk(enter, visit)
}

// Hit is a line touching a face.
type Hit struct {
	Face  int32
	Share float64 // of the line's run
}

// along passes on a line's hits on one Surface, until found returns false.
func (l *Level) along(s Surface, from, run geom.Vec, found func(Hit) bool) {
	line := octree.Along(from, run)
	l.trees[s].Walk(line.Nears, func(_ *geom.Box, faces []int32) bool {
		for _, face := range faces {
			t := l.Triangle(face)
			if share, touches := t.Meets(from, run); touches && !found(Hit{face, share}) {
				return false
			}
		}
		return true
	})
}

// Stops reports whether a line touches any face.
func (l *Level) Stops(from, run geom.Vec) (stops bool) {
	stop := func(Hit) bool {
		stops = true
		return false
	}
	l.along(Wall, from, run, stop)
	if !stops {
		l.along(Floor, from, run, stop)
	}
	return stops
}

// Cast returns the first face along a line, among the given surfaces.
func (l *Level) Cast(from, run geom.Vec, surfaces ...Surface) (first Hit, found bool) {
	for _, s := range surfaces {
		l.along(s, from, run, func(h Hit) bool {
			if !found || h.Share < first.Share {
				first, found = h, true
			}
			return true
		})
	}
	return first, found
}
