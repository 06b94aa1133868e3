package server

import (
	"fmt"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/view/plot"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
)

// drawBoundary draws where the server fired its events, relative to the observer, over the rule's outline.
func (s *logState) drawBoundary(f *dock.Frame, r display.Rect) {
	if !s.hasAudit(f, r) {
		return
	}
	cloud := s.cloud.value
	switch {
	case s.cloud.err != nil:
		drawMessage(f, r, s.cloud.err.Error())
		return
	case cloud == nil:
		drawMessage(f, r, "Collecting the events…")
		return
	case cloud.Events == 0:
		drawMessage(f, r, "No event was caused by a move between two known positions.")
		return
	}
	side := min(r.Width(), r.Height()-4*lineHeight)
	s.drawCloud(f, display.Around(r.CutTop(side).Centre(), side/2), cloud)
	plot.DrawKey(f.List(), r.CutTop(widget.ListRowHeight), []plot.Symbol{
		plot.EventSymbols[document.Enter], plot.EventSymbols[document.Leave], {Shape: display.Bar, Ink: assets.Player, Name: "rule"}, {Shape: display.Diamond, Ink: assets.Finding, Name: "outlier"},
	})
	text := "Each mark is where a subject was, from the observer (+), when the server fired an event."
	if s.log.Settings.Log.EffectiveRule() == settings.ByCells {
		text = "Each mark is where a subject was, from the middle of the observer's cell (+), when the server fired an event."
	}
	text += textfmt.Either(len(cloud.Outliers) > 0, " An outlier begins or ends a finding; click it to go there. Far outliers are drawn on the edge.", "")
	if shown := len(cloud.Points) + len(cloud.Outliers); shown < cloud.Events {
		text += fmt.Sprintf(" This is a sample of %d of the %d events.", shown, cloud.Events)
	}
	drawMessage(f, r, text)
}

// reachCm returns how far from its centre a scatter must extend to show the rule and nearly all ordinary events.
func reachCm(cloud *pairhistory.Cloud) float64 {
	b := &cloud.Boundary
	along := func(v geom.Vec) float64 { return max(math.Abs(v.X), math.Abs(v.Y)) }
	reach := max(float64(b.Leave.RadiusCm), 100)
	for _, corner := range b.Leave.Corners {
		reach = max(reach, along(corner.Vec().Sub(b.Centre.Vec())))
	}
	var distances []float64
	for _, p := range cloud.Points {
		distances = append(distances, along(p.OffsetCm))
	}
	if slices.Sort(distances); len(distances) > 0 {
		reach = max(reach, distances[len(distances)*9/10])
	}
	return 1.3 * reach
}

func (s *logState) drawCloud(f *dock.Frame, area display.Rect, cloud *pairhistory.Cloud) {
	l, b, centre, inner := f.List(), &cloud.Boundary, area.Centre(), area.Inset(6)
	scale := area.Width() / 2 / reachCm(cloud)
	project := func(cm geom.Vec) display.Vec { return centre.Add(display.V(cm.X, -cm.Y).Mul(scale)) }
	l.Fill(area, assets.Background)
	for _, p := range cloud.Points {
		if at, symbol := project(p.OffsetCm), plot.EventSymbols[p.Kind]; inner.Contains(at) {
			l.Mark(display.Mark{Shape: symbol.Shape, Radius: 2}, at, assets.Fade(symbol.Ink, 0.7))
		}
	}
	outline := func(o audit.Outline, pen display.Pen) {
		var corners []display.Vec
		for _, corner := range o.Corners {
			corners = append(corners, project(corner.Vec().Sub(b.Centre.Vec())))
		}
		if o.RadiusCm > 0 {
			l.Circle(centre, float64(o.RadiusCm)*scale, pen)
		} else if corners != nil {
			l.Outline(corners, pen)
		}
	}
	outline(b.Leave, plot.LeavePen)
	outline(b.Enter, plot.EnterPen)
	l.TextCentred("+", centre, display.Heading, assets.Player)
	barCm := view.FloorNice(area.Width() / 4 / scale)
	l.Fill(display.R(inner.Min.X, inner.Max.Y-2, barCm*scale, 2), assets.Text)
	l.Text(plot.FormatMetres(barCm/100), display.V(inner.Min.X+barCm*scale+widget.Gap, inner.Max.Y-3), display.Small, assets.Text)

	nearest := 8.0 // the pointer must be within this many points
	for _, p := range cloud.Outliers {
		offset := project(p.OffsetCm).Sub(centre)
		at := centre.Add(offset.Mul(min(inner.Width()/2/max(math.Abs(offset.X), math.Abs(offset.Y), 1), 1)))
		l.Mark(display.Mark{Shape: display.Diamond, Radius: 4}, at, assets.Finding)
		if distance := f.Scene.Pointer.Sub(at).Len(); distance < nearest {
			nearest = distance
			f.Hotspot(display.Around(at, 8), widget.Action{
				Help: fmt.Sprintf("%s %v at %s, %s away", plot.EventSymbols[p.Kind].Name, pair{p.Observer, p.Subject}, s.log.When(p.Tick), textfmt.Distance(p.OffsetCm.Len())),
				Do:   func() { s.readPair(view.JumpTo{Tick: p.Tick, Observer: p.Observer, Subject: p.Subject}) },
			})
		}
	}
}
