package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"aoiviz/internal/files"
	"aoiviz/internal/replays/history"
)

// chore is long work on a copy of the run, on a goroutine of its own.
type chore struct {
	doing   string
	writes  bool     // a file
	film    *filming // that it encodes, for as long as the user likes
	cancel  context.CancelFunc
	percent atomic.Int64

	done   chan struct{}
	finish func(*app) // once done is closed: what to do with the result
}

// progress tells a chore how far it has got, and returns an error once it is cancelled.
type progress func(done, total int) error

// start runs work on the history that is on show, edits included.
func (a *app) start(doing string, work func(*history.History, progress) (finish func(*app))) {
	ctx, cancel := context.WithCancel(context.Background())
	c := &chore{doing: doing, cancel: cancel, done: make(chan struct{})}
	a.chores = append(a.chores, c)
	a.changes = append(a.changes, func(r *runs) {
		h := r.main.Copy()
		go func() {
			defer close(c.done)
			c.finish = work(h, func(done, total int) error {
				c.percent.Store(int64(100 * done / max(total, 1)))
				return ctx.Err()
			})
		}()
	})
}

func (c *chore) status() string {
	return fmt.Sprintf("%s, %d%%. Esc cancels.", c.doing, c.percent.Load())
}

func (a *app) watchChores() {
	for _, c := range slices.Clone(a.chores) {
		a.stir()
		select {
		case <-c.done:
			c.cancel()
			a.chores = slices.DeleteFunc(a.chores, func(other *chore) bool { return other == c })
			c.finish(a)
			if c.film != nil && c.film == a.filming {
				a.filming = nil // it has failed
			}
		default:
		}
	}
}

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
