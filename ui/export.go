package ui

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/history"
	"aoiviz/replays"
)

// export writes a file in the background, and reports whether it has begun. The file
// is named for the document, and goes in the current folder.
func (a *app) export(kind choreKind, ext string, fill func(*chore, *history.History, io.Writer) error) bool {
	name := atomicfile.UniqueName(a.stem() + ext)
	if whole, err := filepath.Abs(name); err == nil {
		name = whole
	}
	return a.start(kind, "Writing "+filepath.Base(name), func(c *chore, h *history.History) func(*app) {
		message := "Wrote " + name
		if err := atomicfile.Write(name, func(w io.Writer) error { return fill(c, h, w) }); err != nil {
			message = err.Error()
		}
		return func(a *app) {
			if kind == filmingLive {
				a.stopFilming() // in case it has failed
			}
			a.overlay.say(message)
			a.warn(message)
		}
	})
}

// stem is the document's name, fit for a new file's.
func (w *workspace) stem() string {
	name := filepath.Base(w.doc.Name)
	return strings.Join(strings.FieldsFunc(strings.TrimSuffix(name, filepath.Ext(name)), unicode.IsSpace), "-")
}

// record saves the range that is picked, or else the whole run so far.
func (a *app) record() {
	steps := *cmp.Or(a.interval, &interval{0, a.end()})
	a.export(writing, ".aoiv", func(c *chore, h *history.History, w io.Writer) error {
		return replays.Record(h, w, steps.first, steps.last, c.progress)
	})
}
