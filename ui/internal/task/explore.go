package task

import (
	"fmt"
	"strings"

	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
)

// Exploring reports whether the explorer is running.
func (r *Runner) Exploring() bool { return r.latest(exploreJob) != nil }

// ToggleExplore searches the run that is shown, including its edits, for a schedule
// that causes a finding. If a search is running, ToggleExplore cancels it.
func (r *Runner) ToggleExplore() {
	if j := r.latest(exploreJob); j != nil {
		r.remove(j)
		return
	}
	r.workspaces.Current().Playback().Pause()
	r.start(exploreJob, "Exploring", func(j *job, h *history.History) func() {
		summary, err := explore.Summarize(j.ctx, h, explore.Options{Progress: func(schedules int, done float64) {
			j.detail.Store(new(textfmt.Count(schedules, "schedule") + " so far"))
			j.percent.Store(int64(100 * done))
		}})
		result := report.NewExplore(h.Document().Name, summary)
		return func() { r.openSmallest(result, err) }
	})
}

// openSmallest opens the smallest scenario that reproduces what the explorer found.
func (r *Runner) openSmallest(result report.Explore, err error) {
	tried := "Tried " + result.Coverage() + ". "
	if err != nil {
		r.toast.Show(tried + err.Error())
		return
	}
	if result.Smallest == nil {
		r.toast.Show(tried + "No schedule causes a finding, apart from any that the strategy tolerates.")
		return
	}
	doc, err := replays.Read(fmt.Sprint("found ", len(r.workspaces.All())), strings.NewReader(result.Smallest.Scenario))
	if r.toast.OK(err) {
		doc.About = tried + doc.About
		r.workspaces.Add(doc)
	}
}
