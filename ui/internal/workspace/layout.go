package workspace

import (
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/ui/internal/editor"
)

// Layout says which set of panels surrounds the canvas.
type Layout int

// The layouts, in the order of their tabs.
const (
	DesignLayout Layout = iota
	SyncLayout
	ServerLayout
)

// firstLayout returns the Layout that suits a document. A scenario that chooses its own strategy
// is about the workers, so it opens in Sync.
func firstLayout(doc *document.Document) Layout {
	if doc.HasServerEvents() {
		return ServerLayout
	}
	if doc.Settings.Engine.Ranges.Strategy != settings.Default().Engine.Ranges.Strategy || doc.OpensAtFinding || !editor.CanEdit(doc) {
		return SyncLayout
	}
	return DesignLayout
}

// Layout returns the Layout that is shown.
func (w *Workspace) Layout() Layout { return w.layout }

// SetLayout changes the Layout, and keeps the camera, the selection and the playhead. Only Design has Build mode.
func (w *Workspace) SetLayout(l Layout) {
	if w.layout, w.layoutChosen = l, true; l != DesignLayout {
		w.items.building, w.selection.items = false, nil
	}
}

// MarkPlaceholder says that the document only stands in for a file that has not been read.
func (w *Workspace) MarkPlaceholder() { w.placeholder = true }

// IsBlank reports whether the document is a placeholder that the user has not touched.
func (w *Workspace) IsBlank() bool { return w.placeholder && !w.items.building && !w.editor.Dirty() }
