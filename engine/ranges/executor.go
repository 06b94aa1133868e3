package ranges

import (
	"sync"
	"sync/atomic"

	"aoiviz/engine/world"
)

// executor is a Region's SerialTaskExecutor. It has no thread of its own: a
// worker that finds it free hosts it, and runs the jobs queued so far on its
// own replica. That change of host is why a job has to sync first.
type executor struct {
	hosted atomic.Bool

	mu    sync.Mutex
	queue []*job // at most one for each worker, since each awaits its own
}

type job struct {
	executor *executor
	action   action
	done     atomic.Bool
}

// ready reports whether the job's worker can stop awaiting it.
func (j *job) ready() bool { return j.done.Load() || !j.executor.hosted.Load() }

func (e *executor) post(j *job) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.queue = append(e.queue, j)
}

// take appends the jobs so far. Later ones wait for the next host, so that this
// one gets back to its own tasks.
func (e *executor) take(jobs []*job) []*job {
	e.mu.Lock()
	defer e.mu.Unlock()
	jobs = append(jobs, e.queue...)
	e.queue = e.queue[:0]
	return jobs
}

// executorSet makes each Region's executor on first use.
type executorSet struct{ byRegion sync.Map }

func (s *executorSet) of(region world.Region) *executor {
	e, ok := s.byRegion.Load(region)
	if !ok {
		e, _ = s.byRegion.LoadOrStore(region, &executor{})
	}
	return e.(*executor)
}

// guest is a worker's dealings with an executor.
type guest struct {
	own     job
	awaited Wait // for that, so far

	hosting bool
	jobs    []*job // that it hosts
	started int    // of those
}

// hop posts the move to its Region's executor.
func (w *worker) hop() {
	w.own.executor = w.channel.executors.of(w.move.region())
	w.own.action = w.move
	w.awaited = Wait{}
	w.own.done.Store(false)
	w.own.executor.post(&w.own)
}

// await finds the job done, or else hosts the executor. It is not over if another thread got there first.
func (w *worker) await(waited Wait) (total Wait, over bool) {
	e := w.own.executor
	w.awaited.add(waited)
	w.hosting = !w.own.done.Load() && e.hosted.CompareAndSwap(false, true)
	if w.hosting {
		w.jobs, w.started = e.take(w.jobs[:0]), 0
	} else if !w.own.done.Load() {
		return w.awaited, false
	}
	w.costs.ExecutorWait.add(w.awaited)
	return w.awaited, true
}

// host ends the job in hand, and reports whether it has started another.
func (w *worker) host() bool {
	if !w.hosting {
		return false
	}
	if w.started > 0 {
		w.jobs[w.started-1].done.Store(true)
	}
	w.hosting = w.started < len(w.jobs)
	if w.hosting {
		w.move, w.steps = w.jobs[w.started].action, w.channel.recipe.onExecutor
		w.started++
	} else {
		w.own.executor.hosted.Store(false)
	}
	return w.hosting
}
