package display

import (
	"image"
	"image/color"
	"math"
	"strings"
	"unicode/utf8"
)

// Font is a size in points, and a weight.
type Font struct {
	Size float64
	Bold bool
}

// The standard fonts.
var (
	Heading = Font{Size: 14, Bold: true}
	Body    = Font{Size: 13}
	Small   = Font{Size: 12}
)

// LineHeight is the distance from one line of text to the next.
func (f Font) LineHeight() float64 { return math.Round(f.Size * 1.35) }

// TextRun says which text a range of sprites spells, so that a painter of vector art can
// write real text in their place.
type TextRun struct {
	Text       string
	Font       Font
	First, End int         // its sprites are Ops[First:End]
	Origin     image.Point // the left end of the baseline, in pixels
	Width      float64     // in pixels
}

// Text draws one line that starts at at.X and is centred on at.Y. It returns
// the X at which it ends.
func (l *List) Text(text string, at Vec, f Font, c color.NRGBA) float64 {
	face, start := l.face(f), l.pixel(at.Add(Vec{0, f.Size * 0.36}))
	advance, first := 0.0, len(l.Ops)
	for _, r := range text {
		whole, part := math.Modf(advance)
		g := face.glyph(r, int(part*subpixelPhases))
		if g.mask != nil && at.X+advance/l.scale < l.clip.Max.X {
			l.sprite(g.mask, start.Add(image.Pt(int(whole), 0)), c)
		}
		advance += g.advance
	}
	if len(l.Ops) > first {
		l.Texts = append(l.Texts, TextRun{Text: text, Font: f, First: first, End: len(l.Ops), Origin: start, Width: advance})
	}
	return at.X + advance/l.scale
}

// TextCentred draws one line centred on at.
func (l *List) TextCentred(text string, at Vec, f Font, c color.NRGBA) {
	l.Text(text, at.Sub(Vec{l.TextWidth(text, f) / 2, 0}), f, c)
}

// TextRight draws one line that ends at at.X, and returns the X at which it starts.
func (l *List) TextRight(text string, at Vec, f Font, c color.NRGBA) float64 {
	at.X -= l.TextWidth(text, f)
	l.Text(text, at, f, c)
	return at.X
}

// TextWidth measures one line.
func (l *List) TextWidth(text string, f Font) (width float64) {
	face := l.face(f)
	for _, r := range text {
		width += face.glyph(r, 0).advance
	}
	return width / l.scale
}

func (l *List) advance(r rune, f Font) float64 { return l.face(f).glyph(r, 0).advance / l.scale }

// fittingBytes returns how many bytes of text fit in a width. It always includes the first
// rune.
func (l *List) fittingBytes(text string, f Font, width float64) int {
	for i, r := range text {
		width -= l.advance(r, f)
		if width < -1e-6 && i > 0 {
			return i
		}
	}
	return len(text)
}

// Truncate returns text, cut with an ellipsis if it is wider than width.
func (l *List) Truncate(text string, f Font, width float64) string {
	if l.fittingBytes(text, f, width) == len(text) {
		return text
	}
	return text[:l.fittingBytes(text, f, width-l.TextWidth("…", f))] + "…"
}

// Wrap breaks text into at most limit lines, at spaces where possible. Text that does not fit
// ends in an ellipsis.
func (l *List) Wrap(text string, f Font, width float64, limit int) (lines []string) {
	for paragraph := range strings.Lines(text) {
		for rest := strings.TrimSpace(paragraph); rest != ""; {
			end := l.fittingBytes(rest, f, width)
			if space := strings.LastIndexByte(rest[:min(end+1, len(rest))], ' '); end < len(rest) && space > 0 {
				end = space
			}
			if len(lines) == limit {
				lines[limit-1] = l.Truncate(lines[limit-1]+" …", f, width)
				return lines
			}
			lines = append(lines, rest[:end])
			rest = strings.TrimSpace(rest[end:])
		}
	}
	return lines
}

// Tail returns as much of the end of text as fits a width.
func (l *List) Tail(text string, f Font, width float64) string {
	for start := len(text); start > 0; {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		width -= l.advance(r, f)
		if width < 0 {
			return text[start:]
		}
		start -= size
	}
	return text
}

// TextSize measures a block of lines.
func (l *List) TextSize(lines []string, f Font) Vec {
	size := Vec{Y: float64(len(lines)) * f.LineHeight()}
	for _, line := range lines {
		size.X = max(size.X, l.TextWidth(line, f))
	}
	return size
}

// TextLines draws a block of lines, from its top left corner.
func (l *List) TextLines(lines []string, corner Vec, f Font, c color.NRGBA) {
	for i, line := range lines {
		l.Text(line, corner.Add(Vec{Y: (float64(i) + 0.5) * f.LineHeight()}), f, c)
	}
}

// TextRow draws one line at the left of r, truncated to fit.
func (l *List) TextRow(text string, r Rect, f Font, c color.NRGBA) {
	l.Text(l.Truncate(text, f, r.Width()), Vec{r.Min.X, r.Centre().Y}, f, c)
}
