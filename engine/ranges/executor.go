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

func (e *executor) post(a action) *job {
	j := &job{executor: e, action: a}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.queue = append(e.queue, j)
	return j
}

// take returns the jobs so far. Later ones wait for the next host, so that this
// one gets back to its own tasks.
func (e *executor) take() []*job {
	e.mu.Lock()
	defer e.mu.Unlock()
	batch := e.queue
	e.queue = nil
	return batch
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

// onExecutor posts a move to its Region's executor and awaits it.
func (w *worker) onExecutor(a action, run func(host *worker, a action)) {
	w.begin(Hop, need{})
	e := w.channel.executors.of(a.region())
	own := e.post(a)
	w.end(Step{Kind: Hop, Entity: a.entity})

	var waited Wait
	hosting := false
	for over := false; !over; over = hosting || own.done.Load() {
		waited.add(w.begin(Await, need{job: own}))
		hosting = !own.done.Load() && e.hosted.CompareAndSwap(false, true)
	}
	w.costs.ExecutorWait.add(waited)
	w.end(Step{Kind: Await, Entity: a.entity, Waited: waited})

	if hosting {
		for _, j := range e.take() {
			run(w, j.action)
			j.done.Store(true)
		}
		e.hosted.Store(false)
	}
}
