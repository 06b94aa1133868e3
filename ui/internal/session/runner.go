package session

import (
	"sync"
	"sync/atomic"
	"time"
)

// change modifies the runs. It is called on the runner's goroutine.
type change func(*runs)

// runner is a Session's goroutine, and the state that the two sides share.
type runner struct {
	result  atomic.Pointer[Result]
	reached atomic.Int64

	mu       sync.Mutex
	request  Request
	changes  []change
	replaced chan struct{} // is closed when request is replaced

	wake chan struct{}
	stop chan struct{}
}

// startRunner starts the goroutine. The first change must supply the history.
func startRunner() *runner {
	r := &runner{replaced: make(chan struct{}), wake: make(chan struct{}, 1), stop: make(chan struct{})}
	go r.run()
	return r
}

// submit replaces the request, and queues changes to apply before it is answered.
func (r *runner) submit(request Request, changes []change) {
	r.mu.Lock()
	r.request, r.changes = request, append(r.changes, changes...)
	close(r.replaced)
	r.replaced = make(chan struct{})
	r.mu.Unlock()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *runner) take() (request Request, changes []change, replaced <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	changes, r.changes = r.changes, nil
	return r.request, changes, r.replaced
}

// run does at most one tick on each pass, and it stops waiting for that tick when a new request comes.
func (r *runner) run() {
	const publishInterval = 50 * time.Millisecond // while running ahead
	var (
		runs          runs
		lastPublished time.Time
		timelineGrew  bool // since the last Result
	)
	publish := func(result *Result) {
		r.result.Store(result)
		lastPublished, timelineGrew = time.Now(), false
	}
	for busy := false; r.wait(busy); {
		request, changes, replaced := r.take()
		for _, apply := range changes {
			apply(&runs)
		}
		if busy = !request.suspended; !busy {
			continue
		}
		runs.prepare(request, replaced)
		switch last := r.result.Load(); {
		case !runs.stepToward(request.Step):
			step, _ := runs.main.Cursor()
			r.reached.Store(int64(step))
		case last == nil || last.Request != request:
			publish(runs.capture(request))
		default:
			busy = request.RunAhead && runs.runAhead()
			timelineGrew = timelineGrew || busy
			if timelineGrew && (!busy || time.Since(lastPublished) > publishInterval) {
				publish(runs.withTimelines(*last))
			}
		}
	}
}

// wait reports whether to continue. Unless busy is set, it first waits for a request.
func (r *runner) wait(busy bool) bool {
	select {
	case <-r.stop:
		return false
	default:
		if busy {
			return true
		}
	}
	select {
	case <-r.stop:
		return false
	case <-r.wake:
		return true
	}
}
