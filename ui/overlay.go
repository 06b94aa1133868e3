package ui

import (
	"image/color"
	"time"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// tipDelay is how many updates the pointer rests before a tooltip shows.
const tipDelay = 12

// sheet is something that covers the window until it is dismissed.
type sheet interface{ draw(*app) }

// dialog is a sheet that Enter accepts. It has the keyboard to itself.
type dialog interface {
	sheet
	accept(*app)
}

// form is a dialog that is typed into.
type form interface {
	dialog
	typed() *field
}

// closingSheet returns an action that first closes the sheet that offers it.
func closingSheet(then *action) *action {
	return &action{do: func(a *app) {
		a.overlay.show(nil)
		then.do(a)
	}}
}

// overlay is all that is drawn over the docked parts.
type overlay struct {
	sheet   sheet
	card    display.Rect // the sheet's; a click anywhere else dismisses it
	message string
	until   time.Time
}

func (o *overlay) modal() bool { return o.sheet != nil }

func (o *overlay) show(s sheet) { o.sheet, o.card = s, display.Rect{} }

// toggleSheet shows a sheet, or closes it if one of its type is on show.
func toggleSheet[S sheet](o *overlay, s S) {
	if _, open := o.sheet.(S); open {
		o.show(nil)
	} else {
		o.show(s)
	}
}

// say shows a message for long enough to read it.
func (o *overlay) say(message string) {
	const least, perByte, most = 3 * time.Second, 50 * time.Millisecond, 20 * time.Second
	o.message = message
	o.until = time.Now().Add(min(least+time.Duration(len(message))*perByte, most))
}

func (a *app) drawOverlay() {
	if a.overlay.message != "" && time.Now().Before(a.overlay.until) {
		a.stir()
		view := a.layout.Canvas
		if a.subtitle() != "" {
			view.CutBottom(48)
		}
		a.note(a.overlay.message, min(view.Width()-60, 520), assets.Band, func(size display.Vec) display.Vec {
			return display.V(view.Centre().X-size.X/2, view.Max.Y-size.Y-60)
		})
	}

	a.drawProgress()
	a.drawFilming()
	if a.overlay.modal() {
		a.hit, a.button = view.Hit{}, nil
		a.overlay.sheet.draw(a)
	} else if a.hit.Tip != "" && a.pointer.gesture == nil && a.pointer.rested >= tipDelay {
		a.note(a.hit.Tip, 360, assets.Faint, a.besidePointer)
	}
}

// drawProgress stacks a bar for each thing that is going on in the background.
func (a *app) drawProgress() {
	const width, height = 370, 32
	view := a.canvas()
	r := display.R(view.Centre().X-width/2, view.Min.Y+44, width, height) // below the canvas's own caption
	bar := func(text string, percent int64) {
		a.card(r, assets.Faint)
		a.list.Fill(display.R(r.Min.X+4, r.Max.Y-5, (width-8)*float64(percent)/100, 2), assets.Player)
		a.write(r.Inset(8), text, assets.Text)
		r = display.R(r.Min.X, r.Max.Y+6, width, height)
	}
	if a.starting() {
		bar("Running the first tick. M has other scenes meanwhile.", 0)
	}
	if l := a.loading; l != nil {
		bar(l.status(), l.percent.Load())
	}
	for _, c := range a.chores {
		if c.cancellable() {
			bar(c.status(), c.percent.Load())
		}
	}
}

// sheetCard dims the window, and returns the room on a card in its middle.
func (a *app) sheetCard(title string, size display.Vec) display.Rect {
	const padding = 18
	size = display.V(min(size.X, a.size.X-20), min(size.Y, a.size.Y-16))
	corner := a.size.Sub(size).Mul(0.5)
	a.overlay.card = display.Rect{Min: corner, Max: corner.Add(size)}
	a.list.Fill(a.list.Bounds, assets.Fade(assets.Background, 0.7))
	a.card(a.overlay.card, assets.Faint)
	r := a.overlay.card.Inset(padding)
	a.list.TextRow(title, r.CutTop(20), display.Heading, assets.Text)
	r.CutTop(8)
	return r
}

func (a *app) besidePointer(size display.Vec) display.Vec {
	at := a.pointer.at.Add(display.V(12, 20))
	if at.Y+size.Y > a.size.Y || a.layout.Bottom.Contains(a.pointer.at) {
		at.Y = a.pointer.at.Y - size.Y - 14
	}
	return display.Rect{Max: a.size.Sub(size)}.Inset(4).Clamp(at)
}

func (a *app) card(r display.Rect, edge color.NRGBA) {
	a.list.FillRounded(r.Inset(-1), 6, edge)
	a.list.FillRounded(r, 5, assets.Panel)
}

// note draws text on a card, wherever place puts one of that size.
func (a *app) note(text string, width float64, edge color.NRGBA, place func(size display.Vec) display.Vec) {
	const mostLines = 12
	lines, padding := a.list.Wrap(text, display.Body, width, mostLines), display.V(8, 8)
	size := a.list.TextSize(lines, display.Body).Add(padding.Mul(2))
	at := place(size)
	a.card(display.Rect{Min: at, Max: at.Add(size)}, edge)
	a.list.TextLines(lines, at.Add(padding), display.Body, assets.Text)
}

// try shows an error, if there is one.
func (a *app) try(err error) bool {
	if err != nil {
		a.overlay.say(err.Error())
	}
	return err == nil
}
