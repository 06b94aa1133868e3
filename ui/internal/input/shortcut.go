package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/textfmt"
)

// Shortcut is a key, and exactly the modifiers that must be down with it.
type Shortcut struct {
	Key            ebiten.Key
	Shift, Control bool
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

func shortcuts(keys []ebiten.Key, shift, control bool) (all Shortcuts) {
	for _, key := range keys {
		all = append(all, Shortcut{key, shift, control})
	}
	return all
}

// Triggered reports whether any of the shortcuts was pressed in this update.
// If repeat is set, a shortcut that is held triggers again at intervals.
func (s State) Triggered(shortcuts Shortcuts, repeat bool) bool {
	return slices.ContainsFunc(shortcuts, func(c Shortcut) bool {
		return (s.JustPressed(c.Key) || repeat && s.Repeated(c.Key)) && c.Shift == s.Shift && c.Control == s.Control
	})
}

// keyLabels are the labels printed on the keys for which Ebitengine has another name.
var keyLabels = map[ebiten.Key]string{
	ebiten.KeyComma: ",", ebiten.KeyPeriod: ".", ebiten.KeyBracketLeft: "[", ebiten.KeyBracketRight: "]",
	ebiten.KeyPageUp: "Page Up", ebiten.KeyPageDown: "Page Down", ebiten.KeyEscape: "Esc", ebiten.KeyEqual: "=",
}

// String returns the name that the help shows, such as "Ctrl-Shift-Z".
func (c Shortcut) String() string {
	name := cmp.Or(keyLabels[c.Key], strings.TrimPrefix(c.Key.String(), "Digit"))
	return textfmt.Either(c.Control, "Ctrl-", "") + textfmt.Either(c.Shift, "Shift-", "") + name
}
