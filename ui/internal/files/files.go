// Package files connects the workspaces to the disk.
//
// It opens and saves documents, reloads a file that another program has changed,
// lists recent files, and autosaves unsaved work so that a crash loses nothing.
package files

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Options are what a [Manager] works with.
type Options struct {
	Workspaces *workspace.Set
	Dialogs    *dialog.Host
	Toast      *widget.Toast

	Warn        func(message string) // takes the messages that also belong on standard error
	OpenPicture func(name string)    // is called when the file that the user opens is a picture
	Record      func()               // saves the run that is shown as a recording
}

// Manager owns the file that is being read, and knows which file each workspace came from.
type Manager struct {
	workspaces  *workspace.Set
	dialogs     *dialog.Host
	toast       *widget.Toast
	warn        func(string)
	openPicture func(string)
	record      func()

	loading     *Load                // or nil
	placeholder *workspace.Workspace // stands in for the first file, until that has been read
	sources     map[*workspace.Workspace]source
	loads       map[*workspace.Workspace]*Load // the Load of each document, which may still be following a log
	inherited   replays.Options                // the --encoding and --config of the first file, for the later files
	preview     *preview                       // or nil
	lastCheck   time.Time
	loadErr     error // why the latest file could not be read; or nil

	writes    writeQueue
	autosaves map[*workspace.Workspace]autosaveState
	warned    bool // the user has been told that autosave fails
}

// source is how to read a file again.
type source struct {
	name    string
	options replays.Options
	attach  Attach // or nil
}

// title names the source in the window.
func (s source) title() string {
	if more := len(s.options.Merge); more > 0 {
		return filepath.Base(s.name) + " and " + textfmt.Count(more, "more file")
	}
	return filepath.Base(s.name)
}

// inheritedOptions returns the encoding and the configs. The other flags, such as --columns, describe only the first file.
func inheritedOptions(first replays.Options) replays.Options {
	isFlag := func(a settings.Assignment) bool { return !slices.Contains(first.Configs, a.Origin()) }
	return replays.Options{Encoding: first.Encoding, Configs: first.Configs, Overrides: slices.DeleteFunc(slices.Clone(first.Overrides), isFlag)}
}

// NewManager shows the file that first is reading. Until that file is ready, it shows an empty scene.
func NewManager(first *Load, o Options) *Manager {
	m := &Manager{
		workspaces: o.Workspaces, dialogs: o.Dialogs, toast: o.Toast, warn: o.Warn, openPicture: o.OpenPicture, record: o.Record,
		loading: first, sources: map[*workspace.Workspace]source{}, autosaves: map[*workspace.Workspace]autosaveState{},
		loads: map[*workspace.Workspace]*Load{}, inherited: inheritedOptions(first.source.options),
	}
	m.placeholder = m.workspaces.Add(editor.Placeholder(first.source.name))
	m.placeholder.Playback().Pause()
	m.placeholder.MarkPlaceholder()
	first.target = m.placeholder
	m.pollLoad()
	if len(m.Recoverable()) > 0 {
		m.toast.Show("There is unsaved work from an earlier run. Press M to recover it.")
	}
	return m
}

// Update takes the result of a load. A few times a second, unless the user is dragging, it
// also autosaves and checks the file that is shown. It reports whether the window may have changed.
func (m *Manager) Update(now time.Time, dragging bool) (changed bool) {
	const checkInterval = time.Second / 3
	changed = m.loading != nil || m.preview != nil
	m.pollLoad()
	m.pollPreview()
	if now.Sub(m.lastCheck) < checkInterval || dragging {
		return changed
	}
	m.lastCheck = now
	changed = m.checkFile() || changed
	m.autosaveAll()
	return changed
}

// checkFile reacts to what another program has done to the file that is shown. It reports whether there was anything.
func (m *Manager) checkFile() bool {
	w := m.workspaces.Current()
	if m.loading != nil {
		return false
	}
	switch e := w.Editor(); e.CheckFile() {
	case editor.NoEvent:
		return false
	case editor.FileDeleted:
		m.toast.Show(filepath.Base(e.Path()) + " is no longer on disk. Press Ctrl-S to write it again.")
	case editor.FileRestored:
		m.toast.Show("")
	case editor.FileModified:
		if s, ok := m.sources[w]; ok {
			m.load(source{e.Path(), s.options, s.attach}, w)
		}
	}
	return true
}

// Idle reports whether nothing is being read or written in the background.
func (m *Manager) Idle() bool { return m.loading == nil && m.preview == nil && m.writes.idle() }

// LoadError returns why the latest file could not be read, or nil.
func (m *Manager) LoadError() error { return m.loadErr }

// NewScene opens an empty scenario.
func (m *Manager) NewScene() *workspace.Workspace {
	name := "untitled"
	for n := 2; m.workspaces.Named(name) != nil; n++ {
		name = fmt.Sprint("untitled-", n)
	}
	return m.workspaces.Add(editor.EmptyScene(name))
}

// OpenBundled shows a bundled scenario, with its edits if it is open already.
func (m *Manager) OpenBundled(name string) {
	if w := m.workspaces.Named(name); w != nil {
		m.workspaces.Show(w)
	} else if doc, err := replays.OpenBundled(name); m.toast.OK(err) {
		m.workspaces.Add(doc)
	}
}

// AskToOpen shows the Open dialog.
func (m *Manager) AskToOpen() {
	m.dialogs.Show(dialog.Prompt(dialog.PromptOptions{
		Title: "Open", Button: "Open", Complete: completeWithRecent, Detail: describeFolder,
		Hint: "a scenario, level, log, recording or map picture; or drop a file on the window",
		Accept: func(name string) error {
			info, err := os.Stat(expandHome(name))
			switch {
			case err != nil:
				return fmt.Errorf("there is no file %q", name)
			case info.IsDir() && !os.IsPathSeparator(name[len(name)-1]):
				return fmt.Errorf("%q is a folder; add / to list its files, or to open them as one log", name)
			}
			m.open(expandHome(name))
			return nil
		},
	}))
}

func (m *Manager) open(name string) {
	info, _ := os.Stat(name) // on an error, the load will report what is wrong
	for _, w := range m.workspaces.All() {
		if w.Editor().IsFile(info) {
			m.workspaces.Show(w)
			return
		}
	}
	if replays.IsPicture(name) {
		m.openPicture(name)
	} else {
		m.load(source{name: name, options: m.inherited}, nil)
	}
}

// Close stops reading, closes every workspace, and keeps any unsaved work for the next run.
func (m *Manager) Close() {
	m.CancelLoad()
	m.cancelPreview()
	for _, l := range m.loads {
		l.Cancel()
	}
	m.writes.wait()
	for _, w := range m.workspaces.All() {
		name := w.Editor().Document().Name
		if err := m.autosaveJob(w)(); err != nil {
			m.warn("could not keep the unsaved work on " + name + ": " + err.Error())
		} else if m.needsAutosave(w) {
			m.warn("kept the unsaved work on " + name + "; open the window and press M to recover it")
		}
		m.workspaces.Close(w)
	}
}

// isRegularFile reports whether a name is safe to read again or to replace. A pipe or a device could block for ever.
func isRegularFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
