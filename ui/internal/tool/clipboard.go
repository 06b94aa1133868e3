package tool

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/input"
)

// Copy puts the selected items and their steps on a clipboard, as a scenario. It reports whether it did.
func (b *Builder) Copy(clipboard input.Clipboard) bool {
	w := b.workspaces.Current()
	items := w.Items().List()
	if len(items) == 0 || !clipboard.Write(w.Editor().Scenario().Copy(items)) {
		return false
	}
	b.toast.Show("Copied " + textfmt.Count(len(items), "item") + " as YAML.")
	return true
}

// Paste adds the items of the scenario on a clipboard. If the pointer is on the canvas, the items are centred on it.
func (b *Builder) Paste(clipboard input.Clipboard, pointer display.Vec) {
	w := b.workspaces.Current()
	if text, ok := clipboard.Read(); ok {
		b.paste(text, func(centre geom.Point) offset {
			if !w.Viewport().Area().Contains(pointer) {
				return offset{}
			}
			return offsetBetween(snapToGrid(w.Viewport().Camera().RoundPosition(centre), b.gridCm), b.groundAt(pointer))
		})
	}
}

// Duplicate adds a copy of the selected items beside them. A copy of a step goes to the playhead.
func (b *Builder) Duplicate() {
	const distance = 20 // points
	w := b.workspaces.Current()
	if items := w.Items().List(); len(items) > 0 {
		camera := w.Viewport().Camera()
		cm := max(snapToGrid(camera.RoundPosition(geom.Vec{X: distance * camera.CmPerPoint()}.Point()), b.gridCm).X, b.gridCm)
		b.paste(w.Editor().Scenario().Copy(items), func(geom.Point) offset { return offset{int64(cm), -int64(cm)} })
	}
}

// paste adds the items of a scenario, and selects them. Place says how far to move items that have a given centre.
// If there are only steps, they move in time instead, so that the first step is at the playhead.
func (b *Builder) paste(scenario string, place func(centre geom.Point) offset) {
	w := b.workspaces.Current()
	copied, err := yamledit.Parse(scenario)
	items := copied.All()
	if err != nil || len(items) == 0 {
		b.toast.Show("There is nothing to paste. Copy some items first, or copy YAML that starts with a section, such as \"entities:\".")
		return
	}
	if _, err := copied.Root("the clipboard"); !b.toast.OK(err) { // its aliases must be safe to expand
		return
	}
	var points []geom.Point
	first, last := items[0].Int("tick"), 0
	for _, item := range items {
		if first, last = min(first, item.Int("tick")), max(last, item.Int("tick")); !item.IsTimed() {
			points = append(points, pointsOf(item)...)
		}
	}
	onlySteps := !slices.ContainsFunc(items, func(it yamledit.Item) bool { return !it.IsTimed() })
	if later := w.Playback().Step() - first; onlySteps {
		copied.Retime(yamledit.Refs(items), later)
		last += later
	} else if points != nil {
		by := place(centreOf(points))
		copied.Batch(func() {
			for _, item := range items {
				translate(w, copied, item, by, true)
			}
		})
	}
	var added []yamledit.Ref
	if b.toast.OK(w.Editor().EditScenario(last, func(text *yamledit.Editor) { added = text.Paste(copied) })) {
		w.Items().Select(slices.DeleteFunc(added, func(r yamledit.Ref) bool { return r.IsTimed() && !onlySteps })...)
	}
}
