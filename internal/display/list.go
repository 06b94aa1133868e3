// Package display describes a picture as a display list: a sequence of a few kinds of simple
// operation. The window and the file exporters paint the same list.
//
// The drawing methods take coordinates in points, and the list's scale converts them to
// pixels. The methods clip every shape first, so a painter never gets a ring that is a million
// pixels wide.
package display

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
)

// Kind says which of an Op's fields apply.
type Kind uint8

// The kinds.
const (
	KindClip    Kind = iota // later Ops show only within Rect
	KindRect                // fill Rect
	KindSprite              // paint through Mask, which covers Rect
	KindPolygon             // fill Points, which are convex, with smooth edges
	KindRibbon              // fill a strip whose two sides are the even Points and the odd Points, with smooth edges
	KindImage               // draw Image, stretched from the first of Points to the second, at the opacity of Color
)

// Op is one operation, in pixels.
type Op struct {
	Kind   Kind
	Color  color.NRGBA
	Rect   image.Rectangle
	Mask   *image.Alpha // never changes, so a painter may cache by the pointer
	Points []Vec
	Image  *image.RGBA // never changes, like Mask
}

// Outline returns the points around a polygon or a ribbon. For a ribbon, they go along one
// side and back along the other.
func (op *Op) Outline() []Vec {
	if op.Kind == KindPolygon {
		return op.Points
	}
	points := make([]Vec, len(op.Points))
	for i := range len(points) / 2 {
		points[i] = op.Points[2*i]
		points[len(points)-1-i] = op.Points[2*i+1]
	}
	return points
}

// List is a picture, as operations to paint in order. It is not safe for concurrent use.
type List struct {
	Ops    []Op
	Texts  []TextRun // in the order of their Ops
	Bounds Rect

	scale   float64
	clip    Rect
	points  []Vec // the backing array of every Op's Points
	marks   map[Mark]*image.Alpha
	fonts   map[Font]*face
	missing missingRunes
}

// Reset empties the list, and starts a picture of a size in points, with scale pixels for each
// point.
func (l *List) Reset(size Vec, scale float64) {
	if scale != l.scale {
		l.scale = scale
		l.marks = map[Mark]*image.Alpha{}
		l.fonts = map[Font]*face{}
	}
	l.Ops = l.Ops[:0]
	l.Texts = l.Texts[:0]
	l.points = l.points[:0]
	l.Bounds = Rect{Max: size}
	l.Clip(l.Bounds)
}

// Clip limits the operations that follow to r.
func (l *List) Clip(r Rect) {
	l.clip = r.Intersect(l.Bounds)
	l.Ops = append(l.Ops, Op{Kind: KindClip, Rect: l.pixels(l.clip)})
}

// Fill fills r, with its edges on whole pixels.
func (l *List) Fill(r Rect, c color.NRGBA) {
	r = r.Intersect(l.clip)
	if !r.Empty() {
		l.Ops = append(l.Ops, Op{Kind: KindRect, Color: c, Rect: l.pixels(r)})
	}
}

// Image draws a picture, stretched over r.
func (l *List) Image(picture *image.RGBA, r Rect, opacity float64) {
	if !r.Intersect(l.clip).Empty() {
		l.path(KindImage, color.NRGBA{A: uint8(opacity * 0xff)}, r.Min, r.Max)
		l.Ops[len(l.Ops)-1].Image = picture
	}
}

// Clone returns a copy of the operations, which another goroutine can paint. Nothing can be
// drawn on the copy.
func (l *List) Clone() *List {
	c := &List{
		Ops: slices.Clone(l.Ops), Texts: slices.Clone(l.Texts), Bounds: l.Bounds,
		scale: l.scale, marks: maps.Clone(l.marks), points: make([]Vec, 0, len(l.points)),
	}
	for i := range c.Ops {
		c.points = append(c.points, c.Ops[i].Points...)
		c.Ops[i].Points = c.points[len(c.points)-len(c.Ops[i].Points):]
	}
	return c
}

// Scale returns the number of pixels for each point.
func (l *List) Scale() float64 { return l.scale }

// Pixels returns the pixels that the whole picture covers.
func (l *List) Pixels() image.Rectangle { return l.pixels(l.Bounds) }

func (l *List) pixels(r Rect) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: l.pixel(r.Min), Max: l.pixel(r.Max)}
}

func (l *List) pixel(v Vec) image.Point {
	return image.Pt(int(math.Floor(v.X*l.scale+0.5)), int(math.Floor(v.Y*l.scale+0.5)))
}

func (l *List) sprite(mask *image.Alpha, at image.Point, c color.NRGBA) {
	l.Ops = append(l.Ops, Op{Kind: KindSprite, Color: c, Mask: mask, Rect: mask.Rect.Add(at)})
}

func (l *List) path(kind Kind, c color.NRGBA, points ...Vec) {
	start := len(l.points)
	for _, p := range points {
		l.points = append(l.points, p.Mul(l.scale))
	}
	l.Ops = append(l.Ops, Op{Kind: kind, Color: c, Points: l.points[start:]})
}
