package tool

import (
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/workspace"
)

// moveMethod is how a dragged entity gets to the pointer.
type moveMethod uint8

const (
	placing     moveMethod = iota // it is put at the pointer on every tick
	walking                       // it walks there through the solver
	teleporting                   // it teleports there on release
)

// entityDrag drags an entity of the running world.
type entityDrag struct {
	c        *Controller
	w        *workspace.Workspace
	id       string
	player   bool
	method   moveMethod
	viewport display.Rect // the side of the split view in which the drag began
	offset   display.Vec  // from the pointer to the entity, so that the entity does not jump when it is grabbed

	placed, target geom.Point
	snappedTo      string
	onShiftClick   func() // or nil
}

// startEntityDrag selects an entity. A player becomes the observer only after a click,
// so that one player can be dragged across the rings of another.
func (c *Controller) startEntityDrag(w *workspace.Workspace, id string, viewport display.Rect) gesture {
	b, _ := w.Snapshot().Body(id)
	g := &entityDrag{
		c: c, w: w, id: id, player: b.Player, viewport: viewport, placed: b.Pos, target: b.Pos,
		offset: w.Viewport().Camera().ToScreen(b.Pos, viewport).Sub(c.in.Pointer),
	}
	if shiftSelects(w, c.in) {
		refs := workspace.Toggled(w.Items().List(), w.Editor().Scenario().FindEntity(id))
		g.onShiftClick = func() { w.Items().Select(refs...) }
	}
	w.Selection().SelectSubject(id)
	if c.in.Alt {
		g.method = teleporting
	} else if c.in.Shift {
		g.method = walking
	}
	return g
}

// entityDrag returns the gesture if an entity is being moved, or else nil.
func (c *Controller) entityDrag() *entityDrag {
	if g, ok := c.gesture.(*entityDrag); ok && c.moved {
		return g
	}
	return nil
}

func (g *entityDrag) drag(in input.State) {
	g.updateTarget(in)
	if g.method == walking {
		g.c.setWalkTarget(g.id, g.target)
	} else if g.method == placing && !g.w.Playback().Playing() && g.target != g.placed && g.w.CaughtUp() {
		g.place(nextStep(g.w)) // while paused, each move is one tick
	}
}

func (g *entityDrag) end(in input.State, clicked bool) {
	if clicked {
		if g.onShiftClick != nil {
			g.onShiftClick()
		} else if g.player {
			g.w.Selection().SelectObserver(g.id)
		}
		return
	}
	g.updateTarget(in)
	switch {
	case g.method == teleporting:
		g.c.toast.OK(g.w.Editor().AddCommand(nextStep(g.w), editor.Command{Verb: editor.Teleport, ID: g.id, At: g.target}))
	case g.method == walking:
		g.c.setWalkTarget(g.id, g.target)
	case g.target != g.placed:
		g.place(nextStep(g.w))
	}
	g.c.toast.OK(g.w.Editor().CommitDrag())
}

func (g *entityDrag) updateTarget(in input.State) {
	const snapDistance = 4 // points
	camera := g.w.Viewport().Camera()
	at := camera.ToWorld(in.Pointer.Add(g.offset), g.viewport)
	at.Z = g.target.Z
	at, g.snappedTo = camera.RoundPosition(at), ""
	if !in.Control && g.method != walking {
		at, g.snappedTo = g.w.Snapshot().Snap(at, snapDistance*camera.CmPerPoint())
	}
	g.target = g.w.Viewport().OnFloor(at, g.w.Snapshot())
}

func (g *entityDrag) place(step int) {
	g.w.Editor().Place(step, g.id, g.target)
	g.placed = g.target
}

// HoldDraggedEntity keeps a dragged entity under the pointer. Call it for each step that is played.
func (c *Controller) HoldDraggedEntity() {
	if g := c.entityDrag(); g != nil && g.method == placing {
		g.place(g.w.Playback().Step())
	}
}

// Nudge moves the selected entity on the next tick. In Build mode, it moves the selected items.
func (c *Controller) Nudge(dxCm, dyCm int64) {
	w := c.workspaces.Current()
	if w.Building() {
		c.builder.moveSelected(offset{dxCm, dyCm})
		return
	}
	id, p := w.Selection().Focus().Selected, w.Playback()
	from, placed := w.Editor().PlacedAt(p.Step(), id) // the snapshot may lag behind a key that is held
	if !placed {
		b, alive := w.Snapshot().Body(id)
		if !alive || w.Snapshot().Step != p.Step() && !p.Playing() {
			return
		}
		from = b.Pos
	}
	w.Editor().Place(nextStep(w), id, from.Offset(dxCm, dyCm))
	c.toast.OK(w.Editor().CommitDrag())
}

// nextStep moves the playhead on by one step, and returns that step.
func nextStep(w *workspace.Workspace) int {
	p := w.Playback()
	p.Seek(p.Step() + 1)
	return p.Step()
}
