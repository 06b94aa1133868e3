package widget

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// Field is a one-line text field, with its caret always at the end. Every part
// of the window that takes text uses it. The zero Field is empty.
type Field struct {
	text     string
	selected bool // all of the text is selected, so typing replaces it
}

// Text returns the Field's text.
func (f *Field) Text() string { return f.text }

// Selected reports whether all of the text is selected.
func (f *Field) Selected() bool { return f.selected }

// Set replaces the text. Typing adds to it.
func (f *Field) Set(text string) { *f = Field{text: text} }

// Suggest replaces the text and selects it, so that typing replaces it.
func (f *Field) Suggest(text string) { *f = Field{text: text, selected: true} }

// HandleInput applies one update's typing.
func (f *Field) HandleInput(in input.State) {
	if in.Text != "" && !in.Control {
		if f.selected {
			f.text = ""
		}
		f.Set(f.text + in.Text)
	}
	switch backspace := in.Repeated(ebiten.KeyBackspace); {
	case backspace && (f.selected || in.Control):
		folder, _ := filepath.Split(strings.TrimRight(f.text, `/\`))
		f.Set(folder)
	case backspace:
		_, size := utf8.DecodeLastRuneInString(f.text)
		f.text = f.text[:len(f.text)-size]
	case in.JustPressed(ebiten.KeyA) && in.Control:
		f.selected = true
	case in.JustPressed(ebiten.KeyArrowRight):
		f.selected = false
	}
}

// Draw draws the Field in r. The hint is shown while there is no text.
func (f *Field) Draw(c *Context, r display.Rect, hint string) {
	l := c.list
	l.FillRounded(r, 4, assets.Player)
	l.FillRounded(r.Inset(1), 3, assets.Background)
	r = r.Inset(5)
	text := l.Tail(f.text, display.Body, r.Width()-4) // keep the caret in view
	if f.selected {
		l.Fill(display.R(r.Min.X, r.Min.Y, l.TextWidth(text, display.Body), r.Height()), assets.Lit)
	}
	if text == "" {
		c.Label(r.Inset(3), hint, assets.Faint)
	}
	x := l.Text(text, display.V(r.Min.X, r.Centre().Y), display.Body, assets.Text)
	l.Fill(display.R(x+1, r.Min.Y, 1, r.Height()), assets.Text)
}
