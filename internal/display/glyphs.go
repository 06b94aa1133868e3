package display

import (
	"image"
	"math"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"aoiviz/assets"
)

// subpixelPhases is the number of horizontal positions within a pixel that each glyph is
// rasterized for. With only one position, small text is spaced unevenly.
const subpixelPhases = 3

// face turns runes into sprites, for one Font at one scale.
type face struct {
	outline font.Face
	zoom    int // the whole-number scale of the fallback font, which is a bitmap font
	glyphs  map[glyphKey]glyph
}

type glyphKey struct {
	r     rune
	phase int
}

type glyph struct {
	mask    *image.Alpha // its bounds are relative to the glyph's origin on the baseline; nil for a space
	advance float64
}

func (l *List) face(f Font) *face {
	if cached := l.fonts[f]; cached != nil {
		return cached
	}
	family := assets.Regular
	if f.Bold {
		family = assets.Bold
	}
	pixels := f.Size * l.scale
	outline, err := opentype.NewFace(family(), &opentype.FaceOptions{Size: pixels, DPI: 72})
	if err != nil {
		panic(err) // the font is compiled in
	}
	l.fonts[f] = &face{outline, max(int(math.Round(pixels/assets.FallbackSize)), 1), map[glyphKey]glyph{}}
	return l.fonts[f]
}

func (f *face) glyph(r rune, phase int) glyph {
	g, cached := f.glyphs[glyphKey{r, phase}]
	if cached {
		return g
	}
	switch _, has := f.outline.GlyphAdvance(r); {
	case isControl(r) || r > 0xffff: // neither font has runes above U+FFFF
		g = rasterize(f.outline, unicode.ReplacementChar, phase, 1)
	case has:
		g = rasterize(f.outline, r, phase, 1)
	default:
		g = rasterize(assets.Fallback(), r, 0, f.zoom)
	}
	f.glyphs[glyphKey{r, phase}] = g
	return g
}

func rasterize(from font.Face, r rune, phase, zoom int) glyph {
	bounds, source, at, advance, _ := from.Glyph(fixed.Point26_6{X: fixed.Int26_6(64 * phase / subpixelPhases)}, r)
	g := glyph{advance: float64(advance) / 64 * float64(zoom)}
	if source == nil || bounds.Empty() {
		return g
	}
	g.mask = image.NewAlpha(image.Rectangle{Min: bounds.Min.Mul(zoom), Max: bounds.Max.Mul(zoom)})
	for i := range g.mask.Pix {
		_, _, _, alpha := source.At(at.X+i%g.mask.Stride/zoom, at.Y+i/g.mask.Stride/zoom).RGBA()
		// Blending in sRGB makes light text on a dark background look thin. This gamma corrects that.
		g.mask.Pix[i] = uint8(math.Pow(float64(alpha)/0xffff, 0.75)*0xff + 0.5)
	}
	return g
}

// isControl reports whether a rune would break or reorder a line, instead of being shown.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
