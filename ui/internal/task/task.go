// Package task runs analyses and exports in the background, and applies their results.
//
// Each job works on its own copy of the history that is shown, so the user can
// go on editing. A job reports its progress, and can be cancelled.
package task

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"aoiviz/internal/history"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Runner owns the jobs that are running.
type Runner struct {
	workspaces *workspace.Set
	dialogs    *dialog.Host
	toast      *widget.Toast
	warn       func(string)

	jobs    []*job      // oldest first
	capture *gifCapture // or nil
	preview *gifPreview // or nil
}

// NewRunner returns a Runner whose jobs start from whichever workspace is shown.
// Warn takes the messages that also belong on standard error.
func NewRunner(workspaces *workspace.Set, dialogs *dialog.Host, toast *widget.Toast, warn func(string)) *Runner {
	return &Runner{workspaces: workspaces, dialogs: dialogs, toast: toast, warn: warn}
}

type jobKind uint8

const (
	analysisJob jobKind = iota
	exploreJob
	previewJob // for a dialog, which shows the progress
	exportJob  // the window does not close until its file is written
	captureJob // an exportJob that runs until the user stops it, so it has no progress and Esc does not cancel it
)

type job struct {
	kind    jobKind
	name    string // what it is doing, such as "Exploring"
	ctx     context.Context
	cancel  context.CancelFunc
	percent atomic.Int64
	detail  atomic.Pointer[string] // shown beside the percentage; may be nil
	result  chan func()            // receives the function that applies the result, when the work is done
}

// progress notes how far the work has got. It returns an error after the job is cancelled.
func (j *job) progress(done, total int) error {
	j.percent.Store(int64(100 * done / max(total, 1)))
	return j.ctx.Err()
}

// start runs work on a new goroutine. The function that work returns is called later, by
// [Runner.Update]. If a job with the same name is running already, start reports false.
func (r *Runner) start(kind jobKind, name string, work func(*job, *history.History) (apply func())) bool {
	if slices.ContainsFunc(r.jobs, func(j *job) bool { return j.name == name }) {
		r.toast.Show(name + " is already in progress.")
		return false
	}
	j := &job{kind: kind, name: name, result: make(chan func(), 1)}
	j.ctx, j.cancel = context.WithCancel(context.Background())
	r.jobs = append(r.jobs, j)
	r.workspaces.Current().Session().CopyHistory(func(h *history.History) {
		if j.ctx.Err() == nil { // it may have been cancelled during a slow tick
			go func() { j.result <- work(j, h) }()
		}
	})
	return true
}

// remove cancels a job and forgets it at once. Its goroutine may take a tick to notice.
func (r *Runner) remove(j *job) {
	j.cancel()
	r.jobs = slices.DeleteFunc(r.jobs, func(other *job) bool { return other == j })
}

// latest returns the newest job of any of the kinds, or nil.
func (r *Runner) latest(kinds ...jobKind) *job {
	for _, j := range slices.Backward(r.jobs) {
		if slices.Contains(kinds, j.kind) {
			return j
		}
	}
	return nil
}

// Update applies the results of the jobs that have finished. It reports whether there were any jobs.
func (r *Runner) Update() bool {
	r.updatePreview()
	jobs := slices.Clone(r.jobs)
	for _, j := range jobs {
		select {
		case apply := <-j.result:
			r.remove(j)
			apply()
		default:
		}
	}
	return len(jobs) > 0
}

// Progress returns a progress bar for each job that can be cancelled.
func (r *Runner) Progress() (bars []widget.Progress) {
	for _, j := range r.jobs {
		if j.kind == captureJob || j.kind == previewJob {
			continue
		}
		text, percent := j.name, j.percent.Load()
		if detail := j.detail.Load(); detail != nil {
			text += ": " + *detail
		}
		bars = append(bars, widget.Progress{Text: fmt.Sprintf("%s, %d%%. Esc cancels.", text, percent), Percent: percent})
	}
	return bars
}

// CancelLatest cancels the newest job that can be cancelled, and reports whether there was any.
func (r *Runner) CancelLatest() bool {
	j := r.latest(analysisJob, exploreJob, exportJob)
	if j != nil {
		r.remove(j)
	}
	return j != nil
}

// Writing reports whether a file is still being written.
func (r *Runner) Writing() bool { return r.latest(exportJob, captureJob) != nil }

// Close cancels every job.
func (r *Runner) Close() {
	r.StopCapture()
	for _, j := range r.jobs {
		j.cancel()
	}
}
