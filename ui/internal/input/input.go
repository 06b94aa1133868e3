// Package input holds one update's keyboard, mouse and clock as a value.
//
// [Read] is the one place where the window asks Ebitengine for input. All other
// code is given a [State], so a test can drive it without a display.
package input

import (
	"io/fs"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/internal/display"
)

// State is the input of one update.
type State struct {
	Now time.Time

	Pointer display.Vec // in points
	Wheel   display.Vec // in notches
	Pressed bool        // the left button went down in this update
	Down    bool        // the left button is down

	Keys                map[ebiten.Key]int // how many updates each key has been down; 1 is a new press
	Shift, Control, Alt bool               // Cmd counts as Control
	Text                string             // the characters that were typed

	Dropped        fs.FS // the files that were dropped on the window, or nil
	CloseRequested bool

	// [State.After] fills these in.
	Moved       bool // the pointer has moved since the previous update
	IdleUpdates int  // how many updates ago the mouse last moved, clicked or scrolled
}

// Read returns the input of this update. Scale is the number of pixels in a point.
func Read(scale float64) State {
	x, y := ebiten.CursorPosition()
	s := State{
		Now:     time.Now(),
		Pointer: display.V(float64(x), float64(y)).Mul(1 / scale),
		Wheel:   display.V(ebiten.Wheel()),
		Pressed: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Down:    ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),

		Keys:    map[ebiten.Key]int{},
		Shift:   ebiten.IsKeyPressed(ebiten.KeyShift),
		Control: ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta),
		Alt:     ebiten.IsKeyPressed(ebiten.KeyAlt),
		Text:    string(ebiten.AppendInputChars(nil)),

		Dropped:        ebiten.DroppedFiles(),
		CloseRequested: ebiten.IsWindowBeingClosed(),
	}
	for _, key := range inpututil.AppendPressedKeys(nil) {
		s.Keys[key] = inpututil.KeyPressDuration(key)
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) { // a quick press may be over already
		s.Keys[key] = 1
	}
	return s
}

// After returns s with the fields that depend on the previous update filled in.
func (s State) After(previous State) State {
	s.Moved = s.Pointer != previous.Pointer
	s.IdleUpdates = previous.IdleUpdates + 1
	if s.Moved || s.Wheel != (display.Vec{}) || s.Pressed || s.Down != previous.Down {
		s.IdleUpdates = 0
	}
	return s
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
