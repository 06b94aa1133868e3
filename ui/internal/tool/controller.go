// Package tool turns pointer input on the canvas and the panels into changes to a workspace.
//
// Package render says what is under the pointer, as an intent such as "jump to this
// tick". The [Controller] carries that intent out, and owns the drag that may follow.
// The [Builder] owns the tools of Build mode.
package tool

import (
	"cmp"
	"math"

	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// gesture is what the left button is being held down for.
type gesture interface {
	// drag is called on every update after the pointer has moved.
	drag(in input.State)
	// end is called on release. Clicked means that the pointer never moved.
	end(in input.State, clicked bool)
}

// Controller owns the gesture in progress.
type Controller struct {
	workspaces *workspace.Set
	builder    *Builder
	toast      *widget.Toast

	in      input.State // the latest
	gesture gesture     // or nil
	start   display.Vec // where the gesture began
	moved   bool        // the pointer has gone too far from start for a click
	walk    *walkTo     // or nil; it may continue after its gesture has ended
}

// NewController returns a Controller that acts on whichever workspace is shown.
func NewController(workspaces *workspace.Set, builder *Builder, toast *widget.Toast) *Controller {
	return &Controller{workspaces: workspaces, builder: builder, toast: toast}
}

// HandleInput continues or ends the gesture. Call it on every update, before [Controller.Press].
func (c *Controller) HandleInput(in input.State) {
	const clickTolerance = 3 // points
	c.in = in
	if in.Pressed || !in.Down {
		c.Release()
	}
	if c.gesture == nil {
		return
	}
	if c.moved = c.moved || in.Pointer.Sub(c.start).Len() > clickTolerance; c.moved {
		c.gesture.drag(in)
		c.reportActivity()
	}
}

// Press carries out the intent under the pointer, which may start a gesture.
func (c *Controller) Press(hit view.Hit, layout render.Layout) {
	c.start, c.moved = c.in.Pointer, false
	c.gesture = c.startGesture(c.workspaces.Current(), hit, layout)
	c.reportActivity()
}

func (c *Controller) startGesture(w *workspace.Workspace, hit view.Hit, layout render.Layout) gesture {
	in, p := c.in, w.Playback()
	onCanvas := layout.Canvas.Contains(in.Pointer)
	if _, onGauge := hit.Click.(view.DragSlice); onCanvas && !onGauge && c.builder.takesPress(in.Pointer) {
		return c.builder.press(in, hit.Entity())
	}
	switch intent := hit.Click.(type) {
	case view.PickEntity:
		if !in.Control {
			return c.startEntityDrag(w, intent.ID, layout.ViewportAt(in.Pointer))
		}
		w.Selection().SetSubject(intent.ID)
	case view.SetDoor:
		p.Seek(p.Step() + 1)
		c.toast.OK(w.Editor().AddCommand(p.Step(), editor.Command{Verb: editor.SetDoor, ID: intent.ID, Open: intent.Open}))
	case view.Scrub:
		return startScrub(w, intent, in, c.toast)
	case view.JumpTo:
		if list, ok := hit.Scroll.(view.ScrollList); ok {
			w.Scroll().Move(list, 0) // so that the row stays under the pointer
		}
		w.JumpTo(intent)
	case view.DragSlice:
		g := sliceDrag{w, intent}
		g.drag(in)
		return g
	case view.SelectWorker:
		w.ToggleMode(view.ModeWorker(intent.Worker))
	case view.SelectWorkerStep:
		p.SetWorkerStep(intent.Step)
	case view.SelectSolverJob:
		p.Pause()
		p.SetSolverJob(intent.Job)
	case view.PinExpectation:
		w.PinExpectation(intent.Sees)
	case view.ToggleFilter:
		w.Selection().ToggleFilter()
	case nil:
		if onCanvas && shiftSelects(w, in) {
			return &boxDrag{w, in.Pointer, in.Pointer}
		} else if onCanvas {
			return &pan{w, in.Pointer}
		}
	}
	return nil
}

// shiftSelects reports whether Shift is down, and adds items to the selection.
func shiftSelects(w *workspace.Workspace, in input.State) bool {
	return in.Shift && w.Layout() == workspace.DesignLayout && w.Editor().Editable()
}

// Scroll carries out the wheel's intent.
func (c *Controller) Scroll(intent view.ScrollIntent) {
	const zoomPerNotch, maxNotches = 1.2, 4
	w, at, wheel := c.workspaces.Current(), c.in.Pointer, c.in.Wheel
	notches := min(max(wheel.Y, -maxNotches), maxNotches)
	switch intent := intent.(type) {
	case view.ZoomCanvas:
		w.Viewport().Camera().Zoom(math.Pow(zoomPerNotch, notches), at, intent.Viewport)
	case view.ZoomTimeline:
		if p := w.Playback(); c.in.Shift || math.Abs(wheel.X) > math.Abs(wheel.Y) {
			p.Zoom(p.Span().Shift(-(wheel.X + notches) / 10))
		} else {
			p.Zoom(p.Span().Zoom(math.Pow(zoomPerNotch, notches), at.X, intent.Track))
		}
	case view.StepThroughTick:
		if c.in.Notches != 0 {
			w.StepThroughTick(cmp.Compare(c.in.Notches, 0))
		}
	case view.ScrollList:
		w.Scroll().Move(intent, c.in.Notches)
	}
}

// Release ends the gesture as if the button had come up.
func (c *Controller) Release() {
	if c.gesture != nil {
		c.gesture.end(c.in, !c.moved)
		c.gesture = nil
		c.reportActivity()
	}
}

// Interrupt ends the gesture, and stops leading a walking pawn.
func (c *Controller) Interrupt() {
	c.Release()
	c.walk = nil
	c.reportActivity()
}

// Dragging reports whether a gesture is in progress.
func (c *Controller) Dragging() bool { return c.gesture != nil }

// Activity returns what the user is in the middle of.
func (c *Controller) Activity() workspace.Activity {
	_, scrubbing := c.gesture.(scrub)
	return workspace.Activity{Dragging: c.Dragging(), Scrubbing: scrubbing, MovingEntity: c.entityDrag() != nil, Walking: c.walk != nil}
}

func (c *Controller) reportActivity() { c.workspaces.Current().SetActivity(c.Activity()) }

// Annotate adds what the gesture shows to a scene.
func (c *Controller) Annotate(scene *view.Scene) {
	if g := c.entityDrag(); g != nil {
		scene.SnappedTo = g.snappedTo
		if g.method != placing {
			scene.Destination = new(g.target)
		}
	}
}
