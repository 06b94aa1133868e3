package files

import (
	"cmp"
	"errors"
	"path/filepath"

	"aoiviz/internal/atomicfile"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Save writes the scenario that is shown to its file. It asks first if there is
// no file yet, or if saving would overwrite changes that another program made.
func (m *Manager) Save() {
	w := m.workspaces.Current()
	e := w.Editor()
	write := func() { m.toast.OK(m.saveAs(w, e.Path())) }
	e.CheckFile() // the last periodic check may be out of date
	switch {
	case e.Path() == "":
		m.AskToSave()
	case e.ModifiedExternally():
		m.dialogs.Show(dialog.Question("The file has changed",
			"Another program has changed "+e.Path()+". Saving to that file would replace those changes.",
			widget.Action{Label: "Save as…", Do: m.AskToSave}, widget.Action{Label: "Replace it", Do: write}))
	default:
		write()
	}
}

// AskToSave shows the Save As dialog.
func (m *Manager) AskToSave() {
	w := m.workspaces.Current()
	e := w.Editor()
	if !e.Editable() {
		m.toast.Show("Only a scenario can be saved in this way. Press R to save this run and its edits as a recording.")
		return
	}
	confirmed := "" // the file that the user has been warned about
	m.dialogs.Show(dialog.Prompt(dialog.PromptOptions{
		Title: "Save as", Button: "Save", Text: cmp.Or(e.Path(), atomicfile.UniqueName(e.FileStem()+".yaml")), Complete: completePath,
		Accept: func(name string) error {
			if _, base := filepath.Split(name); base == "" {
				return errors.New("type a name for the file")
			}
			name = expandHome(name)
			if filepath.Ext(name) == "" {
				name += ".yaml"
			}
			if isRegularFile(name) && (name != e.Path() || e.ModifiedExternally()) && name != confirmed {
				confirmed = name
				return errors.New(name + " exists; save again to replace it")
			}
			return m.saveAs(w, name)
		},
	}))
}

func (m *Manager) saveAs(w *workspace.Workspace, path string) error {
	if err := w.Editor().Save(path); err != nil {
		return err
	}
	m.sources[w] = source{name: path}
	m.writes.add(m.autosaveJob(w))
	m.addRecent(path)
	m.toast.Show("Saved " + path)
	return nil
}

// ConfirmClose reports whether the window can close without losing work. If it cannot,
// ConfirmClose asks about one scenario, and calls retry after that scenario is saved or discarded.
func (m *Manager) ConfirmClose(retry func()) bool {
	for _, w := range m.workspaces.All() {
		e := w.Editor()
		if !e.Dirty() {
			continue
		}
		answer := func(label string, do func()) widget.Action {
			return widget.Action{Label: label, Do: func() {
				if do(); !e.Dirty() {
					retry()
				}
			}}
		}
		m.workspaces.Show(w)
		m.dialogs.Show(dialog.Question("Save before closing?", e.Document().Title+" has changes that are not saved.",
			answer("Save", m.Save), answer("Discard them", e.MarkSaved)))
		return false
	}
	return true
}
