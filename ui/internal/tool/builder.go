package tool

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// grabDistance is how near the pointer must be to an outline or a handle, in points.
const grabDistance = 8

// Builder edits a scenario's items on the canvas. It owns the active tool, and the points drawn with that tool so far.
type Builder struct {
	workspaces *workspace.Set
	dialogs    *dialog.Host
	toast      *widget.Toast

	tool   *Tool // nil selects and moves items
	points []geom.Point
	gridCm int32
}

// NewBuilder returns a Builder that acts on whichever workspace is shown.
func NewBuilder(workspaces *workspace.Set, dialogs *dialog.Host, toast *widget.Toast) *Builder {
	return &Builder{workspaces: workspaces, dialogs: dialogs, toast: toast}
}

// Tool returns the active Tool, or nil.
func (b *Builder) Tool() *Tool { return b.tool }

// SetTool activates a Tool, and discards an unfinished drawing. Nil goes back to selecting.
func (b *Builder) SetTool(t *Tool) { b.tool, b.points = t, nil }

// Finish adds what has been drawn, if it has enough points.
func (b *Builder) Finish() {
	if t, points := b.tool, b.points; t != nil && len(points) >= t.stroke.minPoints() {
		if b.points = nil; !t.stays {
			b.tool = nil
		}
		t.add(b, points)
	}
}

// DeleteSelected deletes the selected items, with the steps and expectations that name them.
func (b *Builder) DeleteSelected() {
	w := b.workspaces.Current()
	refs := yamledit.Refs(w.Items().List())
	var others []string
	if len(refs) == 0 || !b.edit(func(text *yamledit.Editor) {
		count := map[yamledit.Section]int{yamledit.Script: text.Len(yamledit.Script), yamledit.Expect: text.Len(yamledit.Expect)}
		for _, ref := range refs {
			count[ref.Section]--
		}
		text.Delete(refs...)
		for _, s := range []yamledit.Section{yamledit.Script, yamledit.Expect} {
			if n := count[s] - text.Len(s); n > 0 {
				others = append(others, textfmt.Count(n, textfmt.Either(s == yamledit.Script, "step", "expectation")))
			}
		}
	}) {
		return
	}
	if w.Items().Select(); slices.ContainsFunc(refs, func(r yamledit.Ref) bool { return r.Section == yamledit.Entities || r.Section == yamledit.Crowds }) {
		w.Selection().Clear() // the observer may be gone
	}
	if others != nil {
		b.toast.Show(fmt.Sprintf("Also deleted %s that named %s. Press Ctrl-Z to undo.", strings.Join(others, " and "), textfmt.Either(len(refs) == 1, "it", "them")))
	}
}

// edit changes the scenario, and reports whether the change was accepted.
func (b *Builder) edit(change func(*yamledit.Editor)) bool {
	return b.toast.OK(b.workspaces.Current().Editor().EditInitialState(change))
}

// takesPress reports whether a press on the canvas edits the scenario's items. Otherwise it acts on the running world.
func (b *Builder) takesPress(pointer display.Vec) bool {
	w := b.workspaces.Current()
	return w.Building() || b.tool != nil || handleAt(w, pointer) != nil
}

// press handles a press on the canvas. Entity is the id of the entity under the pointer, or "".
func (b *Builder) press(in input.State, entity string) gesture {
	w := b.workspaces.Current()
	if b.tool != nil {
		return b.useTool(w, in.Pointer)
	}
	if h := handleAt(w, in.Pointer); h != nil && !in.Shift {
		return &handleDrag{b: b, handle: h, last: b.groundAt(in.Pointer)}
	}
	ref := itemAt(w, in.Pointer, entity)
	switch {
	case ref.Section == "" && in.Shift:
		return &boxDrag{w, in.Pointer, in.Pointer}
	case ref.Section == "":
		return &pan{w, in.Pointer}
	}
	g := &itemDrag{b: b, onClick: []yamledit.Ref{ref}, start: pointerPosition(w, in.Pointer)}
	if in.Shift {
		g.onClick = workspace.Toggled(w.Items().List(), ref)
	}
	if !w.Items().Refs()[ref] {
		w.Items().Select(g.onClick...)
	}
	g.anchor = append(shownPoints(w, []yamledit.Item{w.Editor().Scenario().Item(ref)})[0], g.start)[0]
	g.last = g.anchor
	return g
}

