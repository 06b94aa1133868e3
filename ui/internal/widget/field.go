package widget

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// fieldPadding is the space between a field's edge and its text, in points.
const fieldPadding = 6

// Field edits one line of text. Every part of the window that takes text uses it: a dialog owns a
// Field and passes its input on, and a panel draws a [TextField]. The zero Field is empty.
type Field struct {
	text          string
	anchor, caret int    // the ends of the selection, as byte offsets
	composition   string // what the input method has not committed yet
	first         int    // the byte offset of the first character that is in view
	lastClick     time.Time
}

// Text returns the Field's text.
func (f *Field) Text() string { return f.text }

// AllSelected reports whether there is text, and typing would replace all of it.
func (f *Field) AllSelected() bool { return f.text != "" && f.selection() == f.text }

// Set replaces the text. Typing adds to it.
func (f *Field) Set(text string) { *f = Field{text: text, anchor: len(text), caret: len(text)} }

// Suggest replaces the text and selects it, so that typing replaces it.
func (f *Field) Suggest(text string) { *f = Field{text: text, caret: len(text)} }

func (f *Field) span() (from, to int) { return min(f.anchor, f.caret), max(f.anchor, f.caret) }

func (f *Field) selection() string {
	from, to := f.span()
	return f.text[from:to]
}

func (f *Field) replaceSelection(text string) {
	from, to := f.span()
	f.text, f.first = f.text[:from]+text+f.text[to:], min(f.first, from)
	f.moveTo(from+len(text), false)
}

func (f *Field) moveTo(offset int, selecting bool) {
	if f.caret = offset; !selecting {
		f.anchor = offset
	}
}

func isWordChar(r rune) bool    { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
func isNotWordChar(r rune) bool { return !isWordChar(r) }

// before returns the offset of the character or the word before the caret.
func (f *Field) before(word bool) int {
	if word {
		return len(strings.TrimRightFunc(strings.TrimRightFunc(f.text[:f.caret], isNotWordChar), isWordChar))
	}
	_, size := utf8.DecodeLastRuneInString(f.text[:f.caret])
	return f.caret - size
}

// after returns the offset of the end of the character or the word after the caret.
func (f *Field) after(word bool) int {
	if word {
		return len(f.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(f.text[f.caret:], isNotWordChar), isWordChar))
	}
	_, size := utf8.DecodeRuneInString(f.text[f.caret:])
	return f.caret + size
}

// HandleInput applies one update's typing.
func (f *Field) HandleInput(in input.State) {
	if typed := in.Typed(); typed != "" || in.Composition != "" {
		f.replaceSelection(typed)
	}
	f.composition = in.Composition
	f.handleCaretKeys(in)
	f.handleEditingKeys(in)
}

func (f *Field) handleCaretKeys(in input.State) {
	from, to := f.span()
	collapses := from < to && !in.Shift
	switch left, right := in.Repeated(ebiten.KeyArrowLeft), in.Repeated(ebiten.KeyArrowRight); {
	case left && collapses:
		f.moveTo(from, false)
	case right && collapses:
		f.moveTo(to, false)
	case left:
		f.moveTo(f.before(in.Control), in.Shift)
	case right:
		f.moveTo(f.after(in.Control), in.Shift)
	case in.JustPressed(ebiten.KeyHome):
		f.moveTo(0, in.Shift)
	case in.JustPressed(ebiten.KeyEnd):
		f.moveTo(len(f.text), in.Shift)
	}
}

func (f *Field) handleEditingKeys(in input.State) {
	deleteTo := func(offset int) {
		if f.anchor == f.caret {
			f.caret = offset
		}
		f.replaceSelection("")
	}
	switch {
	case in.Repeated(ebiten.KeyBackspace):
		deleteTo(f.before(in.Control))
	case in.Repeated(ebiten.KeyDelete):
		deleteTo(f.after(in.Control))
	case !in.Control || in.Alt: // Windows reports AltGr as Ctrl-Alt
	case in.JustPressed(ebiten.KeyA):
		f.anchor, f.caret = 0, len(f.text)
	case in.JustPressed(ebiten.KeyC), in.JustPressed(ebiten.KeyX):
		if f.selection() != "" && in.Clipboard.Write(f.selection()) && in.JustPressed(ebiten.KeyX) {
			f.replaceSelection("")
		}
	case in.Repeated(ebiten.KeyV):
		if text, ok := in.Clipboard.Read(); ok {
			f.replaceSelection(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")) // lines and tabs become spaces
		}
	}
}

// dragTo moves the caret to the pointer, in a field whose text starts at left. A double click selects a word.
func (f *Field) dragTo(in input.State, l *display.List, left float64) {
	const doubleClick = 400 * time.Millisecond
	offset, x := f.first, in.Pointer.X-left
	if x < -fieldPadding { // one more character comes into view on each update
		_, size := utf8.DecodeLastRuneInString(f.text[:offset])
		offset -= size
	}
	for x > 0 && offset < len(f.text) {
		char, size := utf8.DecodeRuneInString(f.text[offset:])
		width := l.TextWidth(string(char), display.Body)
		if x < width/2 {
			break
		}
		offset, x = offset+size, x-width
	}
	switch {
	case in.Pressed && offset == f.caret && in.Now.Before(f.lastClick.Add(doubleClick)):
		f.anchor = len(strings.TrimRightFunc(f.text[:offset], isWordChar))
		f.caret = len(f.text) - len(strings.TrimLeftFunc(f.text[offset:], isWordChar))
	case in.Pressed:
		f.moveTo(offset, in.Shift)
		f.lastClick = in.Now
	case in.Moved || offset < f.first:
		f.moveTo(offset, true)
	}
}

// Draw draws the Field in r, as the field that has the keyboard. The hint is shown while there is no text.
func (f *Field) Draw(c *Context, r display.Rect, hint string) {
	l := c.list
	inner := c.fieldFrame(r, assets.Player)
	c.Hotspot(r, Action{Cursor: TextCursor, Drag: func(in input.State) { f.dragTo(in, l, inner.Min.X) }})

	// Scroll as little as will keep the caret in view.
	compositionWidth := l.TextWidth(f.composition, display.Body)
	room := inner.Width() - compositionWidth
	f.first = min(f.first, f.caret, len(f.text)-len(l.Tail(f.text, display.Body, room)))
	f.first = max(f.first, f.caret-len(l.Tail(f.text[:f.caret], display.Body, room)))
	xOf := func(offset int) float64 {
		return min(inner.Min.X+l.TextWidth(f.text[f.first:max(offset, f.first)], display.Body), inner.Max.X)
	}

	from, to := f.span()
	l.Fill(display.R(xOf(from), inner.Min.Y, xOf(to)-xOf(from), inner.Height()), assets.Mix(assets.Background, assets.Player, 0.4))
	if shown := f.text[f.first:f.caret] + f.composition + f.text[f.caret:]; shown != "" {
		c.Label(inner, shown, assets.Text)
	} else {
		c.Label(inner, hint, assets.Faint)
	}
	l.Fill(display.R(xOf(f.caret), inner.Max.Y-1, compositionWidth, 1), assets.Text)
	c.caret = display.R(xOf(f.caret)+compositionWidth, inner.Min.Y, 1, inner.Height())
	l.Fill(c.caret, assets.Text)
}
