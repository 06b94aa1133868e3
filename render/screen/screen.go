// Package screen paints a display list with Ebitengine.
//
// Every shape becomes triangles on one texture, so each clipped area takes one draw call.
// Edges are antialiased with a one-pixel fringe that fades out. Under software OpenGL that
// costs far less than drawing at twice the size.
//
// This package is part of the aoiviz program, and may change in any release. Only the
// packages under engine/ are for other programs to import.
package screen

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
)

// Painter keeps textures and buffers from one frame to the next. The zero Painter is ready to
// use.
type Painter struct {
	atlas    atlas
	textures textureCache
	target   *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
}

// Paint draws ops on dst. The first op must be a clip.
func (p *Painter) Paint(dst *ebiten.Image, ops []display.Op) {
	if p.atlas.image == nil {
		p.atlas.reset()
	}
	for i := range ops {
		switch op := &ops[i]; op.Kind {
		case display.KindClip:
			p.flush()
			p.target, _ = dst.SubImage(op.Rect).(*ebiten.Image)
		case display.KindRect:
			p.quad(op.Rect, image.Rectangle{Min: solid, Max: solid}, op.Color)
		case display.KindSprite:
			p.sprite(op)
		case display.KindImage:
			p.flush()
			p.textures.draw(p.target, op)
		case display.KindPolygon:
			p.polygon(op.Points, op.Color)
		case display.KindRibbon:
			p.ribbon(op.Points, op.Color)
		}
	}
	p.flush()
}

func (p *Painter) flush() {
	if len(p.indices) > 0 && !p.target.Bounds().Empty() {
		p.target.DrawTriangles32(p.vertices, p.indices, p.atlas.image, nil)
	}
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

func (p *Painter) sprite(op *display.Op) {
	source, ok := p.atlas.place(op.Mask)
	if !ok {
		p.flush()
		p.atlas.reset()
		source, _ = p.atlas.place(op.Mask)
	}
	p.quad(op.Rect, source, op.Color)
}

func (p *Painter) quad(r, source image.Rectangle, c color.NRGBA) {
	first := len(p.vertices)
	corner := func(x, y, u, v int) { p.vertex(display.V(float64(x), float64(y)), image.Pt(u, v), c, 1) }
	corner(r.Min.X, r.Min.Y, source.Min.X, source.Min.Y)
	corner(r.Max.X, r.Min.Y, source.Max.X, source.Min.Y)
	corner(r.Min.X, r.Max.Y, source.Min.X, source.Max.Y)
	corner(r.Max.X, r.Max.Y, source.Max.X, source.Max.Y)
	p.join(first, first+2)
}

// polygon gives each corner two vertices, half a pixel inside and outside.
func (p *Painter) polygon(points []display.Vec, c color.NRGBA) {
	n, first := len(points), len(p.vertices)
	area := 0.0
	for i, a := range points {
		b := points[(i+1)%n]
		area += a.X*b.Y - a.Y*b.X
	}
	for i, at := range points {
		before := at.Sub(points[(i+n-1)%n]).Unit().Perpendicular()
		after := points[(i+1)%n].Sub(at).Unit().Perpendicular()
		mitre := before.Add(after)
		out := mitre.Mul(1 / max(mitre.X*mitre.X+mitre.Y*mitre.Y, 0.5))
		if area < 0 {
			out = out.Mul(-1)
		}
		p.vertex(at.Sub(out), solid, c, 1)
		p.vertex(at.Add(out), solid, c, 0)
		p.join(first+2*i, first+2*((i+1)%n))
		if i >= 2 {
			p.indices = append(p.indices, uint32(first), uint32(first+2*i-2), uint32(first+2*i))
		}
	}
}

// ribbon gives each pair of points four vertices: fringe, body, body, fringe.
func (p *Painter) ribbon(points []display.Vec, c color.NRGBA) {
	for i := 0; i < len(points); i += 2 {
		left, right, first := points[i], points[i+1], len(p.vertices)
		half := right.Sub(left).Unit().Mul(0.5)
		p.vertex(left.Sub(half), solid, c, 0)
		p.vertex(left.Add(half), solid, c, 1)
		p.vertex(right.Sub(half), solid, c, 1)
		p.vertex(right.Add(half), solid, c, 0)
		for across := 0; i > 0 && across < 3; across++ {
			p.join(first-4+across, first+across)
		}
	}
}

// join adds the two triangles between the vertices a, a+1, b and b+1.
func (p *Painter) join(a, b int) {
	p.indices = append(p.indices, uint32(a), uint32(a+1), uint32(b), uint32(a+1), uint32(b+1), uint32(b))
}

func (p *Painter) vertex(at display.Vec, source image.Point, c color.NRGBA, opacity float32) {
	p.vertices = append(p.vertices, ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(source.X), SrcY: float32(source.Y),
		ColorR: float32(c.R) / 0xff, ColorG: float32(c.G) / 0xff, ColorB: float32(c.B) / 0xff, ColorA: float32(c.A) / 0xff * opacity,
	})
}
