package ui

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"aoiviz/internal/explore"
	"aoiviz/internal/replays"
	"aoiviz/internal/replays/report"
	"aoiviz/internal/words"
)

// hunt is the explorer, running on a goroutine of its own.
type hunt struct {
	cancel             context.CancelFunc
	schedules, percent atomic.Int64

	done   chan struct{}
	result *report.Exploration // both once done is closed
	err    error
}

// toggleHunt explores the history on show, drags included, or gives that up.
func (a *app) toggleHunt() {
	if a.hunt != nil {
		a.hunt.cancel()
		a.hunt = nil
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	h := &hunt{cancel: cancel, done: make(chan struct{})}
	a.hunt, a.playing = h, false
	a.changes = append(a.changes, func(r *runs) {
		doc, run := r.main.Document(), r.main.Run()
		go func() {
			defer close(h.done)
			h.result, h.err = report.Explore(ctx, doc, run, explore.Options{Progress: func(schedules int, done float64) {
				h.schedules.Store(int64(schedules))
				h.percent.Store(int64(100 * done))
			}})
		}()
	})
}

func (h *hunt) status() string {
	return fmt.Sprintf("Exploring: %s so far, %d%%. Esc cancels.", words.Count(int(h.schedules.Load()), "schedule"), h.percent.Load())
}

// watchHunt opens what a finished hunt found.
func (a *app) watchHunt() {
	h := a.hunt
	if h == nil {
		return
	}
	a.stir()
	select {
	case <-h.done:
	default:
		return
	}
	a.toggleHunt()

	tried := "Tried " + h.result.Coverage() + ". "
	switch {
	case h.err != nil:
		a.overlay.say(tried + h.err.Error())
	case h.result.Smallest == nil:
		a.overlay.say(tried + "None has a finding that the strategy does not tolerate.")
	default:
		doc, err := replays.Read(fmt.Sprint("found ", len(a.shelf)), strings.NewReader(h.result.Smallest.Scenario))
		if err != nil {
			a.overlay.say(err.Error())
			return
		}
		doc.About = tried + doc.About
		a.shelve(doc)
	}
}
