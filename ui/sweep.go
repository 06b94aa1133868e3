package ui

import (
	"fmt"
	"image/color"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/internal/analysis/churn"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

func (a *app) sweep() {
	a.study("Sweeping the leave radius", func(h *history.History, p churn.Progress) (func(*app), error) {
		trials, err := churn.Sweep(h, p)
		return func(a *app) { a.overlay.show(&sweepSheet{trials}) }, err
	})
}

// sweepSheet plots churn against bytes, with a point for each leave radius.
type sweepSheet struct{ trials []churn.Trial }

func (s *sweepSheet) draw(a *app) {
	const lineHeight = 24
	l := &a.list
	r := a.sheetCard("Choosing the band", display.V(780, 430))
	a.paragraph(&r, "The whole run under each leave radius. A wider band means fewer Enters and Leaves, and more updates for what lingers in it. Click one to use it.", 2, assets.Muted)
	table := r.CutRight(230)
	row := func(r display.Rect, ink color.NRGBA, cells ...string) {
		for i, text := range cells {
			l.TextRight(text, display.V(r.Min.X+float64(i+1)*r.Width()/3-8, r.Centre().Y), display.Body, ink)
		}
	}
	row(table.CutTop(lineHeight), assets.Muted, "leave", "churn", "bytes")

	plot := display.Rect{Min: r.Min.Add(display.V(56, 36)), Max: r.Max.Sub(display.V(40, 26))}
	least := slices.MinFunc(s.trials, func(x, y churn.Trial) int { return x.Bytes - y.Bytes }).Bytes
	most := slices.MaxFunc(s.trials, func(x, y churn.Trial) int { return x.Bytes - y.Bytes }).Bytes
	peak := slices.MaxFunc(s.trials, func(x, y churn.Trial) int { return x.Churn - y.Churn }).Churn
	l.Fill(plot.Inset(-8), assets.Background)
	l.TextRight(fmt.Sprint(peak), plot.Min.Sub(display.V(14, 0)), display.Small, assets.Muted)
	l.TextRight("churn", display.V(plot.Min.X-14, plot.Centre().Y), display.Small, assets.Text)
	l.TextRight("0", display.V(plot.Min.X-14, plot.Max.Y), display.Small, assets.Muted)
	l.Text(fmt.Sprint(least), display.V(plot.Min.X-8, plot.Max.Y+20), display.Small, assets.Muted)
	l.TextCentred("bytes sent", display.V(plot.Centre().X, plot.Max.Y+20), display.Small, assets.Text)
	l.TextRight(fmt.Sprint(most), plot.Max.Add(display.V(8, 20)), display.Small, assets.Muted)

	var last, labelled display.Vec
	for i, t := range s.trials {
		at := display.V(plot.Min.X+plot.Width()*float64(t.Bytes-least)/float64(max(most-least, 1)), plot.Max.Y-plot.Height()*float64(t.Churn)/float64(max(peak, 1)))
		ink := assets.Text
		use := &action{do: func(a *app) { a.try(a.set(settings.Leave, geom.FormatMetres(t.LeaveCm))) }}
		if t.LeaveCm == a.settings.Engine.Interest.LeaveCm {
			ink = assets.Band
		}
		row(a.flat(table.CutTop(lineHeight), use), ink, textfmt.Metres(t.LeaveCm), fmt.Sprint(t.Churn), fmt.Sprint(t.Bytes))
		if i > 0 {
			l.Line(last, at, display.Pen{Color: assets.Faint, Width: 1.2})
		}
		l.Mark(display.Mark{Shape: display.Round, Radius: 4.5}, a.flat(display.Around(at, 8), use).Centre(), ink)
		last = at
		if at.Sub(labelled).Len() > 44 {
			labelled = at
			l.TextCentred(textfmt.Metres(t.LeaveCm), at.Sub(display.V(0, 16)), display.Small, ink)
		}
	}
}
