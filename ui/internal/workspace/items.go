package workspace

import (
	"slices"

	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/session"
)

// ItemSelection decides which items of the scenario an edit applies to, and keeps them selected across edits.
type ItemSelection struct {
	editor    *editor.Editor
	session   *session.Session
	selection *Selection
	building  bool // in Build mode, the running world's selected entity is not an item
}

// List returns the items of the scenario that an edit applies to, in the order in which they
// were selected. Outside Build mode, if no item has been selected, that is the selected entity's item.
func (sel *ItemSelection) List() (items []yamledit.Item) {
	text, refs := sel.editor.Scenario(), sel.selection.items
	if len(refs) == 0 && !sel.building {
		refs = []yamledit.Ref{text.FindEntity(sel.selection.focus.Selected)}
	}
	for _, ref := range refs {
		if item := text.Item(ref); ref.Section != "" && item.Exists() { // an undo may have removed it
			items = append(items, item)
		}
	}
	return items
}

// Select selects items of the scenario. A single entity also becomes the observer or the subject.
func (sel *ItemSelection) Select(refs ...yamledit.Ref) {
	s := sel.selection
	switch {
	case len(refs) == 1 && refs[0].Section == yamledit.Entities:
		s.Select(sel.editor.Scenario().Item(refs[0]).ID(), sel.session.Result().Run.Snapshot)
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

// Refs returns List as a set.
func (sel *ItemSelection) Refs() map[yamledit.Ref]bool {
	set := map[yamledit.Ref]bool{}
	for _, item := range sel.List() {
		set[item.Ref] = true
	}
	return set
}

// InUse reports whether the user is working on the scenario's items, and not only on the running world.
func (sel *ItemSelection) InUse() bool { return sel.building || len(sel.selection.items) > 0 }

// Retime moves the selected steps and expectations by a number of ticks, or as far as the first tick.
func (sel *ItemSelection) Retime(by int) error {
	items, last := slices.DeleteFunc(sel.List(), func(it yamledit.Item) bool { return !it.IsTimed() }), 0
	for _, item := range items {
		by, last = max(by, -item.Int("tick")), max(last, item.Int("tick"), item.Int("until"))
	}
	if by == 0 || len(items) == 0 {
		return nil
	}
	var moved []yamledit.Ref
	err := sel.editor.EditScenario(last+by, func(text *yamledit.Editor) { moved = text.Retime(yamledit.Refs(items), by) })
	if err == nil {
		sel.Select(moved...)
	}
	return err
}

// deselectIfShifted returns a function to call after the text has been replaced. If a section with a selected
// item has gained or lost items, the same index may mean another item, so that function deselects the items.
func (sel *ItemSelection) deselectIfShifted() func() {
	lengths := map[yamledit.Section]int{}
	for _, ref := range sel.selection.items {
		lengths[ref.Section] = sel.editor.Scenario().Len(ref.Section)
	}
	return func() {
		for section, length := range lengths {
			if sel.editor.Scenario().Len(section) != length {
				sel.selection.items = nil
			}
		}
	}
}
