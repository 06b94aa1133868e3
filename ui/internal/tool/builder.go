package tool

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// grabDistance is how near the pointer must be to an outline or a handle, in points.
const grabDistance = 8

// Builder edits a scenario's initial state on the canvas. It owns the active tool, and the points drawn with that tool so far.
type Builder struct {
	workspaces *workspace.Set
	dialogs    *dialog.Host
	toast      *widget.Toast

	tool   *Tool // nil selects and moves items
	points []geom.Point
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
		b.SetTool(nil)
		t.add(b, points)
	}
}

// DeleteSelected deletes the selected item, with the steps and expectations that name it.
func (b *Builder) DeleteSelected() {
	w := b.workspaces.Current()
	item, before := w.Selection().Item(), w.Editor().Scenario()
	if !w.Building() || item.Section == "" {
		return
	}
	b.edit(func(text *yamledit.Editor) { text.Delete(item) })
	w.Selection().Clear()
	removed := func(s yamledit.Section) int { return len(before.Items(s)) - len(w.Editor().Scenario().Items(s)) }
	if steps, expectations := removed(yamledit.Script), removed(yamledit.Expect); steps+expectations > 0 {
		b.toast.Show(fmt.Sprintf("Also deleted %s and %s that named it. Press Ctrl-Z to undo.",
			textfmt.Count(steps, "step"), textfmt.Count(expectations, "expectation")))
	}
}

func (b *Builder) edit(change func(*yamledit.Editor)) {
	b.toast.OK(b.workspaces.Current().Editor().EditInitialState(change))
}

// press handles a press on the canvas. Entity is the id of the entity under the pointer, or "".
func (b *Builder) press(pointer display.Vec, entity string) gesture {
	w := b.workspaces.Current()
	if b.tool != nil {
		return b.useTool(w, pointer)
	}
	if h := handleAt(w, pointer); h != nil {
		return &itemDrag{b: b, w: w, handle: h, last: groundAt(w, pointer)}
	}
	w.Selection().SelectItem(itemAt(w, pointer, entity))
	switch item := selectedItem(w); item.Section {
	case "":
		return &pan{w, pointer}
	case yamledit.Entities:
		w.Selection().Select(item.Text("id"), w.Snapshot())
	default:
	}
	return &itemDrag{b: b, w: w, last: groundAt(w, pointer)}
}

func (b *Builder) useTool(w *workspace.Workspace, pointer display.Vec) gesture {
	at := groundAt(w, pointer)
	if b.tool.stroke.dragged() {
		b.points = []geom.Point{at}
		return strokeDrag{b, w}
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

// moveSelected moves the selected item along the ground.
func (b *Builder) moveSelected(dxCm, dyCm int64) {
	w := b.workspaces.Current()
	item := selectedItem(w)
	moved := func(p geom.Point) geom.Point { return p.Offset(dxCm, dyCm) }
	b.edit(func(text *yamledit.Editor) {
		switch edge := outline(item); {
		case item.Section == yamledit.Walls:
			text.Set(item.Ref, "from", formatXY(moved(edge[0])))
			text.Set(item.Ref, "to", formatXY(moved(edge[1])))
		case edge != nil:
			text.Set(item.Ref, "area", formatBox(moved(edge[0]), moved(edge[2])))
		case item.Section == yamledit.Entities || item.Section == yamledit.Blocks:
			text.Set(item.Ref, "at", yamledit.At(w.Viewport().OnFloor(moved(item.Point("at")), w.Snapshot())))
		}
	})
}

// strokeDrag drags out the second point of a line or a box.
type strokeDrag struct {
	b *Builder
	w *workspace.Workspace
}

func (strokeDrag) drag(input.State) {}

func (g strokeDrag) end(in input.State, clicked bool) {
	b := g.b
	b.points = append(b.points, groundAt(g.w, in.Pointer))
	if clicked || len(b.points) != 2 {
		b.points = nil
	}
	b.Finish()
}

// itemDrag drags the selected item, or one of its handles.
type itemDrag struct {
	b      *Builder
	w      *workspace.Workspace
	handle *handle // nil drags the whole item
	last   geom.Point
}

func (g *itemDrag) drag(in input.State) {
	if g.w.CaughtUp() { // otherwise edits would pile up
		g.end(in, false)
	}
}

func (g *itemDrag) end(in input.State, clicked bool) {
	to := groundAt(g.w, in.Pointer)
	switch {
	case clicked || to == g.last:
	case g.handle != nil:
		g.b.edit(func(text *yamledit.Editor) { g.handle.move(text, to) })
	default:
		g.b.moveSelected(g.last.To(to))
	}
	g.last = to
}

func selectedItem(w *workspace.Workspace) yamledit.Item {
	return w.Editor().Scenario().Item(w.Selection().Item())
}

// groundAt returns the position on the floor under the pointer, rounded to suit the zoom.
func groundAt(w *workspace.Workspace, pointer display.Vec) geom.Point {
	v := w.Viewport()
	return v.OnFloor(v.Camera().RoundPosition(v.Camera().ToWorld(pointer, v.Area())), w.Snapshot())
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

// itemAt returns the item under the pointer, or the zero Ref.
func itemAt(w *workspace.Workspace, pointer display.Vec, entity string) yamledit.Ref {
	text, v := w.Editor().Scenario(), w.Viewport()
	if ref := text.FindEntity(entity); ref.Section != "" {
		return ref
	}
	at := v.Camera().ToWorld(pointer, v.Area())
	for _, item := range slices.Concat(text.Items(yamledit.Walls), text.Items(yamledit.Crowds), text.Items(yamledit.Blocks), text.Items(yamledit.Entities)) {
		edge := outline(item)
		for i, p := range edge {
			if pointer.DistanceToSegment(v.ToScreen(p), v.ToScreen(edge[(i+1)%len(edge)])) < grabDistance {
				return item.Ref
			}
		}
		if dx, dy := item.Point("at").To(at); item.Has("at") && editor.ShapeOf(item).Footprint().Within(dx, dy, 0) {
			return item.Ref
		}
	}
	return yamledit.Ref{}
}
