package render

import (
	"image/color"
	"math"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/view/plot"
	"aoiviz/render/internal/widget"
)

// drawPairPlot fills the list with a plot of a pair's distance against time.
func drawPairPlot(l *display.List, h *pairhistory.History, doc *document.Document) {
	l.Fill(l.Bounds, assets.Panel)
	r := l.Bounds.Inset(widget.Margin)
	x := plot.Axis{Title: "tick", Min: float64(h.From), Max: float64(h.To)}
	if doc.Clock != nil {
		x.Title, x.Format = "time", func(tick float64) string { return doc.TimeOf(world.Tick(math.Round(tick))) }
	}
	y := plot.Axis{Title: "distance (m)"}
	for _, s := range h.Samples {
		y.Max = max(y.Max, 1.1*max(s.DistanceCm, s.EnterCm, s.LeaveCm)/100)
	}
	p := plot.Draw(l, r, x, y)
	at := func(tick world.Tick, cm float64) display.Vec { return p.At(float64(tick), cm/100) }
	for _, f := range h.Wrong {
		stretch := display.Rect{Min: p.At(float64(f.From)-0.5, p.Y.Max), Max: p.At(float64(f.To)+0.5, 0)}
		stretch.Max.X = max(stretch.Max.X, stretch.Min.X+2)
		l.Fill(stretch.Intersect(p.Area), wrongShade)
	}

	legend := display.V(r.Max.X, r.Min.Y+widget.Margin)
	addKey := func(name string, colour color.NRGBA, shape display.Shape) {
		legend.X = l.TextRight(name, legend, display.Small, assets.Muted) - 10
		l.Mark(display.Mark{Shape: shape, Radius: 5}, legend, colour)
		legend.X -= 20
	}
	addKey("wrong", assets.Fade(assets.Finding, 0.5), display.Square)
	for _, series := range pairSeries {
		addKey(series.name, series.pen.Color, display.Bar)
		for i := 1; i < len(h.Samples); i++ {
			if a, b := h.Samples[i-1], h.Samples[i]; a.Present && b.Present && series.cm(a) != audit.NoLimit && series.cm(b) != audit.NoLimit {
				l.Line(at(a.Tick, series.cm(a)), at(b.Tick, series.cm(b)), series.pen)
			}
		}
	}
	for kind, style := range markStyles {
		addKey(style.name, style.colour, style.shape)
		for _, m := range h.Marks {
			if m.Kind == document.EventKind(kind) {
				l.Mark(display.Mark{Shape: style.shape, Radius: 6}, at(m.Tick, m.DistanceCm), style.colour)
			}
		}
	}
}

var wrongShade = assets.Fade(assets.Finding, 0.22)

var pairSeries = []struct {
	name string
	pen  display.Pen
	cm   func(pairhistory.Sample) float64
}{
	{"leave limit", display.Pen{Color: assets.Band, Width: 3}, func(s pairhistory.Sample) float64 { return s.LeaveCm }},
	{"enter limit", display.Pen{Color: assets.Player, Width: 1.2}, func(s pairhistory.Sample) float64 { return s.EnterCm }},
	{"distance", display.Pen{Color: assets.Text, Width: 1.8}, func(s pairhistory.Sample) float64 { return s.DistanceCm }},
}

var markStyles = [...]struct {
	name   string
	colour color.NRGBA
	shape  display.Shape
}{
	document.Leave: {"Leave", assets.Extent, display.Down},
	document.Enter: {"Enter", assets.Seen, display.Up},
}
