package world

import (
	"fmt"

	"aoiviz/engine/geom"
)

// ObstacleKind says which of an Obstacle's fields apply.
type ObstacleKind uint8

// The kinds. Walls and doors have no thickness, and are infinitely tall.
const (
	Wall ObstacleKind = iota
	Door
	Block
	Boundary // of the battle area: a Wall that hides nothing
)

func (k ObstacleKind) String() string { return [...]string{"wall", "door", "block", "battle area"}[k] }

// Obstacle is something that may stop pawns and hide what is behind it, in every Region.
type Obstacle struct {
	ID       string
	Kind     ObstacleKind
	From, To geom.Point // a Block stands at From
	Shape    geom.Shape // of a Block
	Clear    bool       // an open Door, a Block that is not opaque, or a Boundary

	// A Block's. The solver's jobs read it as it was on the tick before.
	ReadAt     geom.Point
	ReadYawDeg float64
	Priority   int32
	Ranked     bool // if so, pawns of higher Priority pass through
}

// Bars reports whether the obstacle is a line that pawns cannot cross.
func (o *Obstacle) Bars() bool { return o.Kind != Block && (o.Kind != Door || !o.Clear) }

// Bounds returns ground that holds the whole obstacle.
func (o *Obstacle) Bounds() geom.Rect {
	if o.Kind == Block {
		return geom.Around(o.From, o.Shape.Footprint().ExtentCm())
	}
	return geom.Around(o.From, 0).Union(geom.Around(o.To, 0))
}

// InBattleArea reports whether the Boundaries go round a spot, or there are none.
func (w *World) InBattleArea(p geom.Point) bool {
	inside, bounded := false, false
	for i := range w.Obstacles {
		if o := &w.Obstacles[i]; o.Kind == Boundary {
			bounded = true
			left := o.To.Vec().Sub(o.From.Vec()).Wedge(p.Vec().Sub(o.From.Vec())) > 0
			straddles, rises := (o.From.Y > p.Y) != (o.To.Y > p.Y), o.To.Y > o.From.Y
			if straddles && left == rises { // a line from p along X crosses it
				inside = !inside
			}
		}
	}
	return inside || !bounded
}

// ObstacleName names one for people: by its id, or else by its number among its kind.
func (w *World) ObstacleName(i int) string {
	switch o := &w.Obstacles[i]; {
	case o.Kind == Boundary:
		return "the edge of the battle area"
	case o.ID != "":
		return o.Kind.String() + " " + o.ID
	}
	number := 0
	for _, earlier := range w.Obstacles[:i+1] {
		if (earlier.Kind == Block) == (w.Obstacles[i].Kind == Block) {
			number++
		}
	}
	return fmt.Sprint(w.Obstacles[i].Kind, " ", number)
}
