// Package input holds one update's keyboard, mouse and clock as a value.
//
// [Reader] is the one place where the window asks Ebitengine for input. All other
// code is given a [State], so a test can drive it without a display.
package input

import (
	"io/fs"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
)

// State is the input of one update.
type State struct {
	Now time.Time

	Pointer      display.Vec // in points
	Wheel        display.Vec // in notches; a trackpad gives fractions of a notch
	Pressed      bool        // the left button went down in this update
	Down         bool        // the left button is down
	RightPressed bool        // the right button went down in this update

	// Keys are named by their labels: KeyZ is the key with Z on it, wherever the keyboard has that key.
	Keys                map[ebiten.Key]int // how many updates each key has been down; 1 is a new press
	Shift, Control, Alt bool               // Cmd counts as Control
	Text                string             // the characters that were typed
	Composition         string             // what the input method is still composing, such as half of a Korean syllable
	Clipboard           Clipboard

	Dropped        fs.FS // the files that were dropped on the window, or nil
	CloseRequested bool

	// [State.After] fills these in.
	Moved        bool    // the pointer has moved since the previous update
	IdleUpdates  int     // how many updates ago the mouse last moved, clicked or scrolled
	Typing       bool    // a key has been pressed since then
	Notches      int     // how many whole notches the wheel has now turned down; negative is up
	partialNotch float64 // how far the wheel has turned since the last whole notch
}

// After returns s with the fields that depend on the previous update filled in.
func (s State) After(previous State) State {
	s.Moved = s.Pointer != previous.Pointer
	s.IdleUpdates = previous.IdleUpdates + 1
	if s.Moved || s.Wheel != (display.Vec{}) || s.Pressed || s.RightPressed || s.Down != previous.Down {
		s.IdleUpdates = 0
	}
	s.Typing = s.IdleUpdates > 0 && (previous.Typing || s.Text != "" || len(s.Keys) > 0)
	turned := -s.Wheel.Y
	if turned*previous.partialNotch >= 0 { // a change of direction starts again from zero
		turned += previous.partialNotch
	}
	s.Notches = int(math.Round(turned*1e6) / 1e6) // so that ten steps of 0.1 make a notch
	s.partialNotch = turned - float64(s.Notches)
	return s
}

// Typed returns the characters that were typed, unless they are part of a shortcut with Ctrl.
func (s State) Typed() string {
	if s.Control && !s.Alt { // Windows reports AltGr as Ctrl-Alt
		return ""
	}
	return s.Text
}

// JustPressed reports whether a key went down in this update.
func (s State) JustPressed(key ebiten.Key) bool { return s.Keys[key] == 1 }

// Repeated is JustPressed with auto-repeat while the key is held.
func (s State) Repeated(key ebiten.Key) bool {
	const delay, interval = 24, 3 // updates
	held := s.Keys[key]
	return held == 1 || held > delay && held%interval == 0
}

// Arrows returns the direction of the arrow keys, with auto-repeat. Each
// result is -1, 0 or 1, and dy is positive for Up.
func (s State) Arrows() (dx, dy int64) {
	count := func(key ebiten.Key) int64 {
		if s.Repeated(key) {
			return 1
		}
		return 0
	}
	return count(ebiten.KeyArrowRight) - count(ebiten.KeyArrowLeft), count(ebiten.KeyArrowUp) - count(ebiten.KeyArrowDown)
}
