package ui

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/internal/display"
)

// pointer is the mouse, as this update found it.
type pointer struct {
	at, wheel     display.Vec
	pressed, down bool // the left button: just now, and still
	tapped        bool // it moved and was pressed within one update, as a pen does
	parked        bool // it has not moved since a jump, so what it is on is chance
	rested        int  // updates since it last did anything

	gesture gesture
	start   display.Vec // of the gesture
	moved   bool        // far enough from start that this is no click
}

// gesture is what the button is being held down for.
type gesture interface {
	// drag is called on every update once the pointer has moved.
	drag(a *app)
	// end is called on release; clicked if it never moved.
	end(a *app, clicked bool)
}

// read reports whether the pointer has done anything since the last update.
func (p *pointer) read(scale float64) bool {
	x, y := ebiten.CursorPosition()
	at := display.V(float64(x), float64(y)).Mul(1 / scale)
	p.wheel = display.V(ebiten.Wheel())
	p.pressed = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	down := ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)

	active := at != p.at || p.wheel != display.Vec{} || p.pressed || down != p.down
	p.parked = p.parked && at == p.at
	p.tapped = p.pressed && at != p.at
	p.at, p.down = at, down
	p.rested++
	if active {
		p.rested = 0
	}
	return active
}

func (a *app) usePointer() {
	p := &a.pointer
	if p.pressed || !p.down {
		a.release()
	}
	if p.pressed {
		p.start, p.moved = p.at, false
		p.gesture = a.press()
	}
	const slop = 3
	p.moved = p.moved || p.at.Sub(p.start).Len() > slop
	if p.gesture != nil && p.moved {
		p.gesture.drag(a)
	}
	if p.wheel != (display.Vec{}) && !a.overlay.modal() {
		a.turnWheel()
	}
}

// release ends the gesture, if there is one.
func (a *app) release() {
	if p := &a.pointer; p.gesture != nil {
		p.gesture.end(a, !p.moved)
		p.gesture = nil
	}
}

// press acts on what is under the pointer, and returns the gesture that begins.
func (a *app) press() gesture {
	at := a.pointer.at
	switch {
	case a.button != nil:
		a.button.do(a)
	case a.overlay.modal():
		if !a.overlay.card.Holds(at) {
			a.overlay.show(nil)
		}
	case a.hot.Pin != nil:
		a.pin(*a.hot.Pin)
	case a.hot.Filter:
		filter.do(a)
	case a.hot.Slice:
		slicing{}.drag(a)
		return slicing{}
	case a.hot.Job > 0:
		a.playing, a.job = false, a.hot.Job
	case a.hot.Inside > 0:
		a.inside = a.hot.Inside
	case a.hot.Worker != nil && a.worker != nil && *a.hot.Worker == *a.worker:
		a.worker = nil
	case a.hot.Worker != nil:
		a.worker = a.hot.Worker
	case a.layout.Track().Holds(at):
		return a.scrub()
	case a.hot.Jump != nil:
		a.scroll = new(a.scene().FirstListed(a.layout)) // so that the list stays under the pointer
		a.follow(*a.hot.Jump)
	case a.building && a.layout.Canvas.Holds(at):
		return a.pressToBuild()
	case a.hot.Entity != "" && controlHeld():
		a.focus.Subject = a.hot.Entity
	case a.hot.Entity != "":
		return a.grab(a.hot.Entity)
	case a.hot.Door != nil:
		a.setDoor(a.hot.Door.ID, !a.hot.Door.Clear)
	case a.layout.Canvas.Holds(at):
		return &panning{last: at}
	}
	return nil
}

func (a *app) turnWheel() {
	const perNotch, mostNotches = 1.2, 4
	at, wheel := a.pointer.at, a.pointer.wheel
	notches := min(max(wheel.Y, -mostNotches), mostNotches)
	down := cmp.Compare(0, notches) // 1 or −1, or 0 if it was turned sideways
	switch {
	case a.layout.Canvas.Holds(at):
		a.camera.Zoom(math.Pow(perNotch, notches), at, a.layout.ViewAt(at))
	case a.layout.Inspector.Holds(at) && a.solving:
		a.stepWorkers(down)
	case a.layout.Inspector.Holds(at):
		a.scroll = new(a.scene().FirstListed(a.layout) + down*int(math.Ceil(math.Abs(notches))))
	case a.layout.Inside.Holds(at) && a.client && a.inside == 0:
		a.mailScroll = max(a.mailScroll+3*down, 0)
	case a.layout.Inside.Holds(at):
		a.stepWorkers(down)
	case !a.layout.Timeline.Holds(at):
	case ebiten.IsKeyPressed(ebiten.KeyShift) || math.Abs(wheel.X) > math.Abs(wheel.Y):
		a.setSpan(a.span().Shift(-(wheel.X + notches) / 10))
	default:
		a.setSpan(a.span().Zoom(math.Pow(perNotch, notches), at.X, a.layout.Track()))
	}
}

func (a *app) cursor() ebiten.CursorShapeType {
	switch {
	case a.tool != nil && a.layout.Canvas.Holds(a.pointer.at) && !a.overlay.modal():
		return ebiten.CursorShapeCrosshair
	case a.pointer.carried() != nil || a.hot.Entity != "":
		return ebiten.CursorShapeMove
	case a.button != nil || a.hot.Clickable():
		return ebiten.CursorShapePointer
	}
	return ebiten.CursorShapeDefault
}