func (b *Builder) useTool(w *workspace.Workspace, pointer display.Vec) gesture {
	at := b.groundAt(pointer)
	if b.tool.stroke.dragged() {
		b.points = []geom.Point{at}
		return strokeDrag{b}
	}
	repeated := slices.ContainsFunc(b.points, func(p geom.Point) bool { return isNear(w, p, pointer) })
	if !repeated {
		b.points = append(b.points, at)
	}
	if repeated || b.tool.stroke == clickStroke {
		b.Finish()
	}
	return nil
}

// strokeDrag drags out the second point of a line or a box.
type strokeDrag struct{ b *Builder }

func (strokeDrag) drag(input.State) {}

func (g strokeDrag) end(in input.State, clicked bool) {
	b := g.b
	b.points = append(b.points, b.groundAt(in.Pointer))
	if clicked || len(b.points) != 2 {
		b.points = nil
	}
	b.Finish()
}

// itemDrag drags the selected items.
type itemDrag struct {
	b       *Builder
	onClick []yamledit.Ref // what to select if this turns out to be a click
	start   geom.Point     // of the pointer

	anchor, last geom.Point // where the grabbed item was at first, and where it is now
}

func (g *itemDrag) drag(in input.State) {
	if g.b.workspaces.Current().CaughtUp() { // otherwise edits would pile up
		g.moveTo(in.Pointer)
	}
}

func (g *itemDrag) moveTo(pointer display.Vec) {
	to := snapToGrid(offsetBetween(g.start, pointerPosition(g.b.workspaces.Current(), pointer)).apply(g.anchor), g.b.gridCm)
	if to != g.last {
		g.b.moveSelected(offsetBetween(g.last, to))
	}
	g.last = to
}

func (g *itemDrag) end(in input.State, clicked bool) {
	if clicked {
		g.b.workspaces.Current().Items().Select(g.onClick...)
		return
	}
	g.moveTo(in.Pointer)
	g.b.cutGapForSelected()
}

// handleDrag drags a handle of the selected item.
type handleDrag struct {
	b      *Builder
	handle *handle
	last   geom.Point
}

func (g *handleDrag) drag(in input.State) {
	if g.b.workspaces.Current().CaughtUp() { // otherwise edits would pile up
		g.moveTo(in.Pointer)
	}
}

func (g *handleDrag) moveTo(pointer display.Vec) {
	if to := g.b.groundAt(pointer); to != g.last {
		g.b.edit(func(text *yamledit.Editor) { g.handle.move(text, to) })
		g.last = to
	}
}

func (g *handleDrag) end(in input.State, clicked bool) {
	if !clicked {
		g.moveTo(in.Pointer)
		g.b.cutGapForSelected()
	}
}

// pointerPosition returns the position under the pointer, rounded to suit the zoom.
func pointerPosition(w *workspace.Workspace, pointer display.Vec) geom.Point {
	v := w.Viewport()
	return v.Camera().RoundPosition(v.Camera().ToWorld(pointer, v.Area()))
}

// groundAt returns the position on the floor under the pointer, snapped to the grid.
func (b *Builder) groundAt(pointer display.Vec) geom.Point {
	w := b.workspaces.Current()
	return w.Viewport().OnFloor(snapToGrid(pointerPosition(w, pointer), b.gridCm), w.Snapshot())
}

func isNear(w *workspace.Workspace, p geom.Point, pointer display.Vec) bool {
	return w.Viewport().ToScreen(p).Sub(pointer).Len() < grabDistance
}

// outline returns the corners of a wall, or of a crowd's area. Other items have no outline.
func outline(item yamledit.Item) []geom.Point {
	switch item.Section {
	case yamledit.Walls:
		return []geom.Point{item.Point("from"), item.Point("to")}
	case yamledit.Crowds:
		return crowdArea(item)
	default:
		return nil
	}
}
