package display

import (
	"image/color"
	"iter"
	"math"
)

func onCircle(centre Vec, radius, angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return centre.Add(Vec{cos, sin}.Mul(radius))
}

// sector bounds the clip rectangle in polar coordinates around a circle's centre. Only the arc
// within the sector needs to be drawn.
type sector struct {
	near, far float64 // distances
	from, to  float64 // angles
}

func (l *List) sector(centre Vec) sector {
	view := l.clip.Inset(-4)
	s := sector{near: view.Clamp(centre).Sub(centre).Len(), from: math.Inf(1), to: math.Inf(-1)}
	towards := view.Centre().Sub(centre)
	middle := math.Atan2(towards.Y, towards.X)
	for _, corner := range view.Corners() {
		v := corner.Sub(centre)
		angle := middle + math.Remainder(math.Atan2(v.Y, v.X)-middle, 2*math.Pi)
		s.far = max(s.far, v.Len())
		s.from = min(s.from, angle)
		s.to = max(s.to, angle)
	}
	if s.near == 0 {
		s.from, s.to = 0, 2*math.Pi
	}
	return s
}

// angles yields enough angles, including both ends, for an arc to look smooth.
func (l *List) angles(radius, from, to float64) iter.Seq[float64] {
	const sagPixels = 0.1
	steps := math.Ceil((to - from) / min(math.Sqrt(8*sagPixels/(radius*l.scale)), math.Pi/6))
	return func(yield func(float64) bool) {
		for i := 0.0; i <= steps; i++ {
			if !yield(from + (to-from)*i/steps) {
				return
			}
		}
	}
}

// Disc fills a circle.
func (l *List) Disc(centre Vec, radius float64, c color.NRGBA) {
	s := l.sector(centre)
	if radius <= s.near {
		return
	}
	radius = min(radius, s.far)
	var points []Vec
	for angle := range l.angles(radius, s.from, s.to) {
		points = append(points, onCircle(centre, radius, angle))
	}
	points = points[:len(points)-1]
	if s.near > 0 {
		points = append(points, onCircle(centre, radius, s.to), centre)
	}
	l.Polygon(points, c)
}

// Annulus fills the ring between two circles.
func (l *List) Annulus(centre Vec, inner, outer float64, c color.NRGBA) {
	s := l.sector(centre)
	inner, outer = max(inner, s.near), min(outer, s.far)
	if outer-inner >= 1 {
		l.arc(centre, inner, outer, s.from, s.to, c)
	}
}

// Circle draws a circle.
func (l *List) Circle(centre Vec, radius float64, pen Pen) {
	s := l.sector(centre)
	if radius < max(s.near, pen.Width/2) || radius > s.far {
		return
	}
	if period := pen.Dash + pen.Gap; period > 0 {
		// Stretch the dashes to fit a whole number of times, so that the circle has no seam.
		stretch := 2 * math.Pi * radius / period / math.Ceil(2*math.Pi*radius/period)
		pen.Dash, pen.Gap = pen.Dash*stretch, pen.Gap*stretch
	}
	for from, to := range pen.dashes(s.from*radius, s.to*radius) {
		l.arc(centre, radius-pen.Width/2, radius+pen.Width/2, from/radius, to/radius, pen.Color)
	}
}

func (l *List) arc(centre Vec, inner, outer, from, to float64, c color.NRGBA) {
	var points []Vec
	for angle := range l.angles(outer, from, to) {
		points = append(points, onCircle(centre, inner, angle), onCircle(centre, outer, angle))
	}
	if from < to {
		l.path(KindRibbon, c, points...)
	}
}
