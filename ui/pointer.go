package ui

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/internal/display"
	"aoiviz/internal/view"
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
		if !a.overlay.card.Contains(at) {
			a.overlay.show(nil)
		}
	default:
		return a.click()
	}
	return nil
}

// click carries out the intent under the pointer.
func (a *app) click() gesture {
	at := a.pointer.at
	if _, gauge := a.hit.Click.(view.DragSlice); !gauge && a.building && a.layout.Canvas.Contains(at) {
		return a.pressToBuild()
	}
	switch intent := a.hit.Click.(type) {
	case view.PinExpectation:
		a.pin(intent.Sees)
	case view.ToggleFilter:
		filter.do(a)
	case view.DragSlice:
		slicing{intent}.drag(a)
		return slicing{intent}
	case view.SelectSolverJob:
		a.playing, a.job = false, intent.Job
	case view.SelectWorkerStep:
		a.inside = intent.Step
	case view.SelectWorker:
		a.toggleMode(view.ModeWorker(intent.Worker))
	case view.Scrub:
		return a.scrub(intent)
	case view.JumpTo:
		if list, ok := a.hit.Scroll.(view.ScrollList); ok {
			a.scrollList(list, 0) // so that the list stays under the pointer
		}
		a.follow(intent)
	case view.PickEntity:
		if !controlHeld() {
			return a.grab(intent.ID)
		}
		a.focus.Subject = intent.ID
	case view.SetDoor:
		a.setDoor(intent.ID, intent.Open)
	case nil:
		if a.layout.Canvas.Contains(at) {
			return &panning{last: at}
		}
	}
	return nil
}

func (a *app) turnWheel() {
	const perNotch, mostNotches = 1.2, 4
	at, wheel := a.pointer.at, a.pointer.wheel
	notches := min(max(wheel.Y, -mostNotches), mostNotches)
	down := cmp.Compare(0, notches) // 1 or −1, or 0 if it was turned sideways
	switch intent := a.hit.Scroll.(type) {
	case view.ZoomCanvas:
		a.camera.Zoom(math.Pow(perNotch, notches), at, intent.Viewport)
	case view.StepThroughTick:
		a.stepWorkers(down)
	case view.ScrollList:
		a.scrollList(intent, down*int(math.Ceil(math.Abs(notches))))
	case view.ZoomTimeline:
		if ebiten.IsKeyPressed(ebiten.KeyShift) || math.Abs(wheel.X) > math.Abs(wheel.Y) {
			a.setSpan(a.span().Shift(-(wheel.X + notches) / 10))
		} else {
			a.setSpan(a.span().Zoom(math.Pow(perNotch, notches), at.X, intent.Track))
		}
	}
}

func (w *workspace) scrollList(list view.ScrollList, notches int) {
	if w.scroll == nil {
		w.scroll = map[view.ListID]int{}
	}
	w.scroll[list.List] = list.First + notches*list.RowsPerNotch
}

func (a *app) cursor() ebiten.CursorShapeType {
	switch {
	case a.tool != nil && a.layout.Canvas.Contains(a.pointer.at) && !a.overlay.modal():
		return ebiten.CursorShapeCrosshair
	case a.pointer.carried() != nil || a.hit.Entity() != "":
		return ebiten.CursorShapeMove
	case a.button != nil || a.hit.Clickable():
		return ebiten.CursorShapePointer
	}
	return ebiten.CursorShapeDefault
}
