package world

import "aoiviz/engine/geom"

// ObstacleKind says which of an Obstacle's fields apply.
type ObstacleKind uint8

// The kinds. Walls and doors have no thickness, and are infinitely tall.
const (
	Wall ObstacleKind = iota
	Door
	Block
)

func (k ObstacleKind) String() string { return [...]string{"wall", "door", "block"}[k] }

// Obstacle is something that may hide what is behind it, in every Region.
type Obstacle struct {
	ID       string
	Kind     ObstacleKind
	From, To geom.Point // a Block stands at From
	Shape    geom.Shape // of a Block
	Clear    bool       // an open Door, or a Block that is not opaque
}

// Bounds returns ground that holds the whole obstacle.
func (o *Obstacle) Bounds() geom.Rect {
	if o.Kind == Block {
		return geom.Around(o.From, o.Shape.Footprint().ExtentCm())
	}
	return geom.Around(o.From, 0).Union(geom.Around(o.To, 0))
}

// Stops reports whether the obstacle stops a ray, and at what share of its length.
func (o *Obstacle) Stops(r geom.Ray) (share float64, stops bool) {
	switch {
	case o.Clear:
		return 0, false
	case o.Kind == Block:
		return r.Hits(o.From, o.Shape)
	}
	return r.Crosses(o.From, o.To)
}

// Rays appends the lines along which an observer might see a subject: from its
// eye to the subject's centre and, if that has a shape, to both its edges. They
// end at its mid-height, or at eye height for a point.
func (w *World) Rays(rays []geom.Ray, p Pair, eyeCm int32) []geom.Ray {
	eye, subject, at := w.Bodies[p.Observer].Pos, &w.Entities[p.Subject], w.Bodies[p.Subject].Pos
	eye.Z += eyeCm
	dx, dy := eye.To(at)
	aim := func(offset geom.Vec, heightCm float64) geom.Ray {
		return geom.Ray{From: eye, Run: geom.Vec{X: float64(dx) + offset.X, Y: float64(dy) + offset.Y, Z: float64(at.Z) + heightCm - float64(eye.Z)}}
	}
	if subject.Shape.Kind == geom.NoShape {
		return append(rays, aim(geom.Vec{}, float64(eyeCm)))
	}
	middle := float64(subject.Shape.TopCm()) / 2
	left, right := subject.Footprint.Tangents(-dx, -dy)
	return append(rays, aim(geom.Vec{}, middle), aim(left, middle), aim(right, middle))
}
