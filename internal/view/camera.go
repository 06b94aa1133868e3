package view

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// Camera looks straight down, with north up.
type Camera struct {
	XCm, YCm    float64 // the ground position at the centre of the viewport
	PointsPerCm float64 // the zoom
}

// The limits of the zoom: from the whole world in view, to 40 points for one centimetre.
const minPerCm, maxPerCm = 1e-7, 40

// FitCamera returns the Camera that shows an area, with a margin around it.
func FitCamera(area geom.Rect, viewport display.Rect) Camera {
	const padding, minSizeCm = 30, 500
	width, height := area.Min.To(area.Max)
	viewport = inset(viewport, padding)
	return Camera{
		XCm: float64(area.Min.X) + float64(width)/2, YCm: float64(area.Min.Y) + float64(height)/2,
		PointsPerCm: max(min(viewport.Width()/float64(max(width, minSizeCm)), viewport.Height()/float64(max(height, minSizeCm))), minPerCm),
	}
}

// inset removes a margin from a viewport, but leaves at least half of its width and height.
func inset(viewport display.Rect, margin float64) display.Rect {
	return viewport.Inset(min(margin, viewport.Width()/4, viewport.Height()/4))
}

// InitialArea returns the area that the first view should show, given the bounds of the
// action. If withRange is set, the area includes the observer's range. That suits a scenario,
// but a log may cover much less ground than the range.
func (snap *Snapshot) InitialArea(action geom.Rect, withRange bool) geom.Rect {
	if snap.World.Level != nil {
		return action
	}
	if !withRange || snap.Observer == world.Nobody {
		width, height := action.Min.To(action.Max)
		pad := min(max(width, height)/10, int64(snap.Config.Interest.LeaveCm))
		return geom.Rect{Min: action.Min.Offset(-pad, -pad), Max: action.Max.Offset(pad, pad)}
	}
	for _, v := range snap.Relevancy.Viewpoints[1:] {
		action = action.Union(geom.Around(snap.World.Bodies[v].Pos, snap.Limits(world.Pair{Observer: v, Subject: world.Nobody}).LeaveCm))
	}
	rule, cell := snap.RangeRule(), snap.Cell(snap.Observer)
	k, size := rule.Cells(0), int64(rule.CellCm)
	return action.Union(geom.Rect{
		Min: geom.Point{}.Offset((int64(cell.X)-k)*size, (int64(cell.Y)-k)*size),
		Max: geom.Point{}.Offset((int64(cell.X)+k+1)*size, (int64(cell.Y)+k+1)*size),
	})
}

// Bounds returns the bounding box of the entities that are shown, or false if there are none.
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

// Project converts a ground position to a screen position.
func (c Camera) Project(xCm, yCm float64, viewport display.Rect) display.Vec {
	return viewport.Centre().Add(display.V(xCm-c.XCm, c.YCm-yCm).Mul(c.PointsPerCm))
}

// Unproject converts a screen position to a ground position.
func (c Camera) Unproject(v display.Vec, viewport display.Rect) (xCm, yCm float64) {
	v = v.Sub(viewport.Centre()).Mul(1 / c.PointsPerCm)
	return c.XCm + v.X, c.YCm - v.Y
}

// ToScreen is Project for a Point.
func (c Camera) ToScreen(p geom.Point, viewport display.Rect) display.Vec {
	return c.Project(float64(p.X), float64(p.Y), viewport)
}

// ToWorld is Unproject, rounded to a Point.
func (c Camera) ToWorld(v display.Vec, viewport display.Rect) geom.Point {
	x, y := c.Unproject(v, viewport)
	return geom.Point{}.Offset(int64(math.Round(x)), int64(math.Round(y)))
}

// CentreOn moves the camera to a position.
func (c *Camera) CentreOn(p geom.Point) { c.XCm, c.YCm = float64(p.X), float64(p.Y) }

// CmPerPoint returns how much ground one point of the screen covers.
func (c Camera) CmPerPoint() float64 { return 1 / c.PointsPerCm }

// RoundPosition rounds a position to the roundest number that moves it by less than one point
// on the screen.
func (c Camera) RoundPosition(p geom.Point) geom.Point {
	unit := max(FloorNice(1/c.PointsPerCm), 1)
	round := func(cm int32) float64 { return math.Round(float64(cm)/unit) * unit }
	return geom.Vec{X: round(p.X), Y: round(p.Y), Z: float64(p.Z)}.Point()
}

// Pan moves the ground by an offset on the screen.
func (c *Camera) Pan(by display.Vec) {
	c.XCm = min(max(c.XCm-by.X/c.PointsPerCm, -geom.LimitCm), geom.LimitCm)
	c.YCm = min(max(c.YCm+by.Y/c.PointsPerCm, -geom.LimitCm), geom.LimitCm)
}

// Zoom multiplies the zoom by factor. The ground under v stays under v.
func (c *Camera) Zoom(factor float64, v display.Vec, viewport display.Rect) {
	x, y := c.Unproject(v, viewport)
	c.PointsPerCm = min(max(c.PointsPerCm*factor, minPerCm), maxPerCm)
	c.Pan(v.Sub(c.Project(x, y, viewport)))
}

// EnsureVisible centres the camera on an area, if part of the area is out of view. It zooms
// out only if the area does not fit.
func (c *Camera) EnsureVisible(area geom.Rect, viewport display.Rect) {
	const roomForLabels = 70
	if inner := inset(viewport, roomForLabels); !inner.Contains(c.ToScreen(area.Min, viewport)) || !inner.Contains(c.ToScreen(area.Max, viewport)) {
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
