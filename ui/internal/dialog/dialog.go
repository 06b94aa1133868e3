// Package dialog holds the window's modal dialogs.
//
// Each dialog owns its state, and gives its answer through a callback. It knows
// nothing of what asked the question. A [Host] shows one dialog at a time.
package dialog

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// Dialog is something that covers the window until it is closed.
type Dialog interface {
	draw(h *Host, c *widget.Context)
}

// keyboardDialog is a Dialog that takes the keyboard. The window's shortcuts do not work while it is open.
type keyboardDialog interface {
	Dialog
	handleInput(h *Host, in input.State)
}

// Host shows at most one Dialog. The zero Host shows none.
type Host struct {
	current Dialog
	card    display.Rect // where the Dialog was last drawn
}

// Show opens a Dialog, in place of any other.
func (h *Host) Show(d Dialog) { *h = Host{current: d} }

// Close closes the Dialog without an answer.
func (h *Host) Close() { *h = Host{} }

// IsOpen reports whether a Dialog is shown.
func (h *Host) IsOpen() bool { return h.current != nil }

// Shows reports whether a particular Dialog is the one that is open.
func (h *Host) Shows(d Dialog) bool { return h.current == d }

// Toggle shows a Dialog, or closes the Dialog that is open if that has the same type.
func Toggle[D Dialog](h *Host, d D) {
	if _, open := h.current.(D); open {
		h.Close()
	} else {
		h.Show(d)
	}
}

// HandleInput passes the keys and the wheel to the Dialog. It reports whether the Dialog takes the keyboard.
func (h *Host) HandleInput(in input.State) bool {
	d, ok := h.current.(keyboardDialog)
	if ok {
		d.handleInput(h, in)
	}
	return ok
}

// Click handles a click that is on no button. A click outside the Dialog closes it.
func (h *Host) Click(at display.Vec) {
	if !h.card.Contains(at) {
		h.Close()
	}
}

// Draw draws the Dialog, if one is open, over all that has been drawn.
func (h *Host) Draw(c *widget.Context) {
	if h.current != nil {
		c.Cover()
		h.current.draw(h, c)
	}
}

// drawCard dims the window and draws a card in its middle. It returns the space below the card's title.
func (h *Host) drawCard(c *widget.Context, title string, size display.Vec) display.Rect {
	const padding = 18
	l := c.List()
	window := l.Bounds.Max
	size = display.V(min(size.X, window.X-20), min(size.Y, window.Y-16))
	corner := window.Sub(size).Mul(0.5)
	h.card = display.Rect{Min: corner, Max: corner.Add(size)}
	l.Fill(l.Bounds, assets.Fade(assets.Background, 0.7))
	c.Card(h.card, assets.Faint)
	r := h.card.Inset(padding)
	l.TextRow(title, r.CutTop(20), display.Heading, assets.Text)
	r.CutTop(8)
	return r
}

// ignoreClicksOutside keeps a stray click from closing a Dialog whose choices or results took work. Call it before drawing any control.
func ignoreClicksOutside(c *widget.Context) { c.Hotspot(c.List().Bounds, widget.Action{}) }

func (h *Host) drawCancel(c *widget.Context, row *display.Rect) {
	c.ButtonRight(row, "Cancel", false, widget.Action{Do: h.Close})
}

// closeThen returns an Action that closes the Dialog and then calls do.
func (h *Host) closeThen(do func()) widget.Action {
	return widget.Action{Do: func() {
		h.Close()
		do()
	}}
}
