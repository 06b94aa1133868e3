package widget

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

var window = display.R(0, 0, 300, 300)

type fakeClipboard struct {
	text   string
	broken bool
}

func (c *fakeClipboard) Read() (string, bool) { return c.text, !c.broken }

func (c *fakeClipboard) Write(text string) bool {
	c.text = text
	return !c.broken
}

func key(k ebiten.Key) input.State { return input.State{Keys: map[ebiten.Key]int{k: 1}} }

func ctrl(k ebiten.Key) input.State { return input.State{Keys: key(k).Keys, Control: true} }

func shift(k ebiten.Key) input.State { return input.State{Keys: key(k).Keys, Shift: true} }

func typed(text string) input.State { return input.State{Text: text} }

func press(x, y float64) input.State {
	return input.State{Pointer: display.V(x, y), Pressed: true, Down: true}
}

func dragTo(x, y float64) input.State { return input.State{Pointer: display.V(x, y), Down: true} }

// harness draws controls before and after each input, as the window does.
type harness struct {
	*Controls
	toast Toast
	list  display.List
	draw  func(*Context)
}

func newHarness(draw func(*Context)) *harness {
	h := &harness{draw: draw}
	h.Controls = NewControls(&h.toast)
	return h
}

func (h *harness) send(events ...input.State) {
	frame := func(pointer display.Vec) {
		h.list.Reset(window.Max, 1)
		h.draw(h.Begin(&h.list, pointer, false))
		h.End()
	}
	for _, in := range events {
		if in.Pressed {
			h.HandleInput(input.State{}.After(h.in)) // release the button
		}
		frame(in.Pointer)
		h.HandleInput(in.After(h.in))
		frame(in.Pointer)
	}
}

func TestFieldKeys(t *testing.T) {
	var (
		f         Field
		clipboard fakeClipboard
	)
	f.Suggest("old")
	for i, step := range []struct {
		in   input.State
		want string // with the selection in brackets
	}{
		{typed("maps/늑대"), "maps/늑대[]"},
		{key(ebiten.KeyBackspace), "maps/늑[]"},
		{ctrl(ebiten.KeyA), "[maps/늑]"},
		{key(ebiten.KeyArrowRight), "maps/늑[]"},
		{typed("x"), "maps/늑x[]"},
		{input.State{Text: "s", Control: true}, "maps/늑x[]"},
		{ctrl(ebiten.KeyBackspace), "maps/[]"},
		{input.State{Text: "@", Control: true, Alt: true}, "maps/@[]"},
		{key(ebiten.KeyHome), "[]maps/@"},
		{key(ebiten.KeyDelete), "[]aps/@"},
		{ctrl(ebiten.KeyArrowRight), "aps[]/@"},
		{shift(ebiten.KeyArrowLeft), "ap[s]/@"},
		{ctrl(ebiten.KeyX), "ap[]/@"},
		{key(ebiten.KeyEnd), "ap/@[]"},
		{ctrl(ebiten.KeyV), "ap/@s[]"},
		{shift(ebiten.KeyHome), "[ap/@s]"},
		{ctrl(ebiten.KeyC), "[ap/@s]"},
		{input.State{Composition: "ㅎ"}, "[]"},
		{input.State{Text: "한", Composition: "ㄱ"}, "한[]"},
		{ctrl(ebiten.KeyV), "한ap/@s[]"},
	} {
		step.in.Clipboard = &clipboard
		f.HandleInput(step.in)
		from, to := f.span()
		if got := f.text[:from] + "[" + f.selection() + "]" + f.text[to:]; got != step.want || f.composition != step.in.Composition {
			t.Fatalf("after step %d, the field is %q and composes %q, want %q", i, got, f.composition, step.want)
		}
	}
}

func TestPastedLinesAreJoinedAndAFailedCutLosesNothing(t *testing.T) {
	var f Field
	paste, cut := ctrl(ebiten.KeyV), ctrl(ebiten.KeyX)
	paste.Clipboard, cut.Clipboard = &fakeClipboard{text: "a\r\nb\tc\n"}, &fakeClipboard{broken: true}
	for _, in := range []input.State{paste, ctrl(ebiten.KeyA), cut} {
		f.HandleInput(in)
	}
	if f.Text() != "a b c" {
		t.Errorf("the text is %q", f.Text())
	}
}

func TestTheMouseSelectsText(t *testing.T) {
	var f Field
	f.Set("red 늑대 pack")
	h := newHarness(func(c *Context) { f.Draw(c, display.R(0, 0, 200, 24), "") })
	h.send(input.State{})
	after := func(text string) float64 { return fieldPadding + h.list.TextWidth(text, display.Body) }
	if h.send(press(after("r"), 10), dragTo(after("red 늑"), 10)); f.selection() != "ed 늑" {
		t.Errorf("a drag selects %q", f.selection())
	}
	click := press(after("red 늑대 pa"), 10)
	click.Now = time.Unix(100, 0)
	if h.send(click, click); f.selection() != "pack" {
		t.Errorf("a double click selects %q", f.selection())
	}
}

