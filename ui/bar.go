package ui

import (
	"fmt"
	"math"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
)

// In a narrower window, parts of the bar have only their keys.
const (
	roomyWidth = 1020 // for the speed and the panels
	ampleWidth = 1260 // for the GIF, and a log's time
)

// drawBar draws the strip along the top. Unlike debugui's buttons, these can
// show which strategy is on.
func (a *app) drawBar() {
	l, bar := &a.list, a.layout.Bar
	l.Fill(bar, assets.Panel)
	l.Fill(bar.CutBottom(1), assets.Raised)
	bar = bar.Inset(6)

	r := a.flat(bar.CutLeft(min(a.size.X/8+16, 200)), menu)
	end := l.Text(l.Truncate(textfmt.Either(a.dirty(), "• ", "")+a.view.doc.Title, display.Heading, r.Width()-26), display.V(r.Min.X+6, r.Centre().Y), display.Heading, assets.Text)
	l.Mark(display.Mark{Shape: display.Down, Radius: 3.5}, display.V(end+10, r.Centre().Y+1), assets.Muted)

	bar.CutLeft(6)
	a.drawTransport(&bar)
	a.drawSwitches(&bar)

	width := min(max(a.size.X/25, 43), 50)
	row := bar.CutRight(float64(len(strategies))*(width+gap) + 8)
	for i, s := range ranges.Strategies() {
		a.chip(row.CutLeft(width), s.Title(), s == a.settings.Engine.Ranges.Strategy, strategies[i])
		row.CutLeft(gap)
	}
	bar.CutRight(10)
	a.chip(bar.CutRight(width), "Build", a.building, build)
	bar.CutLeft(10)
	a.write(bar, a.status(), assets.Text)
}

func (a *app) drawTransport(bar *display.Rect) {
	l := &a.list
	var at display.Vec
	button := func(do *action) { at = a.flat(bar.CutLeft(27), do).Centre() }
	arrow := func(form display.Shape, dx, radius float64) {
		l.Mark(display.Mark{Shape: form, Radius: radius}, at.Add(display.V(dx, 0)), assets.Text)
	}
	post := func(dx, width float64) { l.Fill(display.R(at.X+dx-width/2, at.Y-5.5, width, 11), assets.Text) }

	button(toStart)
	post(-7, 2)
	arrow(display.Left, -2, 4)
	arrow(display.Left, 5, 4)
	button(stepBack)
	arrow(display.Left, -2, 4)
	post(4, 2)
	button(playPause)
	if a.playing {
		post(-3, 4)
		post(3, 4)
	} else {
		arrow(display.Right, 1, 7)
	}
	button(stepOn)
	post(-4, 2)
	arrow(display.Right, 2, 4)
	button(toEnd)
	arrow(display.Right, -5, 4)
	arrow(display.Right, 2, 4)
	post(7, 2)

	if a.size.X < roomyWidth {
		return
	}
	speed := fmt.Sprint(a.speed, "×")
	if a.speed < 1 {
		speed = fmt.Sprint("1/", 1/a.speed, "×")
	}
	bar.CutLeft(6)
	l.TextCentred("−", a.flat(bar.CutLeft(20), slower).Centre(), display.Body, assets.Muted)
	l.TextCentred(speed, bar.CutLeft(38).Centre(), display.Body, assets.Text)
	l.TextCentred("+", a.flat(bar.CutLeft(20), faster).Centre(), display.Body, assets.Muted)
}

func (a *app) drawSwitches(bar *display.Rect) {
	l := &a.list
	l.TextCentred("? help", a.flat(bar.CutRight(56), help).Centre(), display.Body, assets.Text)
	if a.size.X >= roomyWidth {
		a.drawPanelSwitches(bar)
	}
	if a.size.X >= ampleWidth {
		r := a.flat(bar.CutRight(56), filmIt)
		l.Mark(display.Mark{Shape: display.Round, Radius: 4}, r.CutLeft(22).Centre().Add(display.V(2, 0)), assets.Door)
		a.write(r, textfmt.Either(a.filming == nil, "GIF", "stop"), assets.Text)
	}

	tally, ink := a.view.FindingSummary()
	l.TextCentred(tally, a.flat(bar.CutRight(96), toNextFinding).Centre(), display.Body, ink)
}

func (a *app) drawPanelSwitches(bar *display.Rect) {
	l := &a.list
	for _, p := range []struct {
		name  string
		shown *bool
		side  func(*display.Rect, float64) display.Rect
	}{
		{"inspector", &a.panels.Right, (*display.Rect).CutRight},
		{"timeline", &a.panels.Bottom, (*display.Rect).CutBottom},
		{"view and settings", &a.panels.Left, (*display.Rect).CutLeft},
	} {
		toggle := &action{help: "hide or show the " + p.name, do: func(*app) { *p.shown = !*p.shown }}
		at := a.flat(bar.CutRight(26), toggle).Centre()
		icon := display.R(at.X-8, at.Y-6.5, 16, 13)
		l.Fill(icon, assets.Muted)
		l.Fill(icon.Inset(1), assets.Panel)
		if *p.shown {
			l.Fill(p.side(&icon, 5), assets.Muted)
		}
	}
}

func (a *app) status() string {
	tick := fmt.Sprint("tick ", a.view.Snapshot.Tick)
	if doc := a.view.doc; !doc.Unbounded() && a.size.X >= ampleWidth && !doc.Growing() {
		seconds := float64(a.view.Snapshot.Tick-doc.Tick(0)) / doc.Settings.Engine.Rate
		tick += fmt.Sprintf(" (%.0f:%04.1f in)", math.Floor(seconds/60), math.Mod(seconds, 60))
	}
	if a.view.doc.Growing() {
		tick += textfmt.Either(a.tailing, ", live", fmt.Sprint(" of ", a.view.doc.Tick(a.view.doc.Steps()-1)))
	}
	switch reached := int(a.session.reached.Load()); {
	case a.behind < noticeable:
		return tick
	case a.playing && a.view.changes == a.asked.changes:
		return tick + ", slowed"
	default:
		return fmt.Sprintf("running, %d%%", 100*min(reached, a.step)/max(a.step, 1))
	}
}
