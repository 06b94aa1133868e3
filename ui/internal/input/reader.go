package input

import (
	"image"
	"maps"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/internal/display"
)

// Reader reads the real window's input. The zero Reader is ready to use.
type Reader struct {
	composer    textinput.Composer
	composition string
}

// Read returns the input of this update. Scale is the number of pixels in a point. Caret is
// the caret of the text field that has the keyboard, and is empty if there is no such field.
func (r *Reader) Read(scale float64, caret display.Rect) (State, error) {
	x, y := ebiten.CursorPosition()
	s := State{
		Now:          time.Now(),
		Pointer:      display.V(float64(x), float64(y)).Mul(1 / scale),
		Wheel:        display.V(ebiten.Wheel()),
		Pressed:      inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Down:         ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		RightPressed: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight),

		Keys:    map[ebiten.Key]int{},
		Shift:   ebiten.IsKeyPressed(ebiten.KeyShift),
		Control: ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta),
		Alt:     ebiten.IsKeyPressed(ebiten.KeyAlt),

		Dropped:        ebiten.DroppedFiles(),
		CloseRequested: ebiten.IsWindowBeingClosed(),
	}
	press := func(position ebiten.Key, updates int) {
		if key, ok := keyByLabel(position, ebiten.KeyName(position)); ok {
			s.Keys[key] = updates
		}
	}
	for _, key := range inpututil.AppendPressedKeys(nil) {
		press(key, inpututil.KeyPressDuration(key))
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) { // a quick press may be over already
		press(key, 1)
	}
	if caret.Empty() {
		r.composer.Cancel()
		s.Text = string(ebiten.AppendInputChars(nil))
		return s, nil
	}
	from, to := caret.Min.Mul(scale), caret.Max.Mul(scale)
	err := r.compose(&s, image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y)))
	return s, err
}

// compose takes the text from the system's input method (IME).
func (r *Reader) compose(s *State, caret image.Rectangle) error {
	wasComposing := r.composition != ""
	r.composer.OnNewSession = func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: caret} }
	r.composer.OnComposition = func(c *textinput.Composition) { r.composition = c.Text() }
	r.composer.OnCommit = func(c *textinput.Commit) { s.Text += c.Text() }
	handled, err := r.composer.Update()
	if s.Pressed {
		r.composer.Confirm() // the click may take the keyboard from the field
	}
	if s.Composition = r.composition; s.Composition != "" || wasComposing && handled {
		// Enter, Backspace and the arrows belong to the input method. A Tab that ends a syllable also goes to the next field.
		maps.DeleteFunc(s.Keys, func(key ebiten.Key, _ int) bool { return key != ebiten.KeyTab || s.Composition != "" })
	}
	return err
}

// keyByLabel returns the key of a US keyboard that has the same label as the user's key at a position.
// A key with a letter of another alphabet keeps its position, so Ctrl-Z works on a Russian keyboard.
// It reports false for a key that has punctuation where a US keyboard has a letter, plus or minus.
func keyByLabel(position ebiten.Key, label string) (ebiten.Key, bool) {
	char, _ := utf8.DecodeRuneInString(label)
	switch char = unicode.ToLower(char); {
	case label == "" || isNonLatinLetter(char):
		return position, true
	case 'a' <= char && char <= 'z':
		return ebiten.KeyA + ebiten.Key(char-'a'), true
	case char == '+' || char == '=':
		return ebiten.KeyEqual, true
	case char == '-':
		return ebiten.KeyMinus, true
	}
	return position, (position < ebiten.KeyA || position > ebiten.KeyZ) && position != ebiten.KeyMinus
}

func isNonLatinLetter(char rune) bool {
	return unicode.In(char, unicode.Letter, unicode.Mark) && !unicode.In(char, unicode.Latin, unicode.Common)
}
