package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"aoiviz/internal/replays"
	"aoiviz/internal/replays/poslog"
)

// load is a file being opened, on a goroutine of its own.
type load struct {
	name    string
	options replays.Options
	cancel  context.CancelFunc // also ends a log that is being followed
	percent atomic.Int64
	glimpse atomic.Pointer[replays.Document]
	into    *workspace // whose Document it replaces, or nil for a new one

	done chan struct{}
	doc  *replays.Document // both once done is closed
	err  error
}

func startLoad(name string, options replays.Options) *load {
	ctx, cancel := context.WithCancel(context.Background())
	l := &load{name: name, options: options, cancel: cancel, done: make(chan struct{})}
	options.Live, options.Glimpse = true, l.glimpse.Store
	options.Progress = func(share float64) { l.percent.Store(int64(100 * share)) }
	go func() {
		defer close(l.done)
		l.doc, l.err = options.Open(ctx, name)
	}()
	return l
}

func (l *load) finished(patience time.Duration) bool {
	select {
	case <-l.done:
		return true
	default:
	}
	select {
	case <-l.done:
		return true
	case <-time.After(patience):
		return false
	}
}

// choices returns the error of a log that can be opened again once its columns are picked.
func (l *load) choices() (*poslog.Unclear, bool) {
	unclear, ok := errors.AsType[*poslog.Unclear](l.err)
	return unclear, ok && l.name != "-"
}

func (l *load) status() string {
	if l.name == "-" || l.options.Follow {
		return "Waiting for the first ticks of the log. Esc gives up."
	}
	return fmt.Sprintf("Reading %s, %d%%. Esc stops.", filepath.Base(l.name), l.percent.Load())
}

// standIn is what the window shows until there is a file.
func standIn(name string) *replays.Document {
	doc, _ := replays.Read(name, strings.NewReader("ticks: 200")) // which is a valid scenario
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
	if !l.finished(0) {
		if doc := l.glimpse.Swap(nil); doc != nil {
			a.arrive(l, doc)
		}
		return
	}
	a.loading = nil
	switch unclear, needsChoices := l.choices(); {
	case needsChoices:
		a.overlay.show(newColumns(l.name, l.options, l.into, unclear.Preview, unclear.Error()))
	case l.err != nil:
		a.overlay.say(l.err.Error())
		a.warn(l.err.Error())
	default:
		a.arrive(l, l.doc)
		if l.into.source != nil {
			noteRecent(l.name)
		}
		for _, note := range slices.Concat(l.doc.Notes, l.doc.Settings.Warnings()) {
			a.warn(note)
		}
	}
}

func (a *app) arrive(l *load, doc *replays.Document) {
	if w := l.into; w != nil && !w.standIn {
		a.replace(w, doc)
	} else {
		a.shelf = slices.DeleteFunc(a.shelf, func(old *workspace) bool { return old == w })
		a.shelve(doc)
		l.into = a.workspace
	}
	if _, err := os.Stat(l.name); err == nil {
		l.into.source = &source{l.name, l.options}
	}
	if doc.Map != nil {
		_, err := doc.Map.Picture()
		a.try(err)
	}
}
