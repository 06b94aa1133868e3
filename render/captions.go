package render

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
)

// caption puts a few lines at the top of a view.
func (c *canvas) caption(view display.Rect, text string) {
	const padding = 8
	view = view.Inset(padding)
	lines := c.Wrap(text, Body, view.Width()-2*padding, 5)
	size := c.Size(lines, Body)
	card := display.R(view.Min.X, view.Min.Y, size.X+2*padding, size.Y+padding)
	c.Rounded(card, 4, assets.Fade(assets.Raised, 0.94))
	c.Lines(lines, card.Min.Add(display.V(padding, padding/2)), Body, assets.Text)
	c.labels.reserve(card)
}

// subtitle is a demo's caption, at the foot of the canvas.
type subtitle struct {
	lines []string
	card  display.Rect
}

var subtitleFont = display.Font{Size: 15}

const subtitlePadding = 3

// layOutSubtitle comes before the labels, which keep off it.
func (d *drawing) layOutSubtitle(canvas display.Rect) subtitle {
	lines := d.Wrap(d.Caption, subtitleFont, canvas.Width()-120, 3)
	if lines == nil {
		return subtitle{}
	}
	size := d.Size(lines, subtitleFont).Add(display.V(2*margin, 2*subtitlePadding))
	return subtitle{lines, display.R(canvas.Centre().X-size.X/2, canvas.Max.Y-size.Y-36, size.X, size.Y)}
}

func (s subtitle) draw(l *display.List) {
	if s.lines == nil {
		return
	}
	l.Rounded(s.card, 5, assets.Fade(assets.Raised, 0.94))
	rest := s.card.Inset(subtitlePadding)
	for _, line := range s.lines {
		l.Centred(line, rest.CutTop(subtitleFont.LineHeight()).Centre(), subtitleFont, assets.Text)
	}
}

func aboutLines(l *display.List, about string, r display.Rect) []string {
	return l.Wrap(about, Body, r.Width()-2*margin, 4)
}

func (d *drawing) about(r display.Rect) {
	d.Fill(r, assets.Background)
	d.Fill(r, assets.Fade(assets.Player, 0.09))
	lines := aboutLines(d.List, d.About, r)
	d.Lines(lines, display.V(r.Min.X+margin, r.Centre().Y-d.Size(lines, Body).Y/2), Body, assets.Text)
	if len(d.Wrap(d.About, Body, r.Width()-2*margin, len(lines)+1)) > len(lines) {
		d.explain(r, d.About)
	}
}
