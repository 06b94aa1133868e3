package server

import (
	"context"
	"sync/atomic"
	"time"
)

// job keeps a value up to date on a goroutine of its own. Only one goroutine may use it.
//
// The value is about a key, such as a pair. A new key discards the value at once. A new
// revision, such as a live log's new length, keeps the old value until the new value is ready.
type job[Key, Revision comparable, Value any] struct {
	value Value
	err   error
	ready bool // value and err are about key

	key       Key
	revision  Revision // of the latest run
	outdated  bool     // a newer revision is waiting for its turn
	run       *run[Value]
	notBefore time.Time
}

// run is one computation of a job's value.
type run[Value any] struct {
	cancel  context.CancelFunc
	started time.Time
	percent atomic.Int64
	done    chan struct{} // value and err may be read once it is closed
	value   Value
	err     error
}

// work computes a job's value.
type work[Value any] func(ctx context.Context, progress func(done, total int)) (Value, error)

// want says what the value must be about, and takes a finished result. It reports whether there was one.
func (j *job[Key, Revision, Value]) want(key Key, revision Revision, compute work[Value]) (finished bool) {
	if key != j.key {
		j.stop()
		*j = job[Key, Revision, Value]{key: key}
	}
	finished = j.collect()
	j.outdated = !j.ready || revision != j.revision
	if j.outdated && j.run == nil && !time.Now().Before(j.notBefore) {
		ctx, cancel := context.WithCancel(context.Background())
		r := &run[Value]{cancel: cancel, started: time.Now(), done: make(chan struct{})}
		j.run, j.revision = r, revision
		go func() {
			defer close(r.done)
			r.value, r.err = compute(ctx, func(done, total int) { r.percent.Store(int64(100 * done / max(total, 1))) })
		}()
	}
	return finished
}

func (j *job[Key, Revision, Value]) collect() bool {
	if j.run == nil {
		return false
	}
	select {
	case <-j.run.done:
	default:
		return false
	}
	// The pause keeps a live log from using a whole core.
	const shortestPause = 100 * time.Millisecond
	j.value, j.err, j.ready = j.run.value, j.run.err, true
	j.notBefore = time.Now().Add(max(4*time.Since(j.run.started), shortestPause))
	j.stop()
	return true
}

// stop ends the run, if there is any. The next call of want starts it again.
func (j *job[Key, Revision, Value]) stop() {
	if j.run != nil {
		j.run.cancel()
	}
	j.run, j.outdated = nil, false
}

// cancel gives up the first value for this key. It reports false if no such run is in progress.
func (j *job[Key, Revision, Value]) cancel() bool {
	if j.run == nil || j.ready {
		return false
	}
	j.stop()
	j.err, j.ready = context.Canceled, true
	return true
}

func (j *job[Key, Revision, Value]) busy() bool { return j.run != nil || j.outdated }

func (j *job[Key, Revision, Value]) percent() int64 {
	if j.run == nil {
		return 0
	}
	return j.run.percent.Load()
}
