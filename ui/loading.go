package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"aoiviz/internal/document"
	"aoiviz/replays"
)

// load is a file being opened, on a goroutine of its own.
type load struct {
	name    string
	options replays.Options
	cancel  context.CancelFunc // also ends a log that is being followed
	percent atomic.Int64
	glimpse atomic.Pointer[document.Document]
	into    *workspace // whose Document it replaces, or nil for a new one
	unsaved *stash     // to be made an edit of it; may be nil

	done chan struct{}
	doc  *document.Document // both once done is closed
	err  error
}

func startLoad(name string, options replays.Options) *load {
	ctx, cancel := context.WithCancel(context.Background())
	l := &load{name: name, options: options, cancel: cancel, done: make(chan struct{})}
	options.Live, options.OnPartial = true, l.glimpse.Store
	options.Progress = func(share float64) { l.percent.Store(int64(100 * share)) }
	go func() {
		defer close(l.done)
		l.doc, l.err = options.Open(ctx, name)
	}()
	return l
}

// choices returns the error of a log that can be opened again once its columns are picked.
func (l *load) choices() (*document.AmbiguousColumnsError, bool) {
	unclear, ok := errors.AsType[*document.AmbiguousColumnsError](l.err)
	return unclear, ok && l.name != "-"
}

func (l *load) status() string {
	if l.name == "-" || l.options.Follow {
		return "Waiting for the first ticks of the log. Esc gives up."
	}
	return fmt.Sprintf("Reading %s, %d%%. Esc stops.", filepath.Base(l.name), l.percent.Load())
}

// standIn is what the window shows until there is a file.
func standIn(name string) *document.Document {
	doc := mustRead(name, "ticks: 200")
	doc.Notes = nil
	return doc
}

func (a *app) open(name string, options replays.Options, into *workspace) {
	a.stopLoading()
	a.loading = startLoad(name, options)
	a.loading.into = into
}

func (a *app) stopLoading() {
	if a.loading != nil {
		a.loading.cancel()
		a.loading = nil
	}
}

// watchLoad shows what there is of a file.
func (a *app) watchLoad() {
	l := a.loading
	if l == nil {
		return
	}
	a.stir()
	if !isClosed(l.done) {
		if doc := l.glimpse.Swap(nil); doc != nil {
			a.arrive(l, doc)
		}
		return
	}
	a.loading = nil
	switch unclear, needsChoices := l.choices(); {
	case l.unsaved != nil:
		a.try(a.restore(*l.unsaved, l.doc))
	case needsChoices:
		a.overlay.show(newColumns(l.name, l.options, l.into, unclear.Preview, unclear.Error()))
	case l.err != nil:
		a.overlay.say(l.err.Error())
		a.warn(l.err.Error())
	default:
		a.arrive(l, l.doc)
		if l.into.source != nil {
			a.keeper.noteRecent(l.name)
		}
		for _, note := range slices.Concat(l.doc.Notes, l.doc.Settings.Warnings()) {
			a.warn(note)
		}
	}
}

// arrive shows a document, in place of the one that it is a new reading of. A scenario
// that has turned into a log is no such thing, and its edits must not go.
func (a *app) arrive(l *load, doc *document.Document) {
	if old := l.into; old != nil && !old.standIn && old.doc.Unbounded() == doc.Unbounded() {
		a.replace(old, doc)
	} else {
		a.shelve(doc)
		l.into = a.workspace
		if old != nil && old.standIn && !old.dirty() {
			a.unshelve(old)
		}
	}
	if isFile(l.name) {
		l.into.source = &source{l.name, l.options}
	}
}

// mustRead is for a scenario that is written in this package.
func mustRead(name, text string) *document.Document {
	doc, err := replays.Read(name, strings.NewReader(text))
	if err != nil {
		panic(err)
	}
	return doc
}

// vacant reports whether there is only a stand-in, that the user has not made their own.
func (w *workspace) vacant() bool { return w.standIn && !w.building && !w.dirty() }
