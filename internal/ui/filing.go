package ui

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine/geom"
	"aoiviz/internal/files"
	"aoiviz/internal/render"
	"aoiviz/internal/replays"
)

// filed is how a workspace stands to its file.
type filed struct {
	saved     revision
	stamp     fs.FileInfo // of the file, when it was last read or written
	overtaken bool        // the file has changes that this text did not start from
	stashed   bool        // its unsaved work is safe from a crash
	checked   time.Time
}

func (w *workspace) markSaved() {
	w.saved, w.stashed, w.overtaken = w.revision(), false, false
	w.stamp, _ = os.Stat(w.doc.Path) // nil if it has no file
}

// dirty reports whether closing would lose work. Trying a strategy is not work,
// nor is any setting of a scene that has no file.
func (w *workspace) dirty() bool {
	was, now := w.saved.settings, w.settings
	was.Engine.Ranges.Strategy = now.Engine.Ranges.Strategy
	return w.doc.Endless && (w.doc.Text != w.saved.text || w.doc.Path != "" && was.YAML() != now.YAML())
}

func (a *app) newScene() {
	name := "untitled"
	for n := 2; slices.ContainsFunc(a.shelf, func(w *workspace) bool { return w.doc.Name == name }); n++ {
		name = fmt.Sprint("untitled-", n)
	}
	doc, _ := replays.Read(name, strings.NewReader(emptyScene)) // which is a valid scenario
	a.shelve(doc)
	a.setBuilding(true)
	a.camera = render.Fit(geom.Around(geom.Point{}, 7500), a.layout.Views()[0])
	a.framed = true
}

const emptyScene = "version: 1\ntitle: New scene\n"

// browse lists the recent files, or what a path could go on with.
func browse(typed string) (options []option) {
	if typed == "" {
		for _, name := range recentFiles() {
			options = append(options, option{label: "recent:  " + name, value: name})
		}
	}
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(cmp.Or(expand(folder), ".")) // one that cannot be read has nothing to offer
	if start == "" {
		options = append(options, option{"../", filepath.Join(folder, "..") + string(filepath.Separator), true})
	}
	for _, e := range entries {
		switch name := e.Name(); {
		case !strings.HasPrefix(strings.ToLower(name), strings.ToLower(start)) || name[0] == '.' && start == "":
		case e.IsDir():
			options = append(options, option{name + "/", folder + name + string(filepath.Separator), true})
		default:
			options = append(options, option{label: name, value: folder + name})
		}
	}
	return options
}

func expand(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}

func (a *app) askToOpen() {
	a.overlay.show(&picker{title: "Open", hint: "a scenario, level, log, recording or map picture; or drop one on the window", verb: "Open", list: browse, take: func(name string) error {
		if info, err := os.Stat(expand(name)); err != nil || info.IsDir() {
			return fmt.Errorf("there is no file %q", name)
		}
		a.openFile(expand(name))
		return nil
	}})
}

func (a *app) openFile(name string) {
	info, _ := os.Stat(name) // opening it will say what is wrong
	open := func(w *workspace) bool { return w.stamp != nil && info != nil && os.SameFile(w.stamp, info) }
	switch i := slices.IndexFunc(a.shelf, open); {
	case i >= 0:
		a.show(a.shelf[i])
	case replays.IsPicture(name):
		a.layMap(name)
	default:
		a.open(name, replays.Options{}, nil)
	}
}

func (a *app) takeDrops() {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return
	}
	entries, _ := fs.ReadDir(dropped, ".") // what cannot be listed cannot be opened
	for _, e := range entries[:min(len(entries), 1)] {
		if file, ok := e.(ebiten.AbsPather); ok {
			a.stir()
			a.overlay.show(nil)
			a.openFile(file.AbsPath())
		}
	}
}

func (a *app) save() {
	write := func(a *app) { a.try(a.saveAs(a.doc.Path)) }
	switch {
	case a.doc.Path == "":
		a.askToSave()
	case a.changedOnDisk() || a.overtaken:
		a.overlay.show(&question{"The file has changed", "Something else has changed " + a.doc.Path + ", and saving here would replace that.", []*action{
			{help: "Save as…", do: (*app).askToSave}, {help: "Replace it", do: write}, {help: "Cancel", do: func(*app) {}},
		}})
	default:
		write(a)
	}
}

func (a *app) askToSave() {
	if !a.doc.Endless {
		a.overlay.say("Only a scenario can be saved as one. R saves this run, edits included, as a recording.")
		return
	}
	warned := ""
	a.overlay.show(&picker{title: "Save as", verb: "Save", field: field{cmp.Or(a.doc.Path, files.Vacant(a.stem()+".yaml")), true}, list: browse, take: func(name string) error {
		name = expand(name)
		if filepath.Ext(name) == "" {
			name += ".yaml"
		}
		if _, err := os.Stat(name); err == nil && (name != a.doc.Path || a.overtaken) && name != warned {
			warned = name
			return errors.New(name + " exists; save again to replace it")
		}
		return a.saveAs(name)
	}})
}

func (a *app) saveAs(path string) error {
	doc, err := a.doc.Save(path, a.settings)
	if err != nil {
		return err
	}
	a.unstash()
	a.doc = doc
	a.settings = doc.Settings
	a.parsed = nil
	a.source = &source{name: path}
	a.changes = append(a.changes, func(r *runs) { r.revise(doc) })
	a.markSaved()
	noteRecent(path)
	a.overlay.say("Saved " + path)
	return nil
}

// watchFile keeps unsaved work safe, and reloads a file that something else has changed.
func (a *app) watchFile() {
	if time.Since(a.checked) < time.Second/3 || a.pointer.gesture != nil {
		return
	}
	a.checked = time.Now()
	a.stash()
	if a.loading == nil && a.source != nil && a.changedOnDisk() {
		a.open(a.doc.Path, a.source.options, a.workspace)
	}
}

// changedOnDisk reports each change once.
func (w *workspace) changedOnDisk() bool {
	now, err := os.Stat(w.doc.Path)
	if w.stamp == nil || err != nil || now.ModTime().Equal(w.stamp.ModTime()) && now.Size() == w.stamp.Size() {
		return false
	}
	w.stamp, w.overtaken = now, true
	return true
}

// mayClose reports whether the window can go, and otherwise asks what to do.
func (a *app) mayClose() bool {
	a.closing = a.closing || ebiten.IsWindowBeingClosed()
	if !a.closing {
		return false
	}
	a.stopFilming()
	if slices.ContainsFunc(a.chores, func(c *chore) bool { return c.writes }) {
		return false
	}
	i := slices.IndexFunc(a.shelf, (*workspace).dirty)
	if i < 0 {
		return true
	}
	a.closing = false
	a.stir()
	a.show(a.shelf[i])
	a.overlay.show(&question{"Save before closing?", a.doc.Title + " has changes that are not saved.", []*action{
		{help: "Save", do: func(a *app) { a.save(); a.closing = !a.dirty() }},
		{help: "Discard them", do: func(a *app) { a.unstash(); a.markSaved(); a.closing = true }},
		{help: "Cancel", do: func(*app) {}},
	}})
	return false
}
