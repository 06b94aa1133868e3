package files

import (
	"cmp"
	"errors"
	"path/filepath"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/document"
	"aoiviz/replays"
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
		Title: "Save as", Button: "Save", Text: cmp.Or(e.Path(), atomicfile.UniqueName(e.FileStem()+".yaml")),
		Complete: completeScenario, Detail: describeFolder,
		Accept: func(name string) error {
			if _, base := filepath.Split(name); base == "" {
				return errors.New("type a name for the file")
			}
			name = expandHome(name)
			if filepath.Ext(name) == "" {
				name += ".yaml"
			}
			if err := m.checkTarget(w, name); err != nil {
				return err
			}
			if isRegularFile(name) && (name != e.Path() || e.ModifiedExternally()) && name != confirmed {
				confirmed = name
				return errors.New(name + " exists; save again to replace it")
			}
			return m.saveAs(w, name)
		},
	}))
}

// checkTarget refuses a picture, and any file that an open document reads, except the scenario's own file.
func (m *Manager) checkTarget(w *workspace.Workspace, path string) error {
	if document.SameFile(path, w.Editor().Path()) {
		return nil
	}
	if replays.IsPicture(path) {
		return errors.New(path + " is a picture; choose another name")
	}
	for _, open := range m.workspaces.All() {
		if err := open.Editor().Document().CheckOutput(path); err != nil {
			return err
		}
	}
	return nil
}

// saveAs writes a scenario. It asks first if that would change the encoding of a file.
func (m *Manager) saveAs(w *workspace.Workspace, path string) error {
	if source, ok := w.Editor().Document().Editable(); ok {
		if warning := source.SaveWarning(path); warning != "" {
			m.dialogs.Show(dialog.Question("Change the file's encoding?", warning,
				widget.Action{Label: "Save as…", Do: m.AskToSave},
				widget.Action{Label: "Save as UTF-8", Do: func() { m.toast.OK(m.write(w, path)) }}))
			return nil
		}
	}
	return m.write(w, path)
}

func (m *Manager) write(w *workspace.Workspace, path string) error {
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
// ConfirmClose asks about one document, and calls retry after that document is saved or discarded.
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
		save := answer("Save", m.Save)
		if !e.Editable() {
			save = widget.Action{Label: "Save a recording", Do: func() {
				w.Playback().SetLoop(nil) // so that the whole run is recorded
				m.record()
				retry() // the window waits for the file, and asks again if it could not be written
			}}
		}
		m.workspaces.Show(w)
		m.dialogs.Show(dialog.Question("Save before closing?", e.Document().Title+" has changes that are not saved.",
			save, answer("Discard them", e.MarkSaved)))
		return false
	}
	return true
}
