package workspace

import (
	"slices"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/ui/internal/widget"
)

// Set is all the open documents. One of them is shown. The others keep their
// state, so changing to another document loses nothing.
type Set struct {
	all       []*Workspace
	current   *Workspace
	toast     *widget.Toast
	interrupt func()
}

// NewSet returns an empty Set. Interrupt must end any drag, dialog or typing. The Set
// calls it just before the document that is shown is hidden or replaced.
func NewSet(toast *widget.Toast, interrupt func()) *Set {
	return &Set{toast: toast, interrupt: interrupt}
}

// Current returns the Workspace that is shown. It is nil only before the first Add.
func (s *Set) Current() *Workspace { return s.current }

// All returns the Workspaces, in the order in which they were opened.
func (s *Set) All() []*Workspace { return slices.Clone(s.all) }

// Named returns the Workspace whose document has a name, or nil.
func (s *Set) Named(name string) *Workspace {
	for _, w := range s.all {
		if w.editor.Document().Name == name {
			return w
		}
	}
	return nil
}

// Add opens a document, and shows it.
func (s *Set) Add(doc *document.Document) *Workspace {
	w := newWorkspace(doc, s.toast)
	s.all = append(s.all, w)
	s.Show(w)
	s.toast.Show(strings.Join(doc.Settings.Warnings(), "\n"))
	return w
}

// Show changes to a Workspace.
func (s *Set) Show(w *Workspace) {
	if s.current != nil && s.current != w {
		s.interrupt()
		s.current.session.Suspend()
	}
	s.current = w
}

// Reload gives a Workspace a new reading of its file.
func (s *Set) Reload(w *Workspace, doc *document.Document) {
	if w == s.current && w.editor.Editable() { // a log only grows, so a drag on it can continue
		s.interrupt()
	}
	w.reload(doc)
}

// Close stops a Workspace, and removes it.
func (s *Set) Close(w *Workspace) {
	w.session.Close()
	s.all = slices.DeleteFunc(s.all, func(other *Workspace) bool { return other == w })
}
