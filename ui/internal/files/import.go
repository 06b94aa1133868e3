package files

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/workspace"
)

// preview is the start of a log that is being read for the import dialog.
type preview struct {
	dialog *dialog.Import
	cancel context.CancelFunc
	result chan dialog.Sample
}

// AskHowToRead opens the import dialog for the log that is shown.
func (m *Manager) AskHowToRead() {
	w := m.workspaces.Current()
	s, isFile := m.sources[w]
	if !isFile || !w.Editor().Document().IsTextLog() {
		m.toast.Show("This works only for a log that was read from a file.")
		return
	}
	d := m.newImport(s, w)
	m.showImport(d, dialog.SummarySample(*w.Editor().Log()))
	if m.preview == nil {
		d.Refresh()
	}
}

// offerEventWords points out the unknown event words of a log that has just been opened. If
// some word seems to be an Enter or a Leave, the audit would be wrong, so it opens the dialog.
func (m *Manager) offerEventWords(w *workspace.Workspace) {
	log := w.Editor().Log()
	switch {
	case log == nil || len(log.UnknownEvents) == 0 || w != m.workspaces.Current():
	case slices.ContainsFunc(log.UnknownEvents, func(e document.UnknownEvent) bool { return e.Guess == "enter" || e.Guess == "leave" }):
		m.AskHowToRead()
	default:
		m.toast.Show("This log has event words that are not known. Press L to say what they mean.")
	}
}

// newImport returns a dialog that reads a source into target, or into a new workspace if target is nil.
func (m *Manager) newImport(s source, target *workspace.Workspace) (d *dialog.Import) {
	with := func(overrides []settings.Assignment) source {
		chosen := s
		chosen.options.Overrides = overrides
		return chosen
	}
	d = dialog.NewImport(dialog.ImportOptions{
		Name: s.title(), Overrides: s.options.Overrides,
		Preview: func(overrides []settings.Assignment) { m.startPreview(d, with(overrides)) },
		Open: func(overrides []settings.Assignment) {
			if target != nil {
				target.Viewport().FitToNextResult() // the scale may have changed
			}
			m.load(with(overrides), target)
			m.loading.dialog = d
		},
		SaveConfig: func(chosen settings.Settings) string {
			message := saveConfig(s.name, chosen)
			m.warn(message)
			return message
		},
	})
	return d
}

func (m *Manager) showImport(d *dialog.Import, first dialog.Sample) {
	m.cancelPreview()
	m.dialogs.Show(d)
	d.ShowSample(first)
}

func (m *Manager) startPreview(d *dialog.Import, s source) {
	m.cancelPreview()
	ctx, cancel := context.WithCancel(context.Background())
	p := &preview{d, cancel, make(chan dialog.Sample, 1)}
	m.preview = p
	s.options.Follow, s.options.MaxRows = false, dialog.SampleRows
	go func() {
		if doc, err := s.options.Open(ctx, s.name); err != nil {
			sample, _ := dialog.ErrorSample(err)
			p.result <- sample
		} else {
			p.result <- dialog.NewSample(doc)
		}
	}()
}

func (m *Manager) pollPreview() {
	p := m.preview
	if p == nil || !m.dialogs.Shows(p.dialog) {
		m.cancelPreview()
		return
	}
	select {
	case sample := <-p.result:
		m.cancelPreview()
		p.dialog.ShowSample(sample)
	default:
	}
}

func (m *Manager) cancelPreview() {
	if m.preview != nil {
		m.preview.cancel()
		m.preview = nil
	}
}

// saveConfig writes settings beside a log, or in the current folder if the log's folder is
// read-only. The name is always a new one, so no input is replaced. It returns a message.
func saveConfig(log string, s settings.Settings) string {
	if strings.Trim(filepath.Base(log), ".") == "" { // "." and ".." give no name
		log = absolute(log)
	}
	var err error
	for _, stem := range []string{filepath.Clean(log), filepath.Base(log)} {
		name := atomicfile.UniqueName(stem + ".aoiviz.yaml")
		if err = atomicfile.WriteBytes(name, []byte("version: 1\n"+s.YAML())); err == nil {
			return fmt.Sprintf("Saved %s. Next time, drop it with the log, or pass it with --config.", name)
		}
	}
	return err.Error()
}

// canReadAgain reports whether every input of a source is a regular file or a folder.
func (s source) canReadAgain() bool {
	return !slices.ContainsFunc(slices.Concat([]string{s.name}, s.options.Merge), func(name string) bool {
		info, err := os.Stat(name)
		return name == "-" || err != nil || !info.Mode().IsRegular() && !info.IsDir()
	})
}
