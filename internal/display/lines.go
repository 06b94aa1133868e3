package display

import (
	"image/color"
	"iter"
	"math"
)

// Pen is how a line is drawn.
type Pen struct {
	Color     color.NRGBA
	Width     float64 // at least 1
	Dash, Gap float64 // 0 for a solid line
}

// dashes yields the parts of [from, to] that the pen draws. The pattern starts at 0, so the
// dashes do not move when the line is clipped.
func (p Pen) dashes(from, to float64) iter.Seq2[float64, float64] {
	return func(yield func(a, b float64) bool) {
		if p.Dash == 0 {
			yield(from, to)
			return
		}
		period := p.Dash + p.Gap
		for at := math.Floor(from/period) * period; at < to; at += period {
			if a, b := max(at, from), min(at+p.Dash, to); a < b && !yield(a, b) {
				return
			}
		}
	}
}

// Line draws from a to b.
func (l *List) Line(a, b Vec, pen Pen) {
	along := b.Sub(a).Unit()
	from, to, visible := l.clip.Inset(-pen.Width).ClipLine(a, along, b.Sub(a).Len())
	if !visible {
		return
	}
	side := along.Perpendicular().Mul(pen.Width / 2)
	for d0, d1 := range pen.dashes(from, to) {
		p, q := a.Add(along.Mul(d0)), a.Add(along.Mul(d1))
		l.path(KindRibbon, pen.Color, p.Add(side), p.Sub(side), q.Add(side), q.Sub(side))
	}
}

// Outline draws the edges of a polygon.
func (l *List) Outline(points []Vec, pen Pen) {
	for i, p := range points {
		l.Line(p, points[(i+1)%len(points)], pen)
	}
}

// Polygon fills a convex polygon.
func (l *List) Polygon(points []Vec, c color.NRGBA) {
	view := l.clip.Inset(-2)
	for _, inside := range []func(Vec) float64{
		func(v Vec) float64 { return v.X - view.Min.X }, func(v Vec) float64 { return view.Max.X - v.X },
		func(v Vec) float64 { return v.Y - view.Min.Y }, func(v Vec) float64 { return view.Max.Y - v.Y },
	} {
		points = clipPolygon(points, inside)
	}
	if len(points) >= 3 {
		l.path(KindPolygon, c, points...)
	}
}

// clipPolygon returns the part of a polygon where inside is not negative. It is one pass of
// the Sutherland–Hodgman algorithm.
func clipPolygon(points []Vec, inside func(Vec) float64) []Vec {
	kept := make([]Vec, 0, len(points)+1)
	for i, p := range points {
		q := points[(i+1)%len(points)]
		a, b := inside(p), inside(q)
		if a >= 0 {
			kept = append(kept, p)
		}
		if a*b < 0 {
			kept = append(kept, p.Add(q.Sub(p).Mul(a/(a-b))))
		}
	}
	return kept
}

// FillRounded fills r with its corners rounded.
func (l *List) FillRounded(r Rect, radius float64, c color.NRGBA) {
	const perCorner = 4
	points := make([]Vec, 0, 4*(perCorner+1))
	for i, centre := range r.Inset(radius).Corners() {
		for j := range perCorner + 1 {
			points = append(points, onCircle(centre, radius, math.Pi/2*(float64(i+2)+float64(j)/perCorner)))
		}
	}
	l.Polygon(points, c)
}
