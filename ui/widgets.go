package ui

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// The widgets here are for the bar and the sheets. Unlike debugui's they can show
// which of several is on, and can lie over the canvas.

const (
	rowHeight = 26
	gap       = 4
)

// offer makes r a button, and reports whether the pointer is on it.
func (a *app) offer(r display.Rect, do *action) bool {
	over := r.Contains(a.pointer.at) && a.pointer.gesture == nil
	if over {
		a.button, a.hit = do, view.Hit{Tip: do.tip(), Scroll: a.hit.Scroll}
	}
	return over
}

// flat offers a button that has no ground until the pointer is on it.
func (a *app) flat(r display.Rect, do *action) display.Rect {
	if a.offer(r, do) {
		a.list.FillRounded(r, 4, assets.Lit)
	}
	return r
}

// chip offers a button that fills r.
func (a *app) chip(r display.Rect, text string, on bool, do *action) {
	ground, ink := assets.Raised, assets.Text
	if over := a.offer(r, do); on {
		ground, ink = assets.Player, assets.Background
	} else if over {
		ground = assets.Lit
	}
	a.list.FillRounded(r, 4, ground)
	a.list.TextCentred(a.list.Truncate(text, display.Body, r.Width()-6), r.Centre(), display.Body, ink)
}

// chipAtLeft cuts room for a chip off the left of a row.
func (a *app) chipAtLeft(row *display.Rect, text string, on bool, do *action) {
	a.chip(row.CutLeft(a.list.TextWidth(text, display.Body)+16), text, on, do)
	row.CutLeft(gap)
}

// chipAtRight cuts it off the right.
func (a *app) chipAtRight(row *display.Rect, text string, on bool, do *action) {
	a.chip(row.CutRight(a.list.TextWidth(text, display.Body)+24), text, on, do)
	row.CutRight(gap)
}

// write puts one line of ordinary text in a row.
func (a *app) write(row display.Rect, text string, ink color.NRGBA) {
	a.list.TextRow(text, row, display.Body, ink)
}

// paragraph writes text in so many lines, which it cuts off the top of r.
func (a *app) paragraph(r *display.Rect, text string, lines int, ink color.NRGBA) {
	area := r.CutTop(float64(lines)*display.Body.LineHeight() + gap)
	a.list.TextLines(a.list.Wrap(text, display.Body, area.Width(), lines), area.Min, display.Body, ink)
}
