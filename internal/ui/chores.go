package ui

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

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
