package files

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"aoiviz/internal/document"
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

	dialog     *dialog.Import // that has started the Load, and that returns if it fails; or nil
	companions []string       // the files that were dropped with the source, and that it may refer to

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
// succeeded, is still running, or needs only the user's choices in the import dialog.
func (l *Load) EarlyError(timeout time.Duration) error {
	select {
	case <-l.done:
		if !l.needsImport() {
			return l.err
		}
	case <-time.After(timeout):
	}
	return nil
}

// needsImport reports whether the Load has failed in a way that the import dialog can solve.
func (l *Load) needsImport() bool {
	if l.err == nil || !l.source.canReadAgain() {
		return false
	}
	_, solvable := dialog.ErrorSample(l.err)
	return solvable || l.dialog != nil
}

// Loading returns the progress of the file that is being read, if there is any.
func (m *Manager) Loading() (widget.Progress, bool) {
	l := m.loading
	if l == nil {
		return widget.Progress{}, false
	}
	percent := l.percent.Load()
	text := fmt.Sprintf("Reading %s, %d%%. Esc cancels.", l.source.title(), percent)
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
	switch {
	case l.autosave != nil:
		m.toast.OK(m.restore(*l.autosave, l))
	case l.needsImport():
		if l.dialog == nil {
			l.dialog = m.newImport(l.source, l.target)
		}
		sample, _ := dialog.ErrorSample(l.err)
		m.showImport(l.dialog, sample)
	case l.err != nil:
		m.toast.Show(l.err.Error())
		m.warn(l.err.Error())
	default:
		m.showLoaded(l, l.doc)
		if replaced := m.loads[l.target]; replaced != nil {
			replaced.Cancel()
		}
		m.loads[l.target] = l
		_, isFile := m.sources[l.target]
		if isFile && len(l.source.options.Merge) == 0 {
			m.addRecent(l.source.name)
		}
		if m.useCompanions(l.doc, l.companions); isFile && l.dialog == nil {
			m.offerEventWords(l.target)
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
	if l.source.canReadAgain() {
		m.sources[l.target] = l.source
	}
}
