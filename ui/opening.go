package ui

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine/geom"
	"aoiviz/internal/view"
	"aoiviz/replays"
)

func (a *app) newScene() {
	name := "untitled"
	for n := 2; slices.ContainsFunc(a.shelf, func(w *workspace) bool { return w.doc.Name == name }); n++ {
		name = fmt.Sprint("untitled-", n)
	}
	a.shelve(mustRead(name, emptyScene))
	a.setBuilding(true)
	a.dock()
	a.camera = view.FitCamera(geom.Around(geom.Point{}, 7500), a.canvas())
	a.framed = true
}

const emptyScene = "version: 1\ntitle: New scene\n"

func (a *app) askToOpen() {
	take := func(name string) error {
		info, err := os.Stat(expand(name))
		switch {
		case err != nil:
			return fmt.Errorf("there is no file %q", name)
		case info.IsDir():
			return fmt.Errorf("%q is a folder; end it with / to list it", name)
		}
		a.openFile(expand(name))
		return nil
	}
	const hint = "a scenario, level, log, recording or map picture; or drop one on the window"
	a.overlay.show(&picker{title: "Open", hint: hint, verb: "Open", list: browseRecent, take: take})
}

// browseRecent is browse, but begins with the recent files.
func browseRecent(typed string) (options []option) {
	if typed == "" {
		for _, name := range recentFiles() {
			options = append(options, option{label: "recent:  " + name, value: name})
		}
	}
	return append(options, browse(typed)...)
}

// browse lists what a path could go on with.
func browse(typed string) (options []option) {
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

// openDropped opens the file that was dropped on the window.
func (a *app) openDropped(dropped fs.FS) {
	a.stir()
	entries, err := fs.ReadDir(dropped, ".")
	switch {
	case err != nil || len(entries) == 0:
		a.overlay.say("What was dropped is not a file on this computer.")
	case len(entries) > 1:
		a.overlay.say("Drop one file at a time.")
	default:
		if file, ok := entries[0].(ebiten.AbsPather); ok {
			a.overlay.show(nil)
			a.openFile(file.AbsPath())
		}
	}
}
