// Strategy A-1 runs the moves of each Region one at a time.
//
// Steps:   post the move to the Region's serial executor and await it;
//          on the executor: sync, fire events, publish.
// Promise: the events are never wrong. No two moves in a Region overlap, so
//          each sync sees every earlier move in that Region.
// Cost:    a hop to the executor and a wait in its queue. Only moves in
//          different Regions run in parallel.
//
// An executor has no thread of its own. A waiting worker that finds the executor
// free runs the queued jobs itself, on its own replica, including the jobs of
// other workers. This technique is known as flat combining.

package ranges

import (
	"sync"
	"sync/atomic"

	"aoiviz/engine/world"
)

// a1Worker runs strategy A-1.
type a1Worker struct {
	worker
	executors *executorSet // shared by all the channel's workers

	job      job       // the worker's own move
	executor *executor // where job was posted

	// These are used only while the worker holds the executor.
	batch   []*job // the jobs that it took from the queue
	running int    // the index in batch of the current job
}

func addA1Workers(ch *channel, config Config) {
	executors := &executorSet{}
	for range config.Workers {
		w := &a1Worker{executors: executors}
		ch.addWorker(&w.worker, w)
	}
}

func (*a1Worker) firstStep() StepKind { return Hop }

func (w *a1Worker) step(kind StepKind) (next StepKind) {
	switch kind {
	case Hop:
		w.job.move = w.move
		w.job.done.Store(false)
		w.executor = w.executors.forRegion(w.move.region())
		w.executor.post(&w.job)
		return Await

	case Await:
		if w.job.done.Load() {
			return finished // Another worker ran the job.
		}
		if !w.executor.held.CompareAndSwap(false, true) {
			return Await // Another thread took the executor first.
		}
		w.batch = w.executor.takeQueue(w.batch[:0])
		return w.startJob(0)

	// The next three steps run on the executor, once for each job in the batch.
	case Sync:
		// Another worker may have run the previous job, on a different replica.
		w.sync()
		return Fire

	case Fire:
		w.fire(w.move, w.emit)
		return Publish

	case Publish:
		w.publish(w.move)
		w.batch[w.running].done.Store(true)
		return w.startJob(w.running + 1)

	default:
		panic(unexpectedStep(kind))
	}
}

// ready holds a worker at Await until its job is done or the executor is free.
func (w *a1Worker) ready(kind StepKind) bool {
	return kind != Await || w.job.done.Load() || !w.executor.held.Load()
}

// startJob starts job i of the batch, or releases the executor after the last job.
func (w *a1Worker) startJob(i int) (next StepKind) {
	if i == len(w.batch) {
		w.executor.held.Store(false)
		return finished
	}
	w.running, w.move = i, w.batch[i].move
	return Sync
}

// job is a move that has been posted to an executor.
type job struct {
	move action
	done atomic.Bool
}

// executor is a Region's SerialTaskExecutor.
type executor struct {
	held atomic.Bool // true while a worker is running its jobs

	mu    sync.Mutex
	queue []*job // at most one job per worker, because each worker awaits its job
}

func (e *executor) post(j *job) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.queue = append(e.queue, j)
}

// takeQueue moves the queued jobs to batch. Jobs that are posted later wait for
// the next holder, so that the current holder can return to its own moves.
func (e *executor) takeQueue(batch []*job) []*job {
	e.mu.Lock()
	defer e.mu.Unlock()
	batch = append(batch, e.queue...)
	e.queue = e.queue[:0]
	return batch
}

// executorSet creates each Region's executor on first use.
type executorSet struct{ byRegion sync.Map }

func (s *executorSet) forRegion(region world.Region) *executor {
	e, ok := s.byRegion.Load(region)
	if !ok {
		e, _ = s.byRegion.LoadOrStore(region, &executor{})
	}
	return e.(*executor)
}
