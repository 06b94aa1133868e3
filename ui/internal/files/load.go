package files

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Load is a file that is being read on a goroutine of its own.
type Load struct {
	source   source
	cancel   context.CancelFunc
	percent  atomic.Int64
	partial  atomic.Pointer[document.Document] // the start of a long log, to show meanwhile
	target   *workspace.Workspace              // whose document it replaces; nil opens a new workspace
	autosave *Autosave                         // to restore on top of the document; or nil

	done chan struct{}
	doc  *document.Document // doc and err are valid after done is closed
	err  error
}

// Attach returns a document that has a server program's answers as its events.
type Attach func(*document.Document) *document.Document

// StartLoad starts to read a file. Attach may be nil.
func StartLoad(name string, options replays.Options, attach Attach) *Load {
	ctx, cancel := context.WithCancel(context.Background())
	l := &Load{source: source{name, options, attach}, cancel: cancel, done: make(chan struct{})}
	if options.Live = true; attach == nil { // the start of a log would be shown with its own events
		options.OnPartial = l.partial.Store
	}
	options.Progress = func(fraction float64) { l.percent.Store(int64(100 * fraction)) }
	go func() {
		defer close(l.done)
		if l.doc, l.err = options.Open(ctx, name); l.err == nil && attach != nil {
			l.doc = attach(l.doc)
		}
	}()
	return l
}

// Cancel stops reading. It also stops following a live log.
func (l *Load) Cancel() { l.cancel() }

// EarlyError waits a short time for the Load to fail. It returns nil if the Load has
// succeeded, is still running, or needs only a choice of columns from the user.
func (l *Load) EarlyError(timeout time.Duration) error {
	select {
	case <-l.done:
		if l.ambiguousColumns() == nil {
			return l.err
		}
	case <-time.After(timeout):
	}
	return nil
}

// ambiguousColumns returns the error if the log can be read again after the user chooses its columns, or else nil.
func (l *Load) ambiguousColumns() *document.AmbiguousColumnsError {
	if ambiguous, ok := errors.AsType[*document.AmbiguousColumnsError](l.err); ok && l.source.name != "-" {
		return ambiguous
	}
	return nil
}

// Loading returns the progress of the file that is being read, if there is any.
func (m *Manager) Loading() (widget.Progress, bool) {
	l := m.loading
	if l == nil {
		return widget.Progress{}, false
	}
	percent := l.percent.Load()
	text := fmt.Sprintf("Reading %s, %d%%. Esc cancels.", filepath.Base(l.source.name), percent)
	if l.source.name == "-" || l.source.options.Follow {
		text = "Waiting for the first ticks of the log. Esc cancels."
	}
	return widget.Progress{Text: text, Percent: percent}, true
}

// CancelLoad stops reading a file, and reports whether any file was being read.
func (m *Manager) CancelLoad() bool {
	if m.loading == nil {
		return false
	}
	m.loading.Cancel()
	m.loading = nil
	return true
}

func (m *Manager) load(s source, target *workspace.Workspace) {
	m.CancelLoad()
	m.loading = StartLoad(s.name, s.options, s.attach)
	m.loading.target = target
}

func (m *Manager) pollLoad() {
	switch l := m.loading; {
	case l == nil:
	case isClosed(l.done):
		m.loading = nil
		m.finishLoad(l)
	default:
		if doc := l.partial.Swap(nil); doc != nil {
			m.showLoaded(l, doc)
		}
	}
}

func (m *Manager) finishLoad(l *Load) {
	m.loadErr = l.err
	switch ambiguous := l.ambiguousColumns(); {
	case l.autosave != nil:
		m.toast.OK(m.restore(*l.autosave, l.doc))
	case ambiguous != nil:
		m.askForColumns(l.source, l.target, ambiguous.Preview, ambiguous.Error())
	case l.err != nil:
		m.toast.Show(l.err.Error())
		m.warn(l.err.Error())
	default:
		m.showLoaded(l, l.doc)
		if _, isFile := m.sources[l.target]; isFile {
			m.addRecent(l.source.name)
		}
		for _, note := range slices.Concat(l.doc.Notes, l.doc.Settings.Warnings()) {
			m.warn(note)
		}
	}
}

// showLoaded puts a document in the Load's target, or else in a new workspace. If a
// scenario's file now holds a log, the log gets a new workspace, so that the scenario's edits are kept.
func (m *Manager) showLoaded(l *Load, doc *document.Document) {
	if old := l.target; old != nil && old != m.placeholder && old.Editor().Editable() == editor.CanEdit(doc) {
		hadEdits := old.Editor().Dirty()
		m.workspaces.Reload(old, doc)
		if editor.CanEdit(doc) {
			m.toast.Show(filepath.Base(doc.Name) + " changed on disk, and has been reloaded." +
				textfmt.Either(hadEdits, " Press Ctrl-Z to get your unsaved edits back.", ""))
		}
	} else {
		l.target = m.workspaces.Add(doc)
		if old != nil && old == m.placeholder && !old.Editor().Dirty() {
			m.workspaces.Close(old)
		}
	}
	if isRegularFile(l.source.name) {
		m.sources[l.target] = l.source
	}
}

// AskForColumns lets the user read the log that is shown again, with other columns or units.
func (m *Manager) AskForColumns() {
	w := m.workspaces.Current()
	s, isFile := m.sources[w]
	log := w.Editor().Log()
	if log == nil || log.Preview == nil || !isFile {
		m.toast.Show("Columns can be chosen only for a log that was read from a file.")
		return
	}
	m.askForColumns(s, w, log.Preview, "")
}

func (m *Manager) askForColumns(s source, target *workspace.Workspace, preview *document.Preview, problem string) {
	m.dialogs.Show(dialog.Columns(dialog.ColumnsOptions{
		File: s.name, Preview: preview, Overrides: s.options.Overrides, Problem: problem,
		Open: func(overrides []settings.Assignment) {
			if target != nil {
				target.Viewport().FitToNextResult() // the scale may have changed
			}
			s.options.Overrides = overrides
			m.load(s, target)
		},
		SaveConfig: func(chosen settings.Settings) string {
			name := atomicfile.UniqueName(s.name + ".aoiviz.yaml")
			message := "Saved. Next time, pass --config " + name
			if err := atomicfile.WriteBytes(name, []byte("version: 1\n"+chosen.YAML())); err != nil {
				message = err.Error()
			}
			m.warn(message)
			return message
		},
	}))
}
