package widget

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// Controls is the state of the window's controls that lasts from one frame to the next: the
// field that has the keyboard, the control that is being dragged, and the menu that is open.
type Controls struct {
	toast *Toast
	frame *Context    // the latest
	in    input.State // the latest

	focus      TextField // has the keyboard, unless its ID is ""
	focusDrawn bool      // it has been drawn since it got the keyboard
	editor     Field
	drag       *Action // or nil
	menu       *menu   // or nil
}

// NewControls returns Controls that show in a Toast why a field's text was refused.
func NewControls(toast *Toast) *Controls { return &Controls{toast: toast, frame: &Context{}} }

// Begin starts a frame. While something else is being dragged, no control reacts to the pointer.
func (s *Controls) Begin(list *display.List, pointer display.Vec, dragging bool) *Context {
	s.frame = &Context{controls: s, list: list, pointer: pointer, dragging: dragging || s.drag != nil}
	return s.frame
}

// End finishes a frame. It draws the open menu, and takes the keyboard from a field that has disappeared.
func (s *Controls) End() {
	if drawn := s.focusIndex() >= 0; drawn || !s.focusDrawn {
		s.focusDrawn = drawn
	} else {
		s.blur()
	}
	if s.menu != nil {
		s.menu.draw(s.frame)
	}
}

func (s *Controls) focusIndex() int {
	return slices.IndexFunc(s.frame.fields, func(f TextField) bool { return f.ID == s.focus.ID })
}

// Caret returns where the latest frame drew a caret. It is empty if no field has the keyboard.
func (s *Controls) Caret() display.Rect { return s.frame.caret }

// Hovered returns the Action of the control that is being dragged or is under the pointer, or nil.
func (s *Controls) Hovered() *Action {
	if s.drag != nil {
		return s.drag
	}
	return s.frame.hovered
}

// MenuIsOpen reports whether a menu or a choice's list is open.
func (s *Controls) MenuIsOpen() bool { return s.menu != nil }

// Focus gives a field the keyboard, and selects its text.
func (s *Controls) Focus(f TextField) {
	if s.focus.ID != f.ID {
		s.focus, s.focusDrawn = f, false
		s.editor.Suggest(f.Text)
	}
}

// Interrupt ends any drag, closes the menu, and discards what is being typed.
func (s *Controls) Interrupt() {
	s.drag, s.menu = nil, nil
	s.blur()
}

func (s *Controls) blur() { s.focus, s.focusDrawn = TextField{}, false }

// HandleInput applies an update's input to the controls of the latest frame. It reports
// whether they have used the keys, and whether they have used the buttons and the wheel.
func (s *Controls) HandleInput(in input.State) (usedKeys, usedPointer bool) {
	s.in = in
	usedKeys = true
	switch {
	case s.menu != nil:
		s.menu.handleKeys(s, in)
	case s.focus.ID == "":
		usedKeys = false
	case in.Control && in.JustPressed(ebiten.KeyS):
		usedKeys = !s.commit() // so that the saved file includes what has just been typed
	default:
		s.handleTyping(in)
	}
	return usedKeys, s.handlePointer(in)
}

func (s *Controls) handleTyping(in input.State) {
	before := s.editor.Text()
	if s.editor.HandleInput(in); s.focus.Change != nil && s.editor.Text() != before {
		s.focus.Change(s.editor.Text())
	}
	if s.focus.Keys != nil {
		s.focus.Keys(in)
	}
	switch hovered := s.frame.hovered; {
	case in.Triggered(input.Cancel, false):
		s.blur()
	case in.Triggered(input.Accept, false):
		s.commit()
	case in.JustPressed(ebiten.KeyTab):
		fields, next := s.frame.fields, s.focusIndex()+1
		if in.Shift {
			next += 2*len(fields) - 2
		}
		if s.commit() && len(fields) > 0 {
			s.Focus(fields[next%len(fields)])
		}
	case in.RightPressed || in.Pressed && (hovered == nil || hovered.fieldID != s.focus.ID):
		s.commit()
		s.blur()
	}
}

// commit hands over the text, if it has changed. If the text is refused, the field keeps the keyboard.
func (s *Controls) commit() bool {
	f, text := s.focus, s.editor.Text()
	if f.Commit != nil && text != f.Text && !s.toast.OK(f.Commit(strings.TrimSpace(text))) {
		return false
	}
	s.blur()
	return true
}

func (s *Controls) handlePointer(in input.State) (used bool) {
	if dragged := s.drag; dragged != nil && (in.Pressed || !in.Down) {
		if s.drag = nil; dragged.Drop != nil {
			dragged.Drop(in)
		}
	}
	switch frame := s.frame; {
	case s.drag != nil:
		s.drag.Drag(in)
	case in.Pressed && frame.hovered != nil:
		if frame.hovered.Do != nil {
			frame.hovered.Do()
		}
		if frame.hovered.Drag != nil {
			s.drag = frame.hovered
			s.drag.Drag(in)
		}
	case s.menu != nil && (in.Pressed || in.RightPressed):
		s.menu = nil
	case in.RightPressed && frame.rightClick != nil:
		s.OpenMenu(display.Around(in.Pointer, 0), frame.rightClick())
	case in.Wheel != (display.Vec{}) && frame.wheel != nil:
		frame.wheel(in.Notches)
	default:
		return s.menu != nil
	}
	return true
}
