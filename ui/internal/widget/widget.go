// Package widget draws the window's own controls into a display list: buttons, text fields,
// toggles, choices, tables, menus, plots, tooltips and the toast.
//
// The controls are immediate-mode. Drawing a control into a [Context] also tests it against
// the pointer, and [Controls] later applies the input to the controls that were drawn. Drawing
// never changes the document, and may happen any number of times between two inputs.
package widget

import (
	"cmp"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// The standard sizes, in points.
const (
	RowHeight     = 26
	ListRowHeight = 22
	Gap           = 4
)

// Cursor is the shape of the pointer over a control.
type Cursor = ebiten.CursorShapeType

// The cursors other than a button's, which is the zero Cursor.
const (
	TextCursor   = ebiten.CursorShapeText
	ResizeWidth  = ebiten.CursorShapeEWResize
	ResizeHeight = ebiten.CursorShapeNSResize
)

// Action is what a button or a menu item does.
type Action struct {
	Label string // for a menu item, or a button with text
	Help  string // for the tooltip
	Key   string // the name of its shortcut, or ""
	Do    func() // is called on a press; may be nil

	Drag    func(in input.State) // is called on the press, and on each update until the release; may be nil
	Drop    func(in input.State) // is called on the release that ends a Drag; may be nil
	Cursor  Cursor
	fieldID string // of the TextField that has the keyboard
}

// Tip returns the text of the Action's tooltip.
func (a Action) Tip() string {
	if a.Key == "" {
		return a.Help
	}
	return a.Help + "  (" + a.Key + ")"
}

// Context draws controls for one frame, and notes which of them is under the pointer.
type Context struct {
	controls *Controls
	list     *display.List
	pointer  display.Vec
	dragging bool

	// What is under the pointer. Each may be nil.
	hovered    *Action
	wheel      func(notches int)
	rightClick func() []Action

	fields []TextField // in the order of Tab
	caret  display.Rect
}

// Input returns the latest input. Call it from an Action to learn, for example, whether Shift is down.
func (c *Context) Input() input.State { return c.controls.in }

// List returns the display list, for drawing what is not a control.
func (c *Context) List() *display.List { return c.list }

// Cover disables all the controls drawn so far, as a modal dialog does.
func (c *Context) Cover() { c.hovered, c.wheel, c.rightClick, c.fields = nil, nil, nil, nil }

func (c *Context) hovers(r display.Rect) bool { return r.Contains(c.pointer) && !c.dragging }

// OnWheel says what the wheel does over r. A positive number of notches is down.
func (c *Context) OnWheel(r display.Rect, scroll func(notches int)) {
	if c.hovers(r) {
		c.wheel = scroll
	}
}

// Hotspot makes r a control without drawing anything, and reports whether the pointer is on it.
func (c *Context) Hotspot(r display.Rect, action Action) bool {
	over := c.hovers(r)
	if over {
		c.hovered = &action
	}
	return over
}

// FlatButton makes r a button that has a background only under the pointer. It returns r, for the caller to draw in.
func (c *Context) FlatButton(r display.Rect, action Action) display.Rect {
	if c.Hotspot(r, action) {
		c.list.FillRounded(r, 4, assets.Lit)
	}
	return r
}

// Button draws a button that fills r. A button that is on is highlighted.
func (c *Context) Button(r display.Rect, text string, on bool, action Action) {
	background, ink := assets.Raised, assets.Text
	if over := c.Hotspot(r, action); on {
		background, ink = assets.Player, assets.Background
	} else if over {
		background = assets.Lit
	}
	c.list.FillRounded(r, 4, background)
	c.list.TextCentred(c.list.Truncate(text, display.Body, r.Width()-6), r.Centre(), display.Body, ink)
}

// ButtonLeft draws a Button in space that it cuts from the left of a row.
func (c *Context) ButtonLeft(row *display.Rect, text string, on bool, action Action) {
	c.Button(row.CutLeft(c.list.TextWidth(text, display.Body)+16), text, on, action)
	row.CutLeft(Gap)
}

// ButtonRight draws a Button in space that it cuts from the right of a row.
func (c *Context) ButtonRight(row *display.Rect, text string, on bool, action Action) {
	c.Button(row.CutRight(c.list.TextWidth(text, display.Body)+24), text, on, action)
	row.CutRight(Gap)
}

// Label draws one line of text in a row.
func (c *Context) Label(row display.Rect, text string, ink color.NRGBA) {
	c.list.TextRow(text, row, display.Body, ink)
}

// Cell is Label for text that may not fit. If the text is cut short, the tooltip has all of it.
func (c *Context) Cell(r display.Rect, text string, ink color.NRGBA) {
	if r.Empty() {
		return
	}
	c.Label(r, text, ink)
	if c.hovers(r) && c.list.TextWidth(text, display.Body) > r.Width() {
		c.hovered = cmp.Or(c.hovered, &Action{})
		c.hovered.Help = text
	}
}

// Note draws text on a card, centred at the top of an area.
func (c *Context) Note(area display.Rect, text string) {
	c.textCard(text, area.Width()-40, assets.Raised, func(size display.Vec) display.Vec {
		return display.V(area.Centre().X-size.X/2, area.Min.Y)
	})
}

// Paragraph draws wrapped text in a number of lines that it cuts from the top of r.
func (c *Context) Paragraph(r *display.Rect, text string, lines int, ink color.NRGBA) {
	area := r.CutTop(float64(lines)*display.Body.LineHeight() + Gap)
	c.list.TextLines(c.list.Wrap(text, display.Body, area.Width(), lines), area.Min, display.Body, ink)
}

// Card draws a panel with a border.
func (c *Context) Card(r display.Rect, border color.NRGBA) {
	c.list.FillRounded(r.Inset(-1), 6, border)
	c.list.FillRounded(r, 5, assets.Panel)
}

// textCard draws text on a card that fits it. Place returns the top left corner for a card of a given size.
func (c *Context) textCard(text string, maxWidth float64, border color.NRGBA, place func(size display.Vec) display.Vec) {
	const maxLines = 12
	lines, padding := c.list.Wrap(text, display.Body, maxWidth, maxLines), display.V(8, 8)
	size := c.list.TextSize(lines, display.Body).Add(padding.Mul(2))
	at := place(size)
	c.Card(display.Rect{Min: at, Max: at.Add(size)}, border)
	c.list.TextLines(lines, at.Add(padding), display.Body, assets.Text)
}

// Tooltip draws text below the pointer, or above it if above is set or there is no room below.
func (c *Context) Tooltip(text string, above bool) {
	window := c.list.Bounds.Max
	c.textCard(text, 360, assets.Faint, func(size display.Vec) display.Vec {
		at := c.pointer.Add(display.V(12, 20))
		if above || at.Y+size.Y > window.Y {
			at.Y = c.pointer.Y - size.Y - 14
		}
		return display.Rect{Max: window.Sub(size)}.Inset(4).Clamp(at)
	})
}

// Progress is the state of some background work.
type Progress struct {
	Text    string
	Percent int64
}

// ProgressBars draws a stack of bars near the top of an area.
func (c *Context) ProgressBars(area display.Rect, bars []Progress) {
	const width, height = 370, 32
	r := display.R(area.Centre().X-width/2, area.Min.Y+44, width, height) // below the canvas's own caption
	for _, bar := range bars {
		c.Card(r, assets.Faint)
		c.list.Fill(display.R(r.Min.X+4, r.Max.Y-5, (width-8)*float64(bar.Percent)/100, 2), assets.Player)
		c.Label(r.Inset(8), bar.Text, assets.Text)
		r = display.R(r.Min.X, r.Max.Y+6, width, height)
	}
}
