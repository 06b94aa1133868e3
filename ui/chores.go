package ui

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"aoiviz/internal/history"
)

// choreKind says what may be done about a chore while it runs.
type choreKind uint8

const (
	studying    choreKind = iota
	exploring             // X stops it too
	writing               // closing waits for its file
	filmingLive           // likewise; it has no end until the user gives it one
)

// chore is long work on a copy of the run, on a goroutine of its own.
type chore struct {
	kind    choreKind
	doing   string
	ctx     context.Context
	cancel  context.CancelFunc
	percent atomic.Int64
	detail  atomic.Pointer[string] // says more than percent does; may be nil

	done   chan struct{}
	finish func(*app) // once done is closed: what to do with the result
}

// start runs work on the history that is on show, edits included. It reports false
// if the same is being done already.
func (a *app) start(kind choreKind, doing string, work func(*chore, *history.History) (finish func(*app))) bool {
	if slices.ContainsFunc(a.chores, func(c *chore) bool { return c.doing == doing }) {
		a.overlay.say(doing + " is under way already.")
		return false
	}
	c := &chore{kind: kind, doing: doing, done: make(chan struct{})}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	a.chores = append(a.chores, c)
	a.change(func(r *runs) {
		if c.ctx.Err() != nil {
			return // it was dropped while it waited for a tick
		}
		h := r.main.Copy()
		go func() {
			defer close(c.done)
			c.finish = work(c, h)
		}()
	})
	return true
}

// progress notes how far the work has got, and returns an error once it is cancelled.
func (c *chore) progress(done, total int) error {
	c.percent.Store(int64(100 * done / max(total, 1)))
	return c.ctx.Err()
}

func (c *chore) writes() bool      { return c.kind == writing || c.kind == filmingLive }
func (c *chore) cancellable() bool { return c.kind != filmingLive }

func (c *chore) status() string {
	doing := c.doing
	if detail := c.detail.Load(); detail != nil {
		doing += ": " + *detail
	}
	return fmt.Sprintf("%s, %d%%. Esc cancels.", doing, c.percent.Load())
}

// latestChore returns the last to have started of those that match, or nil.
func (a *app) latestChore(matches func(*chore) bool) *chore {
	for _, c := range slices.Backward(a.chores) {
		if matches(c) {
			return c
		}
	}
	return nil
}

// dropChore forgets a chore at once, though it may take a tick to notice.
func (a *app) dropChore(c *chore) {
	c.cancel()
	a.chores = slices.DeleteFunc(a.chores, func(other *chore) bool { return other == c })
}

func (a *app) watchChores() {
	for _, c := range slices.Clone(a.chores) {
		a.stir()
		if isClosed(c.done) {
			a.dropChore(c)
			c.finish(a)
		}
	}
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
