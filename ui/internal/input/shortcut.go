package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/textfmt"
)

// Shortcut is a key, and exactly the modifiers that must be down with it. If Char is set, the
// Shortcut is that character, however the keyboard types it, and Key is where a US keyboard has it.
type Shortcut struct {
	Key            ebiten.Key
	Shift, Control bool
	Char           rune
}

// Shortcuts are alternative ways to ask for one thing.
type Shortcuts []Shortcut

// The shortcuts that accept and cancel what is being typed or drawn.
var (
	Accept = Plain(ebiten.KeyEnter, ebiten.KeyNumpadEnter)
	Cancel = Plain(ebiten.KeyEscape)
)

// Plain returns the shortcuts of keys with no modifier.
func Plain(keys ...ebiten.Key) Shortcuts { return shortcuts(keys, false, false) }

// Shift returns the shortcuts of keys with Shift.
func Shift(keys ...ebiten.Key) Shortcuts { return shortcuts(keys, true, false) }

// Ctrl returns the shortcuts of keys with Ctrl.
func Ctrl(keys ...ebiten.Key) Shortcuts { return shortcuts(keys, false, true) }

// CtrlShift returns the shortcuts of keys with Ctrl and Shift.
func CtrlShift(keys ...ebiten.Key) Shortcuts { return shortcuts(keys, true, true) }

// Char returns the shortcut of a punctuation mark.
func Char(char rune) Shortcuts {
	shortcut := usPunctuation[char]
	shortcut.Char = char
	return Shortcuts{shortcut}
}

// usPunctuation is how a US keyboard types the punctuation marks that are shortcuts.
var usPunctuation = map[rune]Shortcut{
	',': {Key: ebiten.KeyComma}, '<': {Key: ebiten.KeyComma, Shift: true},
	'.': {Key: ebiten.KeyPeriod}, '>': {Key: ebiten.KeyPeriod, Shift: true},
	'[': {Key: ebiten.KeyBracketLeft}, ']': {Key: ebiten.KeyBracketRight}, '?': {Key: ebiten.KeySlash, Shift: true},
}

func shortcuts(keys []ebiten.Key, shift, control bool) (all Shortcuts) {
	for _, key := range keys {
		all = append(all, Shortcut{Key: key, Shift: shift, Control: control})
	}
	return all
}

// Triggered reports whether any of the shortcuts was pressed in this update.
// If repeat is set, a shortcut that is held triggers again at intervals.
func (s State) Triggered(shortcuts Shortcuts, repeat bool) bool {
	return slices.ContainsFunc(shortcuts, func(c Shortcut) bool {
		pressed := (s.JustPressed(c.Key) || repeat && s.Repeated(c.Key)) && c.Shift == s.Shift && c.Control == s.Control
		switch typed := s.Typed(); {
		case c.Char != 0: // the system repeats a character by itself
			return strings.ContainsRune(typed, c.Char) || pressed && strings.ContainsFunc(typed, isNonLatinLetter)
		case (c.Key == ebiten.KeyEnter || c.Key == ebiten.KeyNumpadEnter) && !c.Shift && !c.Control:
			// A slow update can hold both Enter and the Shift that typed a colon before it.
			return s.JustPressed(c.Key) && !s.Control
		case ebiten.KeyDigit0 <= c.Key && c.Key <= ebiten.KeyDigit9 && !c.Control:
			// A French keyboard types a digit with Shift, and types a bracket with AltGr and a digit's key.
			return s.JustPressed(c.Key) && typed == c.String() || pressed && !strings.ContainsAny(typed, "[]")
		}
		return pressed
	})
}

// keyLabels are the labels printed on the keys for which Ebitengine has another name.
var keyLabels = map[ebiten.Key]string{
	ebiten.KeyPageUp: "Page Up", ebiten.KeyPageDown: "Page Down", ebiten.KeyEscape: "Esc", ebiten.KeyEqual: "=",
}

// String returns the name that the help shows, such as "Ctrl-Shift-Z".
func (c Shortcut) String() string {
	if c.Char != 0 {
		return string(c.Char)
	}
	name := cmp.Or(keyLabels[c.Key], strings.TrimPrefix(c.Key.String(), "Digit"))
	return textfmt.Either(c.Control, "Ctrl-", "") + textfmt.Either(c.Shift, "Shift-", "") + name
}

// OtherLabel returns the label of the Shortcut's key if the user's keyboard has another alphabet, or else "".
func (c Shortcut) OtherLabel() string {
	if label := ebiten.KeyName(c.Key); strings.ContainsFunc(label, isNonLatinLetter) {
		return strings.ToUpper(label)
	}
	return ""
}
