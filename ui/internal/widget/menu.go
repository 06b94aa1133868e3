package widget

import (
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// menu is a list that pops up: a right-click menu, or the options of a [Choice].
type menu struct {
	anchor display.Rect
	items  []Action
	cursor int // the item that Enter chooses, or -1
	scroll Scroll
}

// OpenMenu opens a menu below an anchor, or as near to it as fits. An item shows its Label and its Key.
func (s *Controls) OpenMenu(anchor display.Rect, items []Action) {
	if len(items) > 0 {
		s.menu = &menu{anchor: anchor, items: items, cursor: -1}
	}
}

// OpenMenu is [Controls.OpenMenu], for an Action to call.
func (c *Context) OpenMenu(anchor display.Rect, items []Action) { c.controls.OpenMenu(anchor, items) }

// MenuButton is a [Control] that opens a menu.
type MenuButton struct {
	Label, Help string
	Items       []Action
}

// Draw implements [Control].
func (b MenuButton) Draw(c *Context, r display.Rect) {
	c.Button(r, "", false, Action{Help: b.Help, Do: func() { c.OpenMenu(r, b.Items) }})
	c.drawDropDown(r, b.Label)
}

// drawDropDown draws the text and the arrow of a button that opens a list.
func (c *Context) drawDropDown(r display.Rect, text string) {
	c.list.Mark(display.Mark{Shape: display.Down, Radius: 3.5}, r.CutRight(20).Centre(), assets.Muted)
	r.CutLeft(fieldPadding)
	c.Label(r, text, assets.Text)
}

// OnRightClick gives r a right-click menu. Items is called on the click.
func (c *Context) OnRightClick(r display.Rect, items func() []Action) {
	if c.hovers(r) {
		c.rightClick = items
	}
}

func (m *menu) choose(s *Controls, i int) {
	s.menu = nil
	m.items[i].Do()
}

func (m *menu) handleKeys(s *Controls, in input.State) {
	switch by := rowsMoved(in); {
	case by != 0:
		m.cursor = min(max(m.cursor+by, 0), len(m.items)-1)
		m.scroll.Reveal(m.cursor)
	case in.Triggered(input.Accept, false) && m.cursor >= 0:
		m.choose(s, m.cursor)
	case in.Triggered(input.Cancel, false):
		s.menu = nil
	}
}

// rowsMoved returns how far the keys move a list's selection down.
func rowsMoved(in input.State) int {
	const page = 10
	for key, by := range map[ebiten.Key]int{ebiten.KeyArrowUp: -1, ebiten.KeyArrowDown: 1, ebiten.KeyPageUp: -page, ebiten.KeyPageDown: page} {
		if in.Repeated(key) {
			return by
		}
	}
	return 0
}

func (m *menu) draw(c *Context) {
	const maxRows, maxWidth = 16, 420
	l := c.list
	size := display.V(m.anchor.Width(), float64(min(len(m.items), maxRows))*ListRowHeight+2*Gap)
	for _, item := range m.items {
		size.X = max(size.X, min(l.TextWidth(item.Label+item.Key, display.Body)+56, maxWidth))
	}
	at := display.Rect{Max: l.Bounds.Max.Sub(size)}.Inset(Gap).Clamp(display.V(m.anchor.Min.X, m.anchor.Max.Y+2))
	card := display.Rect{Min: at, Max: at.Add(size)}
	c.Cover()
	c.Card(card, assets.Faint)
	for i, row := range m.scroll.Rows(c, card.Inset(Gap), len(m.items), ListRowHeight) {
		if i == m.cursor {
			l.FillRounded(row, 4, assets.Raised)
		}
		c.MenuItem(row, m.items[i], func() { m.choose(c.controls, i) })
	}
}

// MenuItem draws a row with an item's Label and Key. A click calls choose.
func (c *Context) MenuItem(row display.Rect, item Action, choose func()) {
	c.FlatButton(row, Action{Do: choose})
	row.CutLeft(10)
	row.Max.X = c.list.TextRight(item.Key, display.V(row.Max.X-10, row.Centre().Y), display.Small, assets.Muted) - 6
	c.Label(row, item.Label, assets.Text)
}
