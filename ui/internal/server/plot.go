package server

import (
	"fmt"
	"image/color"
	"math"
	"sort"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// symbol is a mark in a plot, and its name in the plot's key.
type symbol struct {
	shape display.Shape
	ink   color.NRGBA
	name  string
}

var (
	eventSymbols = [...]symbol{document.Leave: {display.Down, assets.Muted, "Leave"}, document.Enter: {display.Up, assets.Seen, "Enter"}}
	plotKey      = []symbol{
		{display.Bar, assets.Text, "distance"}, {display.Bar, assets.Player, "rule's limit"},
		eventSymbols[document.Enter], eventSymbols[document.Leave], {display.Square, assets.Finding, "wrong"},
	}
	enterPen = display.Pen{Color: assets.Player, Width: 1.2}
	leavePen = display.Pen{Color: assets.Band, Width: 1.2, Dash: 4, Gap: 3}
)

// drawKey names as many symbols as fit in a row. A Bar stands for a line.
func drawKey(f *dock.Frame, row display.Rect, symbols []symbol) {
	l := f.List()
	for _, s := range symbols {
		width := l.TextWidth(s.name, display.Small) + 4
		if width+16 > row.Width() {
			return
		}
		if at := row.CutLeft(16).Centre(); s.shape == display.Bar {
			l.Fill(display.R(at.X-6, at.Y-1, 11, 2), s.ink)
		} else {
			l.Mark(display.Mark{Shape: s.shape, Radius: 4}, at, s.ink)
		}
		l.TextRow(s.name, row.CutLeft(width+2), display.Small, assets.Muted)
	}
}

func formatMetres(m float64) string { return fmt.Sprintf("%g m", math.Round(m*100)/100) }

// drawPlot draws a pair's distance against time. A drag on the plot moves the playhead.
func (s *logState) drawPlot(f *dock.Frame, r display.Rect, h *pairhistory.History) {
	l, snap, topCm := f.List(), f.Scene.Snapshot, 100.0
	for _, sample := range h.Samples {
		topCm = max(topCm, sample.DistanceCm, sample.LeaveCm)
	}
	p := f.Plot(r,
		widget.Axis{Min: float64(h.From), Max: float64(h.To), Format: func(tick float64) string { return snap.TimeOf(world.Tick(tick)) }},
		widget.Axis{Max: 1.1 * topCm / 100, Format: formatMetres})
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
	drawCurve(l, p, h.Samples, leavePen, func(s pairhistory.Sample) float64 {
		if s.LeaveCm == s.EnterCm {
			return audit.NoLimit
		}
		return s.LeaveCm
	})
	drawCurve(l, p, h.Samples, enterPen, func(s pairhistory.Sample) float64 { return s.EnterCm })
	drawCurve(l, p, h.Samples, display.Pen{Color: assets.Text, Width: 1.5}, func(s pairhistory.Sample) float64 { return s.DistanceCm })
	for _, m := range h.Marks {
		at := p.At(float64(m.Tick), m.DistanceCm/100)
		l.Mark(display.Mark{Shape: eventSymbols[m.Kind].shape, Radius: 7}, at, assets.Background)
		l.Mark(display.Mark{Shape: eventSymbols[m.Kind].shape, Radius: 5}, at, eventSymbols[m.Kind].ink)
	}
	if h.From <= snap.Tick && snap.Tick <= h.To {
		l.Fill(display.R(x(snap.Tick)-0.5, p.Area.Min.Y, 1, p.Area.Height()), assets.Text)
	}

	tickAt := func(at display.Vec) world.Tick {
		tick, _ := p.Values(p.Area.Clamp(at))
		return world.Tick(math.Round(tick))
	}
	f.Hotspot(p.Area, widget.Action{Help: s.describeSample(h, tickAt(f.Scene.Pointer)), Drag: func(in input.State) {
		s.w.Playback().PauseAt(s.log.StepAt(tickAt(in.Pointer)))
	}})
}

// drawCurve joins the samples that have a value. It draws at most one segment for each point of width.
func drawCurve(l *display.List, p widget.Plot, samples []pairhistory.Sample, pen display.Pen, cm func(pairhistory.Sample) float64) {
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

// describeSample gives the numbers of the last sample at or before a tick.
func (s *logState) describeSample(h *pairhistory.History, tick world.Tick) string {
	i := sort.Search(len(h.Samples), func(i int) bool { return h.Samples[i].Tick > tick }) - 1
	if i < 0 {
		return ""
	}
	sample := h.Samples[i]
	if !sample.Present {
		return s.log.When(sample.Tick) + ": one of the two is not in the world."
	}
	text := s.log.When(sample.Tick) + ": " + textfmt.Distance(sample.DistanceCm) + " apart."
	if sample.EnterCm != audit.NoLimit {
		text += " In this direction, the pair must be in within " + formatMetres(sample.EnterCm/100) + "."
	}
	if sample.LeaveCm != audit.NoLimit {
		text += " It must be out past " + formatMetres(sample.LeaveCm/100) + "."
	}
	return text
}
