package render

import (
	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
)

// caption puts a few lines at the top of a view.
func (c *canvas) caption(view display.Rect, text string) {
	const padding = 8
	view = view.Inset(padding)
	lines, width := c.Wrap(text, Body, view.Width()-2*padding, 5), 0.0
	for _, line := range lines {
		width = max(width, c.Width(line, Body))
	}
	card := display.R(view.Min.X, view.Min.Y, width+2*padding, float64(len(lines))*Body.LineHeight()+padding)
	c.Rounded(card, 4, assets.Fade(assets.Raised, 0.94))
	for i, line := range lines {
		c.Text(line, card.Min.Add(display.V(padding, padding/2+(float64(i)+0.5)*Body.LineHeight())), Body, assets.Text)
	}
	c.labels.reserve(card)
}

// subtitle makes room for a demo's caption at the foot of the canvas, and returns the way to draw it.
func (d *drawing) subtitle(r display.Rect) (draw func()) {
	const padding = 6
	font := display.Font{Size: 15}
	lines, width := d.Wrap(d.Caption, font, r.Width()-120, 3), 0.0
	for _, line := range lines {
		width = max(width, d.Width(line, font)+4*padding)
	}
	height := float64(len(lines))*font.LineHeight() + padding
	d.subtitleCard = display.R(r.Centre().X-width/2, r.Max.Y-height-36, width, height)
	return func() {
		d.Clip(r)
		if len(lines) > 0 {
			d.Rounded(d.subtitleCard, 5, assets.Fade(assets.Raised, 0.94))
		}
		for i, line := range lines {
			d.Centred(line, display.V(r.Centre().X, d.subtitleCard.Min.Y+padding/2+(float64(i)+0.5)*font.LineHeight()), font, assets.Text)
		}
	}
}

func aboutLines(l *display.List, about string, r display.Rect) []string {
	return l.Wrap(about, Body, r.Width()-2*margin, 4)
}

func (d *drawing) about(r display.Rect) {
	d.Fill(r, assets.Background)
	d.Fill(r, assets.Fade(assets.Player, 0.09))
	lines := aboutLines(d.List, d.About, r)
	y := r.Centre().Y - float64(len(lines)-1)*Body.LineHeight()/2
	for i, line := range lines {
		d.Text(line, display.V(r.Min.X+margin, y+float64(i)*Body.LineHeight()), Body, assets.Text)
	}
	if len(d.Wrap(d.About, Body, r.Width()-2*margin, len(lines)+1)) > len(lines) {
		d.explain(r, d.About)
	}
}
