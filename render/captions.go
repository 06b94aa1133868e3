package render

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
)

// caption puts a few lines at the top of a view.
func (c *canvas) caption(viewport display.Rect, text string) {
	const padding = 8
	viewport = viewport.Inset(padding)
	lines := c.Wrap(text, display.Body, viewport.Width()-2*padding, 5)
	size := c.TextSize(lines, display.Body)
	card := display.R(viewport.Min.X, viewport.Min.Y, size.X+2*padding, size.Y+padding)
	c.FillRounded(card, 4, assets.Fade(assets.Raised, 0.94))
	c.TextLines(lines, card.Min.Add(display.V(padding, padding/2)), display.Body, assets.Text)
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
	size := d.TextSize(lines, subtitleFont).Add(display.V(2*margin, 2*subtitlePadding))
	return subtitle{lines, display.R(canvas.Centre().X-size.X/2, canvas.Max.Y-size.Y-36, size.X, size.Y)}
}

func (s subtitle) draw(l *display.List) {
	if s.lines == nil {
		return
	}
	l.FillRounded(s.card, 5, assets.Fade(assets.Raised, 0.94))
	rest := s.card.Inset(subtitlePadding)
	for _, line := range s.lines {
		l.TextCentred(line, rest.CutTop(subtitleFont.LineHeight()).Centre(), subtitleFont, assets.Text)
	}
}

func aboutLines(l *display.List, about string, r display.Rect) []string {
	return l.Wrap(about, display.Body, r.Width()-2*margin, 4)
}

func (d *drawing) about(r display.Rect) {
	d.Fill(r, assets.Background)
	d.Fill(r, assets.Fade(assets.Player, 0.09))
	lines := aboutLines(d.List, d.About, r)
	d.TextLines(lines, display.V(r.Min.X+margin, r.Centre().Y-d.TextSize(lines, display.Body).Y/2), display.Body, assets.Text)
	if len(d.Wrap(d.About, display.Body, r.Width()-2*margin, len(lines)+1)) > len(lines) {
		d.explain(r, d.About)
	}
}
