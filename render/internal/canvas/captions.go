package canvas

import (
	"cmp"
	"strings"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/render/internal/widget"
)

const headingHeight = 30

// drawHeading names the viewport's strategy, if there are two viewports.
func drawHeading(c *canvas) {
	if !c.split {
		return
	}
	r := display.R(c.viewport.Min.X, c.viewport.Min.Y, c.viewport.Width(), headingHeight)
	c.Fill(r, assets.Fade(assets.Panel, 0.9))
	x := c.Text(c.snap.Config.Ranges.Strategy.Title(), display.V(r.Min.X+widget.Margin, r.Centre().Y), display.Heading, assets.Text)
	summary, colour := c.run.FindingSummary()
	c.Text(summary, display.V(x+widget.Margin, r.Centre().Y), display.Body, colour)
	c.labels.reserve(r)
}

// drawCaption draws a few lines of text at the top of the viewport.
func drawCaption(c *canvas) {
	text := cmp.Or(c.caption, c.overlayCaption(), c.culledNote())
	if note := c.simulationNote(); note != "" {
		text = strings.TrimSpace(note + "\n" + text)
	}
	if text == "" {
		return
	}
	viewport := c.viewport
	if c.split {
		viewport.CutTop(headingHeight)
	}
	const padding = 8
	viewport = viewport.Inset(padding)
	lines := c.Wrap(text, display.Body, viewport.Width()-2*padding, 5)
	size := c.TextSize(lines, display.Body)
	card := display.R(viewport.Min.X, viewport.Min.Y, size.X+2*padding, size.Y+padding)
	c.FillRounded(card, 4, assets.Fade(assets.Raised, 0.94))
	c.TextLines(lines, card.Min.Add(display.V(padding, padding/2)), display.Body, assets.Text)
	c.labels.reserve(card)
}

// subtitle is the text of a scenario's caption cue, at the bottom of the canvas.
type subtitle struct {
	lines []string
	card  display.Rect
}

var subtitleFont = display.Font{Size: 15}

const subtitlePadding = 3

// layOutSubtitle runs before the layers are drawn, so that labels can avoid the subtitle.
func layOutSubtitle(dc *widget.Context, canvas display.Rect) subtitle {
	lines := dc.Wrap(dc.Caption, subtitleFont, canvas.Width()-120, 3)
	if lines == nil {
		return subtitle{}
	}
	size := dc.TextSize(lines, subtitleFont).Add(display.V(2*widget.Margin, 2*subtitlePadding))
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
