package widget

import (
	"image/color"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// Control is a [TextField], a [Toggle], a [Choice] or a button's [Action]. A Control is a value
// that describes what to draw now. The caller makes it again for each frame.
type Control interface {
	Draw(c *Context, r display.Rect)
}

// TextField is text that is edited in place. It looks like a dark box with a border.
type TextField struct {
	ID         string // identifies the field from one frame to the next, in the whole window
	Text       string
	Hint, Help string // shown while there is no text; the tooltip
	Unit       string // shown at the right, such as "m"; or ""

	// Each of these may be nil.
	Commit func(text string) error // takes changed text on Enter, Tab or a click elsewhere
	Change func(text string)       // takes the text after each edit
	Keys   func(in input.State)    // also gets the input, while the field has the keyboard
}

// Draw implements [Control]. If r is empty, nothing is drawn, but Tab can still reach the field.
func (f TextField) Draw(c *Context, r display.Rect) {
	s := c.controls
	c.fields = append(c.fields, f)
	if c.HasFocus(f.ID) {
		if f.Text != s.focus.Text && f.Text != s.editor.Text() && s.editor.Text() == s.focus.Text {
			s.editor.Suggest(f.Text) // the value has changed, and the user has typed nothing
		}
		s.focus = f
	}
	switch {
	case r.Empty():
	case c.HasFocus(f.ID):
		if s.editor.Draw(c, r, f.Hint); c.hovers(r) {
			c.hovered.fieldID = f.ID
		}
	default:
		border, text, ink := assets.Lit, f.Text, assets.Text
		if c.Hotspot(r, Action{Help: f.Help, Cursor: TextCursor, Do: func() { s.Focus(f) }}) {
			border = assets.Muted
		}
		if text == "" {
			text, ink = f.Hint, assets.Faint
		}
		inner := c.fieldFrame(r, border)
		if f.Unit != "" {
			inner.Max.X = c.list.TextRight(f.Unit, display.V(inner.Max.X, inner.Centre().Y), display.Small, assets.Faint) - Gap
		}
		c.Label(inner, text, ink)
	}
}

// HasFocus reports whether the [TextField] with an ID has the keyboard.
func (c *Context) HasFocus(id string) bool { return c.controls.focus.ID == id }

// fieldFrame draws a field's box, and returns the space for its text.
func (c *Context) fieldFrame(r display.Rect, border color.NRGBA) display.Rect {
	c.list.FillRounded(r, 3, border)
	c.list.FillRounded(r.Inset(1), 2, assets.Background)
	return display.R(r.Min.X+fieldPadding, r.Centre().Y-8, r.Width()-2*fieldPadding, 16)
}

// Toggle is on or off. It looks like a sliding switch, with its label at the right.
type Toggle struct {
	Label, Help string
	On          bool
	Set         func(on bool)
}

// Draw implements [Control].
func (t Toggle) Draw(c *Context, r display.Rect) {
	track, knob, knobX := assets.Lit, assets.Muted, 7.0
	if t.On {
		track, knob, knobX = assets.Player, assets.Background, 21
	}
	if c.Hotspot(r, Action{Help: t.Help, Do: func() { t.Set(!t.On) }}) {
		track = assets.Mix(track, assets.Text, 0.2)
	}
	c.list.FillRounded(display.R(r.Min.X, r.Centre().Y-7, 28, 14), 7, track)
	c.list.Mark(display.Mark{Shape: display.Round, Radius: 5}, display.V(r.Min.X+knobX, r.Centre().Y), knob)
	r.CutLeft(36)
	c.Label(r, t.Label, assets.Text)
}

// Choice is one of several options. It looks like a button with an arrow, and opens a list.
type Choice struct {
	Help    string
	Options []string
	Current int // -1 if none of the options applies
	Choose  func(option int)
}

// Draw implements [Control].
func (ch Choice) Draw(c *Context, r display.Rect) {
	c.Button(r, "", false, Action{Help: ch.Help, Do: func() { ch.Open(c, r) }})
	current := ""
	if ch.Current >= 0 {
		current = ch.Options[ch.Current]
	}
	c.drawDropDown(r, current)
}

// Open opens the list of options below an anchor. Call it from the Action of a control that stands for the Choice.
func (ch Choice) Open(c *Context, anchor display.Rect) {
	items := make([]Action, len(ch.Options))
	for i, option := range ch.Options {
		items[i] = Action{Label: option, Do: func() { ch.Choose(i) }}
	}
	if c.controls.OpenMenu(anchor, items); c.controls.menu != nil {
		c.controls.menu.cursor = ch.Current
		c.controls.menu.scroll.Reveal(ch.Current)
	}
}

// Draw implements [Control], with a button that shows the Label.
func (a Action) Draw(c *Context, r display.Rect) { c.Button(r, a.Label, false, a) }

// FormRow is a Control with a name. A FormRow without a Control is a heading.
type FormRow struct {
	Name    string
	Control Control
}

// Form is a list of named controls that scrolls. The zero Form is at the top.
type Form struct {
	scroll  Scroll
	focused string // the ID of the field that last had the keyboard
}

// Draw draws the rows in r.
func (f *Form) Draw(c *Context, r display.Rect, rows []FormRow) {
	const height = 24
	for i, row := range rows {
		if field, ok := row.Control.(TextField); ok && c.HasFocus(field.ID) && field.ID != f.focused {
			f.scroll.Reveal(i)
		}
	}
	f.focused = c.controls.focus.ID
	areas := make([]display.Rect, len(rows))
	for i, area := range f.scroll.Rows(c, r, len(rows), height) {
		areas[i] = area
	}
	for i, row := range rows {
		switch area := areas[i]; {
		case area.Empty():
			if field, ok := row.Control.(TextField); ok {
				field.Draw(c, area)
			}
		case row.Control == nil:
			area.CutTop(Gap)
			c.Label(area, row.Name, assets.Text)
		default:
			c.Cell(area.CutLeft(r.Width()*0.42), row.Name, assets.Muted)
			row.Control.Draw(c, area.Inset(1))
		}
	}
}
