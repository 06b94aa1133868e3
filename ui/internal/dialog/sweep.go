package dialog

import (
	"fmt"
	"image/color"
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/analysis/churn"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/widget"
)

// Sweep is a Dialog that plots churn against bytes, with a point for each leave radius.
type Sweep struct {
	Trials  []churn.Trial
	LeaveCm func() int32        // returns the radius that is in use
	Use     func(leaveCm int32) // is called when the user clicks a radius
}

func (d Sweep) draw(h *Host, c *widget.Context) {
	const (
		lineHeight  = 24
		explanation = "Each row is the whole run with one leave radius. A wider hysteresis band causes fewer Enter and Leave events, " +
			"but more updates for the entities in the band. Click a radius to use it."
	)
	l := c.List()
	r := h.drawCard(c, "Choose the leave radius", display.V(780, 430))
	c.Paragraph(&r, explanation, 2, assets.Muted)
	table := r.CutRight(230)
	drawRow := func(r display.Rect, ink color.NRGBA, cells ...string) {
		for i, text := range cells {
			l.TextRight(text, display.V(r.Min.X+float64(i+1)*r.Width()/3-8, r.Centre().Y), display.Body, ink)
		}
	}
	drawRow(table.CutTop(lineHeight), assets.Muted, "leave", "churn", "bytes")

	r.CutRight(16)
	byBytes := func(x, y churn.Trial) int { return x.Bytes - y.Bytes }
	minBytes, maxBytes := slices.MinFunc(d.Trials, byBytes).Bytes, slices.MaxFunc(d.Trials, byBytes).Bytes
	maxChurn := slices.MaxFunc(d.Trials, func(x, y churn.Trial) int { return x.Churn - y.Churn }).Churn
	margin := float64(maxBytes-minBytes) / 12
	plot := c.Plot(r, widget.Axis{Title: "bytes sent", Min: float64(minBytes) - margin, Max: float64(maxBytes) + margin},
		widget.Axis{Title: "churn (Enter and Leave events)", Max: 1.1 * float64(maxChurn)})

	var previous, lastLabelled display.Vec
	for i, t := range d.Trials {
		at := plot.At(float64(t.Bytes), float64(t.Churn))
		ink, use := assets.Text, widget.Action{Do: func() { d.Use(t.LeaveCm) }}
		if t.LeaveCm == d.LeaveCm() {
			ink = assets.Band
		}
		drawRow(c.FlatButton(table.CutTop(lineHeight), use), ink, textfmt.Metres(t.LeaveCm), fmt.Sprint(t.Churn), textfmt.Bytes(t.Bytes))
		if i > 0 {
			l.Line(previous, at, display.Pen{Color: assets.Faint, Width: 1.2})
		}
		l.Mark(display.Mark{Shape: display.Round, Radius: 4.5}, c.FlatButton(display.Around(at, 8), use).Centre(), ink)
		previous = at
		if at.Sub(lastLabelled).Len() > 44 {
			lastLabelled = at
			l.TextCentred(textfmt.Metres(t.LeaveCm), at.Sub(display.V(0, 16)), display.Small, ink)
		}
	}
}
