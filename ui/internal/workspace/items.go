package workspace

import (
	"slices"

	"aoiviz/internal/yamledit"
)

// SelectedItems returns the items of the scenario that an edit applies to, in the order in which they
// were selected. Outside Build mode, if no item has been selected, that is the selected entity's item.
func (w *Workspace) SelectedItems() (items []yamledit.Item) {
	text, refs := w.editor.Scenario(), w.selection.items
	if len(refs) == 0 && !w.building {
		refs = []yamledit.Ref{text.FindEntity(w.selection.focus.Selected)}
	}
	for _, ref := range refs {
		if item := text.Item(ref); ref.Section != "" && item.Exists() { // an undo may have removed it
			items = append(items, item)
		}
	}
	return items
}

// SelectItems selects items of the scenario. A single entity also becomes the observer or the subject.
func (w *Workspace) SelectItems(refs ...yamledit.Ref) {
	s := &w.selection
	switch {
	case len(refs) == 1 && refs[0].Section == yamledit.Entities:
		s.Select(w.editor.Scenario().Item(refs[0]).ID(), w.Snapshot())
	case len(refs) == 0 || !refs[0].IsTimed():
		s.ClearSubject()
	}
	s.items = refs
}

// Toggled returns the Refs of some items, with ref added if it was not among them, or else removed.
func Toggled(items []yamledit.Item, ref yamledit.Ref) []yamledit.Ref {
	refs := yamledit.Refs(items)
	if i := slices.Index(refs, ref); i >= 0 {
		return slices.Delete(refs, i, i+1)
	}
	return append(refs, ref)
}

// SelectedRefs returns SelectedItems as a set.
func (w *Workspace) SelectedRefs() map[yamledit.Ref]bool {
	set := map[yamledit.Ref]bool{}
	for _, item := range w.SelectedItems() {
		set[item.Ref] = true
	}
	return set
}

// EditsItems reports whether the user is working on the scenario's items, and not only on the running world.
func (w *Workspace) EditsItems() bool { return w.building || len(w.selection.items) > 0 }

// Retime moves the selected steps and expectations by a number of ticks, or as far as the first tick.
func (w *Workspace) Retime(by int) error {
	items, last := slices.DeleteFunc(w.SelectedItems(), func(it yamledit.Item) bool { return !it.IsTimed() }), 0
	for _, item := range items {
		by, last = max(by, -item.Int("tick")), max(last, item.Int("tick"), item.Int("until"))
	}
	if by == 0 || len(items) == 0 {
		return nil
	}
	var moved []yamledit.Ref
	err := w.editor.EditScenario(last+by, func(text *yamledit.Editor) { moved = text.Retime(yamledit.Refs(items), by) })
	if err == nil {
		w.SelectItems(moved...)
	}
	return err
}

// deselectIfShifted returns a function to call after the text has been replaced. If a section with a selected
// item has gained or lost items, the same index may mean another item, so that function deselects the items.
func (w *Workspace) deselectIfShifted() func() {
	lengths := map[yamledit.Section]int{}
	for _, ref := range w.selection.items {
		lengths[ref.Section] = w.editor.Scenario().Len(ref.Section)
	}
	return func() {
		for section, length := range lengths {
			if w.editor.Scenario().Len(section) != length {
				w.selection.items = nil
			}
		}
	}
}