func TestTheCaretStaysInALongField(t *testing.T) {
	var f Field
	f.Set("a text that is much wider than its field")
	box := display.R(0, 0, 80, 24)
	h := newHarness(func(c *Context) { f.Draw(c, box, "") })
	h.send(input.State{})
	if !box.Contains(h.Caret().Min) || f.first == 0 {
		t.Errorf("at the end, the caret is at %v and the view starts at %d", h.Caret(), f.first)
	}
	f.HandleInput(key(ebiten.KeyHome))
	if h.send(input.State{}); h.Caret().Min.X != fieldPadding || f.first != 0 {
		t.Errorf("at the start, the caret is at %v and the view starts at %d", h.Caret(), f.first)
	}
}

func TestAFormCommitsInPlaceAndTabReachesEveryField(t *testing.T) {
	var form Form
	values := make([]string, 20) // more than fit
	h := newHarness(func(c *Context) {
		var rows []FormRow
		for i, value := range values {
			rows = append(rows, FormRow{"name", TextField{ID: fmt.Sprint(i), Text: value, Commit: func(text string) error {
				if text == "bad" {
					return errors.New("refused")
				}
				values[i] = text
				return nil
			}}})
		}
		form.Draw(c, window, rows)
	})
	h.send(press(200, 10), typed("a"), key(ebiten.KeyTab), typed("bad"), key(ebiten.KeyEnter))
	if h.toast.Message() != "refused" || h.Caret().Empty() {
		t.Errorf("the toast says %q, and the caret is at %v", h.toast.Message(), h.Caret())
	}
	h.send(key(ebiten.KeyEscape), press(200, 10), shift(ebiten.KeyTab), typed("z"))
	if h.Caret().Empty() {
		t.Error("the last field was not scrolled into view")
	}
	if h.send(press(5, 5)); values[0] != "a" || values[1] != "" || values[19] != "z" || !h.Caret().Empty() {
		t.Errorf("the values are %q, and the caret is at %v", values, h.Caret())
	}
	h.send(press(200, 10))
	values = nil
	h.send(input.State{})
	if usedKeys, _ := h.HandleInput(typed("x")); usedKeys {
		t.Error("a field that has disappeared still has the keyboard")
	}
}

func TestTogglesChoicesAndMenus(t *testing.T) {
	on, current, removed := false, 0, false
	h := newHarness(func(c *Context) {
		Toggle{On: on, Set: func(to bool) { on = to }}.Draw(c, display.R(0, 0, 100, 20))
		Choice{Options: []string{"a", "b", "c"}, Current: current, Choose: func(i int) { current = i }}.Draw(c, display.R(0, 30, 100, 20))
		c.OnRightClick(window, func() []Action { return []Action{{Label: "Remove", Do: func() { removed = true }}} })
	})
	if h.send(press(5, 5), press(5, 40), press(20, 90)); !on || current != 1 {
		t.Errorf("the toggle is %t, and the choice is %d", on, current)
	}
	if h.send(press(5, 40), key(ebiten.KeyArrowDown), key(ebiten.KeyEnter)); current != 2 {
		t.Errorf("after the keys, the choice is %d", current)
	}
	if h.send(press(5, 40), press(5, 5)); !on || h.MenuIsOpen() {
		t.Error("a click outside a menu must only close the menu")
	}
	if h.send(input.State{Pointer: display.V(299, 299), RightPressed: true}, press(280, 280)); !removed {
		t.Error("the right-click menu is not inside the window")
	}
}

func TestATableOfManyRows(t *testing.T) {
	const rows = 100_000
	var table Table
	picked, formatted := -1, 0
	data := TableData{Rows: rows, Search: "search", Pick: func(row int) { picked = row }, Columns: []Column{
		{Title: "id", Text: func(row int) string { formatted++; return fmt.Sprint("Wolf-", row) }},
		{Title: "n", Width: 80, Text: func(int) string { return "" }, Compare: func(a, b int) int { return a - b }},
	}}
	h := newHarness(func(c *Context) { table.Draw(c, window, data) })
	firstRow := press(20, 60)
	for _, step := range []struct {
		name   string
		events []input.State
		want   int
	}{
		{"the wheel", []input.State{{Pointer: firstRow.Pointer, Wheel: display.V(0, -2)}, firstRow}, 6},
		{"the scroll bar", []input.State{press(297, 55), dragTo(297, 900), press(20, 285)}, rows - 1},
		{"sorting", []input.State{press(240, 38), firstRow}, 0},
		{"sorting again", []input.State{press(240, 38), firstRow}, rows - 1},
	} {
		if h.send(step.events...); picked != step.want {
			t.Errorf("after %s, row %d was picked, want %d", step.name, picked, step.want)
		}
	}
	if formatted > 500 {
		t.Errorf("%d cells were formatted, but only a few are in view", formatted)
	}
	h.send(press(20, 10), typed("wolf -7777"), key(ebiten.KeyArrowDown))
	if order := table.Order(data); len(order) != 11 || picked != 77779 {
		t.Errorf("the search lists %v, and row %d was picked", order, picked)
	}
	if h.send(press(20, 38)); !slices.Equal(table.Order(data)[:2], []int{7777, 77770}) {
		t.Errorf("sorted by text, the rows are %v", table.Order(data))
	}
}
