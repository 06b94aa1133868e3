package files

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"aoiviz/internal/document"
	"aoiviz/replays"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/workspace"
)

// autosaveFile is the JSON in which unsaved work is kept.
type autosaveFile struct {
	Title string `json:"title"`
	Name  string `json:"name"` // what the scenario was opened from
	editor.Unsaved
}

// autosaveState is what was last queued for a workspace.
type autosaveState struct {
	path    string // "" if it had no unsaved work
	version int
}

// needsAutosave reports whether there is unsaved text. The drags on a log have no text to keep.
func needsAutosave(e *editor.Editor) bool { return e.Editable() && e.Dirty() }

// autosaveAll queues a job for each workspace whose unsaved work has changed.
func (m *Manager) autosaveAll() {
	if !m.writes.idle() {
		return // so that jobs do not pile up behind a slow disk
	}
	if err := m.writes.err; err != nil && !m.warned {
		m.warned = true
		m.toast.Show("Unsaved work would not survive a crash: " + err.Error())
	}
	for _, w := range m.workspaces.All() {
		last, dirty := m.autosaves[w], needsAutosave(w.Editor())
		if dirty != (last.path != "") || dirty && last.version != w.Editor().Version() {
			m.writes.add(m.autosaveJob(w))
		}
	}
}

// autosaveJob returns a job that writes a workspace's unsaved work, or that removes the file if there is no such work.
func (m *Manager) autosaveJob(w *workspace.Workspace) func() error {
	e, path := w.Editor(), m.autosaves[w].path
	if !needsAutosave(e) {
		delete(m.autosaves, w)
		return func() error {
			if path != "" {
				_ = os.Remove(path) // at worst, the work is offered again
			}
			return nil
		}
	}
	if path == "" {
		path = configPath("unsaved", rand.Text()+".json")
	}
	m.autosaves[w] = autosaveState{path, e.Version()}
	content := autosaveFile{e.Document().Title, e.Document().Name, e.Unsaved()}
	if _, isFile := m.sources[w]; isFile {
		if absolute, err := filepath.Abs(content.Name); err == nil {
			content.Name = absolute
		}
	}
	data, _ := json.Marshal(content) // strings cannot fail to encode
	return func() error { return writeConfigFile(path, data) }
}

// Autosave is unsaved work that another run of the program left behind.
type Autosave struct {
	content  autosaveFile
	path     string
	modified time.Time
}

// Title returns the title of the scenario.
func (a Autosave) Title() string { return a.content.Title }

// Recoverable returns the Autosaves, newest first.
func (m *Manager) Recoverable() (all []Autosave) {
	own := map[string]bool{}
	for _, state := range m.autosaves {
		own[state.path] = true
	}
	paths, _ := filepath.Glob(configPath("unsaved", "*.json")) // the pattern is valid
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || own[path] {
			continue
		}
		a := Autosave{path: path, modified: info.ModTime()}
		if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &a.content) == nil {
			all = append(all, a)
		}
	}
	slices.SortFunc(all, func(x, y Autosave) int { return y.modified.Compare(x.modified) })
	return all
}

// Recover opens the scenario that the work was done on, and applies the work as an edit.
func (m *Manager) Recover(a Autosave) {
	if name := a.content.Name; isRegularFile(name) || slices.Contains(replays.BundledNames(), name) {
		m.load(source{name: name, options: replays.Options{Encoding: m.inherited.Encoding}}, nil)
		m.loading.autosave = &a
	} else {
		m.toast.OK(m.restore(a, nil))
	}
}

// restore applies the work to base. If base is nil or is not a scenario, it uses an empty scene.
func (m *Manager) restore(a Autosave, base *document.Document) error {
	name := a.content.Name
	found := base != nil && editor.CanEdit(base)
	if !found {
		base = editor.EmptyScene(name)
	}
	w := m.workspaces.Add(base)
	if found && filepath.IsAbs(name) {
		m.sources[w] = source{name: name, options: replays.Options{Encoding: m.inherited.Encoding}}
	}
	if err := w.Editor().Restore(a.content.Unsaved, a.path); err != nil {
		return err
	}
	m.autosaves[w] = autosaveState{path: a.path}
	if w.Editor().ModifiedExternally() {
		m.toast.Show("The file has changed since this work was autosaved. Press Ctrl-Z to see the file as it is now.")
	}
	return nil
}
