package ui

import (
	"image/color"

	"aoiviz/internal/assets"
	"aoiviz/internal/render"
	"aoiviz/internal/render/display"
)

// The widgets here are for the bar and the sheets. Unlike debugui's they can show
// which of several is on, and can lie over the canvas.

const (
	rowHeight = 26
	gap       = 4
)

// offer makes r a button, and reports whether the pointer is on it.
func (a *app) offer(r display.Rect, do *action) bool {
	over := r.Holds(a.pointer.at) && a.pointer.gesture == nil
	if over {
		a.button, a.hot = do, render.Hot{Tip: do.tip()}
	}
	return over
}

// flat offers a button that has no ground until the pointer is on it.
func (a *app) flat(r display.Rect, do *action) display.Rect {
	if a.offer(r, do) {
		a.list.Rounded(r, 4, assets.Lit)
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
	a.list.Rounded(r, 4, ground)
	a.list.Centred(a.list.Shorten(text, render.Body, r.Width()-6), r.Centre(), render.Body, ink)
}

// next cuts room for a chip off the left of a row, and last off its right.
func (a *app) next(row *display.Rect, text string) display.Rect {
	defer row.CutLeft(gap)
	return row.CutLeft(a.list.Width(text, render.Body) + 16)
}

func (a *app) last(row *display.Rect, text string) display.Rect {
	defer row.CutRight(gap)
	return row.CutRight(a.list.Width(text, render.Body) + 24)
}

// write puts one line in a row, cut to fit.
func (a *app) write(row display.Rect, text string, f display.Font, ink color.NRGBA) {
	a.list.Text(a.list.Shorten(text, f, row.Width()), display.V(row.Min.X, row.Centre().Y), f, ink)
}

// paragraph writes text in so many lines, which it cuts off the top of r.
func (a *app) paragraph(r *display.Rect, text string, lines int, ink color.NRGBA) {
	area := r.CutTop(float64(lines)*render.Body.LineHeight() + gap)
	for _, line := range a.list.Wrap(text, render.Body, area.Width(), lines) {
		a.write(area.CutTop(render.Body.LineHeight()), line, render.Body, ink)
	}
}
