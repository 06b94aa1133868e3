package ranges

// executor is a Region's SerialTaskExecutor. It has no thread of its own: a
// worker that finds it free hosts it, and runs the jobs queued so far on its
// own replica. That change of host is why a job has to sync first.
type executor struct {
	queue  []*job
	hosted bool
}

type job struct {
	executor *executor
	action   action
	done     bool
}

// ready reports whether the job's worker can stop awaiting it.
func (j *job) ready() bool { return j.done || !j.executor.hosted }

// onExecutor posts a move to its Region's executor and awaits it.
func (w *worker) onExecutor(a action, run func(host *worker, a action)) {
	w.turn()
	e := w.channel.executors[a.region()]
	if e == nil {
		e = &executor{}
		w.channel.executors[a.region()] = e
	}
	own := &job{executor: e, action: a}
	e.queue = append(e.queue, own)

	w.posted = own
	w.costs.ExecutorWait += w.turn()
	w.posted = nil
	if own.done {
		return
	}

	// Later posts wait for the next host, so this one gets back to its own tasks.
	batch := e.queue
	e.queue, e.hosted = nil, true
	for _, j := range batch {
		run(w, j.action)
		j.done = true
	}
	e.hosted = false
}
