package ui

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/textfmt"
)

// filed is how a workspace stands to its file.
type filed struct {
	saved     revision
	stamp     fs.FileInfo // of the file, when it was last read or written
	overtaken bool        // the file has changes that this text did not start from
	gone      bool        // the file has been deleted, so this is the only copy
	stashed   bool        // its unsaved work is with the keeper
	stashFile string
}

func (w *workspace) markSaved() {
	w.saved = w.revision()
	w.stashed, w.overtaken, w.gone = false, false, false
	w.stamp, _ = os.Stat(pathOf(w.doc)) // nil if it has no file
}

// dirty reports whether closing would lose work. Trying a strategy is not work,
// nor is any setting of a scene that has no file.
func (w *workspace) dirty() bool {
	was, now := w.saved.settings, w.settings
	was.Engine.Ranges.Strategy = now.Engine.Ranges.Strategy
	return w.doc.Unbounded() && (w.gone || textOf(w.doc) != w.saved.text || pathOf(w.doc) != "" && was.YAML() != now.YAML())
}

func (a *app) save() {
	write := func(a *app) { a.try(a.saveAs(pathOf(a.doc))) }
	switch {
	case pathOf(a.doc) == "":
		a.askToSave()
	case a.changedOnDisk() || a.overtaken:
		a.overlay.show(&question{"The file has changed", "Something else has changed " + pathOf(a.doc) + ", and saving here would replace that.", []*action{
			{label: "Save as…", do: (*app).askToSave}, {label: "Replace it", do: write},
		}})
	default:
		write(a)
	}
}

func (a *app) askToSave() {
	if !a.doc.Unbounded() {
		a.overlay.say("Only a scenario can be saved as one. R saves this run, edits included, as a recording.")
		return
	}
	warned := ""
	a.overlay.show(&picker{title: "Save as", verb: "Save", field: field{cmp.Or(pathOf(a.doc), atomicfile.UniqueName(a.stem()+".yaml")), true}, list: browse, take: func(name string) error {
		if _, base := filepath.Split(name); base == "" {
			return errors.New("type a name for the file")
		}
		name = expand(name)
		if filepath.Ext(name) == "" {
			name += ".yaml"
		}
		if isFile(name) && (name != pathOf(a.doc) || a.overtaken) && name != warned {
			warned = name
			return errors.New(name + " exists; save again to replace it")
		}
		return a.saveAs(name)
	}})
}

func (a *app) saveAs(path string) error {
	if _, err := os.Stat(path); err == nil && !isFile(path) {
		return fmt.Errorf("cannot write %s: not a regular file", path)
	}
	doc, err := scenarioOf(a.doc).Save(path, a.settings)
	if err != nil {
		return err
	}
	a.keeper.queue(a.unstashing())
	a.doc = doc
	a.settings = doc.Settings
	a.parsed = nil
	a.source = &source{name: path}
	a.change(func(r *runs) { r.revise(doc) })
	a.markSaved()
	a.keeper.noteRecent(path)
	a.overlay.say("Saved " + path)
	return nil
}

// watchFiles keeps unsaved work safe, and follows what something else does to the file on show.
func (a *app) watchFiles() {
	if time.Since(a.checked) < time.Second/3 || a.pointer.gesture != nil {
		return
	}
	a.checked = time.Now()
	if gone := a.stamp != nil && !isFile(pathOf(a.doc)); gone != a.gone {
		a.gone, a.stashed = gone, false
		a.stir()
		a.overlay.say(textfmt.Either(gone, filepath.Base(pathOf(a.doc))+" is no longer on disk. Ctrl-S writes it again.", ""))
	}
	a.stashEdits()
	if a.loading == nil && a.source != nil && a.changedOnDisk() {
		a.open(pathOf(a.doc), a.source.options, a.workspace)
	}
}

// changedOnDisk reports each change once.
func (w *workspace) changedOnDisk() bool {
	now, err := os.Stat(pathOf(w.doc))
	if w.stamp == nil || err != nil || !now.Mode().IsRegular() || now.ModTime().Equal(w.stamp.ModTime()) && now.Size() == w.stamp.Size() {
		return false
	}
	w.stamp, w.overtaken = now, true
	return true
}

// isFile reports whether a name can be read again, or replaced: a pipe or a device may block for ever.
func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
