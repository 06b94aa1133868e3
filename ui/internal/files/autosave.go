package files

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"aoiviz/replays"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/workspace"
)

// autosaveFile is the JSON in which unsaved work is kept.
type autosaveFile struct {
	Title   string        `json:"title"`
	Name    string        `json:"name"`              // what the document was opened from
	Options *savedOptions `json:"options,omitempty"` // nil for a scenario
	editor.Unsaved
}

// autosaveState is what was last queued for a workspace.
type autosaveState struct {
	path    string // "" if it had no unsaved work
	version int
}

// needsAutosave reports whether there is unsaved work that could be recovered. The drags on a log
// need that log, so they cannot be recovered if it came from a pipe.
func (m *Manager) needsAutosave(w *workspace.Workspace) bool {
	_, isFile := m.sources[w]
	return w.Editor().Dirty() && (isFile || w.Editor().Editable())
}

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
		last, dirty := m.autosaves[w], m.needsAutosave(w)
		if dirty != (last.path != "") || dirty && last.version != w.Editor().Version() {
			m.writes.add(m.autosaveJob(w))
		}
	}
}

// autosaveJob returns a job that writes a workspace's unsaved work, or that removes the file if there is no such work.
func (m *Manager) autosaveJob(w *workspace.Workspace) func() error {
	e, path := w.Editor(), m.autosaves[w].path
	if !m.needsAutosave(w) {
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
	content := autosaveFile{Title: e.Document().Title, Name: e.Document().Name, Unsaved: e.Unsaved()}
	if s, isFile := m.sources[w]; isFile && e.Editable() {
		content.Name = absolute(content.Name)
	} else if isFile {
		content.Name, content.Options = absolute(s.name), saveOptions(s.options)
	}
	data, _ := json.Marshal(content) // it has only strings and finite numbers
	return func() error { return writeConfigFile(path, data) }
}

// Autosave is unsaved work that another run of the program left behind.
type Autosave struct {
	content  autosaveFile
	path     string
	modified time.Time
}

// Title returns the title of the document.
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

// Recover opens the document that the work was done on, and applies the work as an edit.
func (m *Manager) Recover(a Autosave) {
	s := source{name: a.content.Name, options: replays.Options{Encoding: m.inherited.Encoding}}
	if saved := a.content.Options; saved != nil {
		var err error
		if s.options, err = saved.restore(); !m.toast.OK(err) {
			return
		}
	} else if !isRegularFile(s.name) && !slices.Contains(replays.BundledNames(), s.name) {
		m.toast.OK(m.restore(a, &Load{source: s}))
		return
	}
	m.load(s, nil)
	m.loading.autosave = &a
}

// restore applies the work to what a Load has read. A scenario's text needs no file, so an empty scene can stand in for that.
func (m *Manager) restore(a Autosave, l *Load) error {
	base, isScenario := l.doc, a.content.Options == nil
	if !isScenario && l.err != nil {
		return l.err
	}
	found := base != nil && editor.CanEdit(base) == isScenario
	if !found && isScenario {
		base = editor.EmptyScene(l.source.name)
	}
	w := m.workspaces.Add(base)
	if found && filepath.IsAbs(l.source.name) {
		m.sources[w] = l.source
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
