package world

import (
	"fmt"
	"strings"

	"aoiviz/engine/geom"
)

// ObstacleKind says which of an Obstacle's fields apply.
type ObstacleKind uint8

// The kinds. Walls and doors have no thickness, and are infinitely tall.
const (
	Wall ObstacleKind = iota
	Door
	Block
	Boundary // a side of the battle area: a Wall that does not block sight
)

func (k ObstacleKind) String() string { return [...]string{"wall", "door", "block", "battle area"}[k] }

// Obstacle is something that may stop pawns and block sight. It exists in every Region.
type Obstacle struct {
	ID       string
	Kind     ObstacleKind
	From, To geom.Point // a Block stands at From
	Shape    geom.Shape // of a Block
	Clear    bool       // it does not block sight: an open Door, a Block that is not opaque, or a Boundary

	// The fields below are for a Block. ReadAt and ReadYawDeg are its pose on the previous
	// tick, which is the pose that the solver's jobs read.
	ReadAt     geom.Point
	ReadYawDeg float64
	Priority   int32
	Ranked     bool // if true, pawns of higher Priority pass through the Block
}

// Bars reports whether the obstacle is a line that pawns cannot cross.
func (o *Obstacle) Bars() bool { return o.Kind != Block && (o.Kind != Door || !o.Clear) }

// Bounds returns a rectangle on the ground that contains the whole obstacle.
func (o *Obstacle) Bounds() geom.Rect {
	if o.Kind == Block {
		return geom.Around(o.From, o.Shape.Footprint().ExtentCm())
	}
	return geom.Around(o.From, 0).Union(geom.Around(o.To, 0))
}

// InBattleArea reports whether the Boundary obstacles enclose p. It is true if there is no Boundary.
func (w *World) InBattleArea(p geom.Point) bool {
	inside, bounded := false, false
	for i := range w.Obstacles {
		if o := &w.Obstacles[i]; o.Kind == Boundary {
			bounded = true
			left := o.To.Vec().Sub(o.From.Vec()).Wedge(p.Vec().Sub(o.From.Vec())) > 0
			straddles, rises := (o.From.Y > p.Y) != (o.To.Y > p.Y), o.To.Y > o.From.Y
			if straddles && left == rises { // the even-odd rule: a ray from p along X crosses this side
				inside = !inside
			}
		}
	}
	return inside || !bounded
}

// ObstacleName returns a name for obstacle i to use in messages, such as "door gate". An obstacle
// with no ID gets a number, such as "wall 2". Blocks are numbered separately from the other kinds.
func (w *World) ObstacleName(i int) string {
	switch o := &w.Obstacles[i]; {
	case o.Kind == Boundary:
		return "the edge of the battle area"
	case o.ID != "" && strings.EqualFold(strings.TrimRight(o.ID, "0123456789-_ "), o.Kind.String()):
		return o.ID // "door" or "door-2" already says what it is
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
