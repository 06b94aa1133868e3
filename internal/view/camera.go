package view

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// Camera looks straight down, with north up.
type Camera struct {
	XCm, YCm    float64 // at the centre of the view
	PointsPerCm float64 // points
}

// From the whole world in view, to a centimetre that is hard to miss.
const minPerCm, maxPerCm = 1e-7, 40

// FitCamera returns the Camera that shows an area, with a margin.
func FitCamera(area geom.Rect, viewport display.Rect) Camera {
	const padding, leastCm = 30, 500
	width, height := area.Min.To(area.Max)
	viewport = viewport.Inset(padding)
	return Camera{
		XCm: float64(area.Min.X) + float64(width)/2, YCm: float64(area.Min.Y) + float64(height)/2,
		PointsPerCm: max(min(viewport.Width()/float64(max(width, leastCm)), viewport.Height()/float64(max(height, leastCm))), minPerCm),
	}
}

// InitialArea returns what a first look should show. For a scenario that includes
// the observer's range; a log may be much smaller than that.
func (snap *Snapshot) InitialArea(action geom.Rect, withRange bool) geom.Rect {
	if snap.World.Level != nil {
		return action
	}
	if !withRange || snap.Observer == world.Nobody {
		width, height := action.Min.To(action.Max)
		pad := min(max(width, height)/10, int64(snap.Config.Interest.LeaveCm))
		return geom.Rect{Min: action.Min.Offset(-pad, -pad), Max: action.Max.Offset(pad, pad)}
	}
	rule, cell := snap.RangeRule(), snap.Cell(snap.Observer)
	k, size := rule.Cells(0), int64(rule.CellCm)
	return action.Union(geom.Rect{
		Min: geom.Point{}.Offset((int64(cell.X)-k)*size, (int64(cell.Y)-k)*size),
		Max: geom.Point{}.Offset((int64(cell.X)+k+1)*size, (int64(cell.Y)+k+1)*size),
	})
}

// Bounds returns what holds every entity that is shown, or false if none is.
func (snap *Snapshot) Bounds() (bounds geom.Rect, found bool) {
	for i := range snap.World.Bodies {
		if b := &snap.World.Bodies[i]; snap.Shows(b) {
			if !found {
				bounds, found = geom.Around(b.Pos, 0), true
			}
			bounds = bounds.Union(geom.Around(b.Pos, b.ExtentCm))
		}
	}
	return bounds, found
}

func (c Camera) Project(xCm, yCm float64, viewport display.Rect) display.Vec {
	return viewport.Centre().Add(display.V(xCm-c.XCm, c.YCm-yCm).Mul(c.PointsPerCm))
}

func (c Camera) Unproject(v display.Vec, viewport display.Rect) (xCm, yCm float64) {
	v = v.Sub(viewport.Centre()).Mul(1 / c.PointsPerCm)
	return c.XCm + v.X, c.YCm - v.Y
}

// ToScreen returns where a position shows.
func (c Camera) ToScreen(p geom.Point, viewport display.Rect) display.Vec {
	return c.Project(float64(p.X), float64(p.Y), viewport)
}

// ToWorld returns the position that shows at v.
func (c Camera) ToWorld(v display.Vec, viewport display.Rect) geom.Point {
	x, y := c.Unproject(v, viewport)
	return geom.Point{}.Offset(int64(math.Round(x)), int64(math.Round(y)))
}

// CentreOn moves the camera over a position.
func (c *Camera) CentreOn(p geom.Point) { c.XCm, c.YCm = float64(p.X), float64(p.Y) }

// CmPerPoint is how much ground a point of the screen covers.
func (c Camera) CmPerPoint() float64 { return 1 / c.PointsPerCm }

// RoundPosition rounds a position as far as can be done without it showing.
func (c Camera) RoundPosition(p geom.Point) geom.Point {
	unit := max(FloorNice(1/c.PointsPerCm), 1)
	round := func(cm int32) float64 { return math.Round(float64(cm)/unit) * unit }
	return geom.Vec{X: round(p.X), Y: round(p.Y), Z: float64(p.Z)}.Point()
}

// Pan drags the ground.
func (c *Camera) Pan(by display.Vec) {
	c.XCm = min(max(c.XCm-by.X/c.PointsPerCm, -geom.LimitCm), geom.LimitCm)
	c.YCm = min(max(c.YCm+by.Y/c.PointsPerCm, -geom.LimitCm), geom.LimitCm)
}

// Zoom magnifies, keeping the ground at v where it is.
func (c *Camera) Zoom(factor float64, v display.Vec, viewport display.Rect) {
	x, y := c.Unproject(v, viewport)
	c.PointsPerCm = min(max(c.PointsPerCm*factor, minPerCm), maxPerCm)
	c.Pan(v.Sub(c.Project(x, y, viewport)))
}

// EnsureVisible brings an area into view if any of it is not, zooming out only as far
// as it must.
func (c *Camera) EnsureVisible(area geom.Rect, viewport display.Rect) {
	const roomForLabels = 70
	if inner := viewport.Inset(roomForLabels); !inner.Contains(c.ToScreen(area.Min, viewport)) || !inner.Contains(c.ToScreen(area.Max, viewport)) {
		fitted := FitCamera(area, inner)
		c.XCm = fitted.XCm
		c.YCm = fitted.YCm
		c.PointsPerCm = min(c.PointsPerCm, fitted.PointsPerCm)
	}
}

// FloorNice rounds n down to 1, 2 or 5 times a power of ten, as for the ticks of an axis.
func FloorNice(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, snap := range []float64{5, 2} {
		if snap*power <= n {
			return snap * power
		}
	}
	return power
}
