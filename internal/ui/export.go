package ui

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"aoiviz/internal/files"
	"aoiviz/internal/replays/history"
)

// export writes a file in the background. It is named for the document, and goes in the current folder.
func (a *app) export(ext string, fill func(*history.History, io.Writer, progress) error) {
	name := files.Vacant(a.stem() + ext)
	if whole, err := filepath.Abs(name); err == nil {
		name = whole
	}
	a.start("Writing "+filepath.Base(name), func(h *history.History, p progress) func(*app) {
		message := "Wrote " + name
		if err := files.Write(name, func(w io.Writer) error { return fill(h, w, p) }); errors.Is(err, context.Canceled) {
			message = "Cancelled, so nothing was written."
		} else if err != nil {
			message = err.Error()
		}
		return func(a *app) {
			a.overlay.say(message)
			a.warn(message)
		}
	})
	a.chores[len(a.chores)-1].writes = true
}

// stem is the document's name, fit for a new file's.
func (w *workspace) stem() string {
	name := filepath.Base(w.doc.Name)
	return strings.Join(strings.FieldsFunc(strings.TrimSuffix(name, filepath.Ext(name)), unicode.IsSpace), "-")
}

// record saves the range that is picked, or else the whole run so far.
func (a *app) record() {
	steps := *cmp.Or(a.interval, &[2]int{0, a.end()})
	a.export(".aoiv", func(h *history.History, w io.Writer, p progress) error { return h.Record(w, steps[0], steps[1], p) })
}
