package tool

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/workspace"
)

// placedSections are the sections whose items are on the canvas, in the order in which a click tries them.
var placedSections = []yamledit.Section{yamledit.Walls, yamledit.Crowds, yamledit.Blocks, yamledit.Entities}

// SelectAll selects every entity, crowd, wall and block.
func (b *Builder) SelectAll() {
	w := b.workspaces.Current()
	w.Items().Select(yamledit.Refs(w.Editor().Scenario().Items(placedSections...))...)
}

// SelectAt selects the item under the pointer, unless that item is selected already. Entity is the id of the entity there, or "".
func (b *Builder) SelectAt(pointer display.Vec, entity string) {
	w := b.workspaces.Current()
	if ref := itemAt(w, pointer, entity); ref.Section != "" && !w.Items().Refs()[ref] {
		w.Items().Select(ref)
	}
}

// selectedItem returns the item that is selected if there is exactly one, or else the scene.
func selectedItem(w *workspace.Workspace) yamledit.Item {
	if items := w.Items().List(); len(items) == 1 {
		return items[0]
	}
	return w.Editor().Scenario().Item(yamledit.Ref{})
}

// itemAt returns the item under the pointer, or the zero Ref.
func itemAt(w *workspace.Workspace, pointer display.Vec, entity string) yamledit.Ref {
	text, v := w.Editor().Scenario(), w.Viewport()
	if ref := text.FindEntity(entity); ref.Section != "" {
		return ref
	}
	at, items := v.Camera().ToWorld(pointer, v.Area()), text.Items(placedSections...)
	for i, points := range shownPoints(w, items) {
		edge := outline(items[i])
		for j, p := range edge {
			if pointer.DistanceToSegment(v.ToScreen(p), v.ToScreen(edge[(j+1)%len(edge)])) < grabDistance {
				return items[i].Ref
			}
		}
		if hasBody(items[i]) {
			if dx, dy := points[0].To(at); editor.ShapeOf(items[i]).Footprint().Within(dx, dy, 0) {
				return items[i].Ref
			}
		}
	}
	return yamledit.Ref{}
}

// boxDrag adds the items inside a box to the selection.
type boxDrag struct {
	w        *workspace.Workspace
	from, to display.Vec
}

func (g *boxDrag) box() display.Rect { return display.Bounds([]display.Vec{g.from, g.to}) }

func (g *boxDrag) drag(in input.State) { g.to = in.Pointer }

func (g *boxDrag) end(in input.State, clicked bool) {
	if g.drag(in); clicked {
		return
	}
	w, box := g.w, g.box()
	var refs []yamledit.Ref
	selected := map[yamledit.Ref]bool{}
	if w.Items().InUse() { // otherwise the observer is selected only by default
		refs, selected = yamledit.Refs(w.Items().List()), w.Items().Refs()
	}
	outside := func(p geom.Point) bool { return !box.Contains(w.Viewport().ToScreen(p)) }
	items := w.Editor().Scenario().Items(placedSections...)
	for i, points := range shownPoints(w, items) {
		if points != nil && !slices.ContainsFunc(points, outside) && !selected[items[i].Ref] {
			refs = append(refs, items[i].Ref)
		}
	}
	w.Items().Select(refs...)
}
