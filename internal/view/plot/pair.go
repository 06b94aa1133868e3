package plot

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
)

// Symbol is a mark in a plot, and its name in the plot's key.
type Symbol struct {
	Shape display.Shape
	Ink   color.NRGBA
	Name  string
}

// The styles of the plots of a pair.
var (
	EventSymbols = [...]Symbol{document.Leave: {display.Down, assets.Muted, "Leave"}, document.Enter: {display.Up, assets.Seen, "Enter"}}
	PairKey      = []Symbol{
		{display.Bar, assets.Text, "distance"}, {display.Bar, assets.Player, "rule's limit"},
		EventSymbols[document.Enter], EventSymbols[document.Leave], {display.Square, assets.Finding, "wrong"},
	}
	EnterPen = display.Pen{Color: assets.Player, Width: 1.2}
	LeavePen = display.Pen{Color: assets.Band, Width: 1.2, Dash: 4, Gap: 3}
)

// DrawKey names as many symbols as fit in a row, and returns the rest. A Bar stands for a line.
func DrawKey(l *display.List, row display.Rect, symbols []Symbol) []Symbol {
	for i, s := range symbols {
		width := l.TextWidth(s.Name, display.Small) + 4
		if width+16 > row.Width() {
			return symbols[i:]
		}
		if at := row.CutLeft(16).Centre(); s.Shape == display.Bar {
			l.Fill(display.R(at.X-6, at.Y-1, 11, 2), s.Ink)
		} else {
			l.Mark(display.Mark{Shape: s.Shape, Radius: 4}, at, s.Ink)
		}
		l.TextRow(s.Name, row.CutLeft(width+2), display.Small, assets.Muted)
	}
	return nil
}

// FormatMetres writes a length to the nearest centimetre.
func FormatMetres(m float64) string { return fmt.Sprintf("%g m", math.Round(m*100)/100) }

// DrawPair draws a pair's distance against time, and timeOf labels the time axis.
func DrawPair(l *display.List, r display.Rect, h *pairhistory.History, timeOf func(world.Tick) string) Plot {
	topCm := 100.0
	for _, sample := range h.Samples {
		topCm = max(topCm, sample.DistanceCm, sample.LeaveCm)
	}
	p := Draw(l, r,
		Axis{Min: float64(h.From), Max: float64(h.To), Format: func(tick float64) string { return strings.TrimSuffix(timeOf(world.Tick(tick)), ".000") }},
		Axis{Max: 1.1 * topCm / 100, Format: FormatMetres})
	x := func(tick world.Tick) float64 { return p.At(float64(tick), 0).X }
	for i := range h.Wrong {
		wrong := &h.Wrong[i]
		from := max(x(wrong.From), p.Area.Min.X)
		stretch := display.R(from, p.Area.Min.Y, max(min(x(wrong.To+1), p.Area.Max.X)-from, 2), p.Area.Height())
		l.Fill(stretch, assets.Fade(assets.Finding, 0.25))
		if name := wrong.Kind.String(); l.TextWidth(name, display.Small) < stretch.Width() {
			l.TextCentred(name, display.V(stretch.Centre().X, stretch.Max.Y-10), display.Small, assets.Finding)
		}
	}
	drawCurve(l, p, h.Samples, LeavePen, func(s pairhistory.Sample) float64 {
		if s.LeaveCm == s.EnterCm {
			return audit.NoLimit
		}
		return s.LeaveCm
	})
	drawCurve(l, p, h.Samples, EnterPen, func(s pairhistory.Sample) float64 { return s.EnterCm })
	drawCurve(l, p, h.Samples, display.Pen{Color: assets.Text, Width: 1.5}, func(s pairhistory.Sample) float64 { return s.DistanceCm })
	for _, m := range h.Marks {
		at := p.At(float64(m.Tick), m.DistanceCm/100)
		l.Mark(display.Mark{Shape: EventSymbols[m.Kind].Shape, Radius: 7}, at, assets.Background)
		l.Mark(display.Mark{Shape: EventSymbols[m.Kind].Shape, Radius: 5}, at, EventSymbols[m.Kind].Ink)
	}
	return p
}

// drawCurve joins the samples that have a value. It draws at most one segment for each point of width.
func drawCurve(l *display.List, p Plot, samples []pairhistory.Sample, pen display.Pen, cm func(pairhistory.Sample) float64) {
	step := max(pen.Dash+pen.Gap, 1)
	var last display.Vec
	joined := false
	for _, s := range samples {
		if !s.Present || cm(s) == audit.NoLimit {
			joined = false
			continue
		}
		at := p.Area.Clamp(p.At(float64(s.Tick), cm(s)/100))
		if joined && at.Sub(last).Len() < step {
			continue
		}
		if joined {
			l.Line(last, at, pen)
		}
		last, joined = at, true
	}
}
