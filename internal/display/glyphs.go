package display

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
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
	missing *missingRunes
}

type glyphKey struct {
	r     rune
	phase int
}

type glyph struct {
	mask    *image.Alpha // its bounds are relative to the glyph's origin on the baseline; nil for a space
	advance float64
}

func (g glyph) isBlank() bool { return g.mask == nil || slices.Max(g.mask.Pix) == 0 }

// missingRunes remembers the runes that neither font has.
type missingRunes struct {
	seen       map[rune]bool
	unreported []rune
}

func (m *missingRunes) add(r rune) {
	if m.seen == nil {
		m.seen = map[rune]bool{}
	}
	if !m.seen[r] {
		m.seen[r], m.unreported = true, append(m.unreported, r)
	}
}

// TakeGlyphWarning returns a warning about the characters that the fonts lack, or "". It
// reports each character only once in the life of the List.
func (l *List) TakeGlyphWarning() string {
	const listed = 5
	runes := l.missing.unreported
	if len(runes) == 0 {
		return ""
	}
	l.missing.unreported = nil
	codes := strings.Trim(fmt.Sprintf("%U", runes[:min(len(runes), listed)]), "[]")
	if len(runes) > listed {
		codes += fmt.Sprintf(" and %d more", len(runes)-listed)
	}
	return "the fonts have no glyph for " + codes + ", so \ufffd is drawn; avoid emoji and rare symbols in captions and names"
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
	l.fonts[f] = &face{outline, max(int(math.Round(pixels/assets.FallbackSize)), 1), map[glyphKey]glyph{}, &l.missing}
	return l.fonts[f]
}

func (f *face) glyph(r rune, phase int) glyph {
	g, cached := f.glyphs[glyphKey{r, phase}]
	if cached {
		return g
	}
	switch _, has := f.outline.GlyphAdvance(r); {
	case isControl(r):
		g = rasterize(f.outline, unicode.ReplacementChar, phase, 1)
	case has:
		g = rasterize(f.outline, r, phase, 1)
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector): // these are invisible, and take no room
	default:
		if r <= 0xffff { // the fallback font has no runes above that
			g = rasterize(assets.Fallback(), r, 0, f.zoom)
		}
		if g.isBlank() && !unicode.IsSpace(r) {
			f.missing.add(r)
			g = rasterize(f.outline, unicode.ReplacementChar, phase, 1)
		}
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
