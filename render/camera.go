package render

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// Camera looks straight down, with north up.
type Camera struct {
	xCm, yCm float64 // at the centre of the view
	perCm    float64 // points
}

// From the whole world in view, to a centimetre that is hard to miss.
const minPerCm, maxPerCm = 1e-7, 40

// Fit returns the Camera that shows an area, with a margin.
func Fit(area geom.Rect, view display.Rect) Camera {
	const padding, leastCm = 30, 500
	width, height := area.Min.To(area.Max)
	view = view.Inset(padding)
	return Camera{
		xCm: float64(area.Min.X) + float64(width)/2, yCm: float64(area.Min.Y) + float64(height)/2,
		perCm: max(min(view.Width()/float64(max(width, leastCm)), view.Height()/float64(max(height, leastCm))), minPerCm),
	}
}

// Opening returns what a first look should show. For a scenario that includes
// the observer's range; a log may be much smaller than that.
func (m *Moment) Opening(action geom.Rect, withRange bool) geom.Rect {
	if m.World.Level != nil {
		return action
	}
	if !withRange || m.observer == world.Nobody {
		width, height := action.Min.To(action.Max)
		pad := min(max(width, height)/10, int64(m.Config.Interest.LeaveCm))
		return geom.Rect{Min: action.Min.Offset(-pad, -pad), Max: action.Max.Offset(pad, pad)}
	}
	rule, cell := m.rule(), m.cell(m.observer)
	k, size := rule.Cells(0), int64(rule.CellCm)
	return action.Union(geom.Rect{
		Min: geom.Point{}.Offset((int64(cell.X)-k)*size, (int64(cell.Y)-k)*size),
		Max: geom.Point{}.Offset((int64(cell.X)+k+1)*size, (int64(cell.Y)+k+1)*size),
	})
}

// Bounds returns what holds every entity that is shown, or false if none is.
func (m *Moment) Bounds() (bounds geom.Rect, found bool) {
	for i := range m.World.Bodies {
		if b := &m.World.Bodies[i]; m.shows(b) {
			if !found {
				bounds, found = geom.Around(b.Pos, 0), true
			}
			bounds = bounds.Union(geom.Around(b.Pos, b.ExtentCm))
		}
	}
	return bounds, found
}

func (c Camera) project(xCm, yCm float64, view display.Rect) display.Vec {
	return view.Centre().Add(display.V(xCm-c.xCm, c.yCm-yCm).Mul(c.perCm))
}

func (c Camera) ground(v display.Vec, view display.Rect) (xCm, yCm float64) {
	v = v.Sub(view.Centre()).Mul(1 / c.perCm)
	return c.xCm + v.X, c.yCm - v.Y
}

// Screen returns where a position shows.
func (c Camera) Screen(p geom.Point, view display.Rect) display.Vec {
	return c.project(float64(p.X), float64(p.Y), view)
}

// World returns the position that shows at v.
func (c Camera) World(v display.Vec, view display.Rect) geom.Point {
	x, y := c.ground(v, view)
	return geom.Point{}.Offset(int64(math.Round(x)), int64(math.Round(y)))
}

// Centre moves the camera over a position.
func (c *Camera) Centre(p geom.Point) { c.xCm, c.yCm = float64(p.X), float64(p.Y) }

// CmPerPoint is how much ground a point of the screen covers.
func (c Camera) CmPerPoint() float64 { return 1 / c.perCm }

// Tidy rounds a position as far as can be done without it showing.
func (c Camera) Tidy(p geom.Point) geom.Point {
	unit := max(roundDown(1/c.perCm), 1)
	round := func(cm int32) float64 { return math.Round(float64(cm)/unit) * unit }
	return geom.Vec{X: round(p.X), Y: round(p.Y), Z: float64(p.Z)}.Point()
}

// Pan drags the ground.
func (c *Camera) Pan(by display.Vec) {
	c.xCm = min(max(c.xCm-by.X/c.perCm, -geom.LimitCm), geom.LimitCm)
	c.yCm = min(max(c.yCm+by.Y/c.perCm, -geom.LimitCm), geom.LimitCm)
}

// Zoom magnifies, keeping the ground at v where it is.
func (c *Camera) Zoom(factor float64, v display.Vec, view display.Rect) {
	x, y := c.ground(v, view)
	c.perCm = min(max(c.perCm*factor, minPerCm), maxPerCm)
	c.Pan(v.Sub(c.project(x, y, view)))
}

// Reveal brings an area into view if any of it is not, zooming out only as far
// as it must.
func (c *Camera) Reveal(area geom.Rect, view display.Rect) {
	const roomForLabels = 70
	if inner := view.Inset(roomForLabels); !inner.Holds(c.Screen(area.Min, view)) || !inner.Holds(c.Screen(area.Max, view)) {
		fitted := Fit(area, inner)
		c.xCm = fitted.xCm
		c.yCm = fitted.yCm
		c.perCm = min(c.perCm, fitted.perCm)
	}
}
