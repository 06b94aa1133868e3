// Package svg paints a display list as an SVG file. Text stays text, so it can be searched and edited.
package svg

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"aoiviz/internal/display"
	"aoiviz/render/internal/vector"
)

// Write writes the list as a complete SVG file, which refers to no other file.
func Write(w io.Writer, l *display.List) error {
	p := painter{ids: map[string]int{}}
	size := l.Pixels().Size()
	p.line(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="%s" xml:space="preserve">`,
		size.X, size.Y, vector.FontFamily)
	p.line("<g>")
	for shape := range vector.Shapes(l) {
		if err := p.paint(shape); err != nil {
			return err
		}
	}
	p.line("</g></svg>")
	_, err := p.out.WriteTo(w)
	return err
}

type painter struct {
	out bytes.Buffer
	ids map[string]int // of the definitions so far, by their content
}

func (p *painter) line(format string, args ...any) { fmt.Fprintf(&p.out, format+"\n", args...) }

// define writes a definition unless an equal one has been written, and returns its id.
func (p *painter) define(element, rest string) int {
	id, defined := p.ids[rest]
	if !defined {
		id = len(p.ids)
		p.ids[rest] = id
		p.line(`<defs><%s id="d%d"%s</defs>`, element, id, rest)
	}
	return id
}

func (p *painter) paint(s vector.Shape) error {
	at := fmt.Sprintf(`x="%s" y="%s"`, number(s.At.X), number(s.At.Y))
	box := fmt.Sprintf(`%s width="%s" height="%s"`, at, number(s.Size.X), number(s.Size.Y))
	switch s.Kind {
	case vector.Clip:
		p.line(`</g><g clip-path="url(#d%d)">`, p.define("clipPath", "><rect "+box+"/></clipPath>"))
	case vector.Polygon:
		if s.IsMark {
			p.line(`<use xlink:href="#d%d" %s %s/>`, p.define("polygon", " "+points(display.Vec{}, s.Outline)+"/>"), at, fill(s.Color))
		} else {
			p.line(`<polygon %s %s/>`, points(s.At, s.Outline), fill(s.Color))
		}
	case vector.Text:
		fmt.Fprintf(&p.out, `<text %s font-size="%s" textLength="%s" lengthAdjust="spacingAndGlyphs" %s`, at, number(s.Size.Y), number(s.Size.X), fill(s.Color))
		if s.Bold {
			p.out.WriteString(` font-weight="bold"`)
		}
		p.out.WriteString(">")
		if err := xml.EscapeText(&p.out, []byte(s.Text)); err != nil {
			return err
		}
		p.line("</text>")
	case vector.Image:
		var file bytes.Buffer
		if err := png.Encode(&file, s.Image); err != nil {
			return err
		}
		p.line(`<image %s opacity="%s" preserveAspectRatio="none" xlink:href="data:image/png;base64,%s"/>`, box, opacity(s.Color), base64.StdEncoding.EncodeToString(file.Bytes()))
	}
	return nil
}

func points(at display.Vec, outline []display.Vec) string {
	pairs := make([]string, len(outline))
	for i, v := range outline {
		pairs[i] = number(at.X+v.X) + "," + number(at.Y+v.Y)
	}
	return `points="` + strings.Join(pairs, " ") + `"`
}

func fill(c color.NRGBA) string {
	text := fmt.Sprintf(`fill="#%02x%02x%02x"`, c.R, c.G, c.B)
	if c.A < 0xff {
		text += ` fill-opacity="` + opacity(c) + `"`
	}
	return text
}

func opacity(c color.NRGBA) string { return strconv.FormatFloat(float64(c.A)/0xff, 'g', 3, 64) }

// number writes a length to a hundredth of a pixel.
func number(pixels float64) string {
	return strconv.FormatFloat(math.Round(pixels*100)/100, 'f', -1, 64)
}
