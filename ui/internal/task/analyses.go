package task

import (
	"fmt"
	"path/filepath"

	"aoiviz/engine/world"
	"aoiviz/internal/analysis/churn"
	"aoiviz/internal/analysis/tune"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/playback"
)

// analyse starts a job whose result is shown only if the same run is still shown, unedited, when the job ends.
func (r *Runner) analyse(name string, work func(*job, *history.History) (show func(), err error)) {
	w := r.workspaces.Current()
	version := w.Editor().Version()
	r.start(analysisJob, name, func(j *job, h *history.History) func() {
		show, err := work(j, h)
		return func() {
			if r.toast.OK(err) && r.workspaces.Current() == w && w.Editor().Version() == version {
				show()
			}
		}
	})
}

// ToggleHeatMap hides the heat map of churn, or computes it and then shows it.
func (r *Runner) ToggleHeatMap() {
	overlays := r.workspaces.Current().Overlays()
	if overlays.HasHeatMap() {
		overlays.SetHeatMap(nil)
		return
	}
	r.analyse("Mapping the churn", func(j *job, h *history.History) (func(), error) {
		hotspots, err := churn.Hotspots(h, j.progress)
		if err != nil {
			return nil, err
		}
		heatMap := view.HeatMap(hotspots)
		return func() { overlays.SetHeatMap(heatMap) }, nil
	})
}

// Tune runs the document under many radii and caps, and then lets the user choose among them.
// The first budget is net.budget, or else what the current settings cost.
func (r *Runner) Tune() {
	r.tune(tune.Options{Budget: r.workspaces.Current().Editor().Settings().Engine.Net.BudgetBytes})
}

func (r *Runner) tune(options tune.Options) {
	w := r.workspaces.Current()
	held := w.Editor().Settings().Engine.Net.BudgetBytes > 0
	r.analyse("Trying radii and caps", func(j *job, h *history.History) (func(), error) {
		result, err := tune.Run(h, options, j.progress)
		return func() {
			r.dialogs.Show(dialog.Tune(dialog.TuneOptions{
				Result: result,
				Note:   textfmt.Either(held, "The updates that net.budget holds back are not counted; set it to 0 to measure all that the radii ask for.", ""),
				InUse:  func() tune.Setting { return tune.SettingOf(w.Editor().Settings()) },
				Use: func(s tune.Setting) {
					if s != tune.SettingOf(w.Editor().Settings()) {
						r.toast.OK(w.Editor().SetSettings(s.Assignments()...))
					}
				},
				Search: func(budget int) { r.tune(tune.Options{Budget: budget, Known: result}) },
			}))
		}, err
	})
}

// LoopDrag makes the selected entity go back and forth along its last drag, and counts
// the events that this causes. If the drag is looped already, LoopDrag removes the loop.
func (r *Runner) LoopDrag() {
	const laps = 5
	w := r.workspaces.Current()
	e, id := w.Editor(), w.Selection().Focus().Selected
	drags := e.Scenario().Steps(id, "drag")
	if len(drags) == 0 {
		r.toast.Show("There is no drag to loop. In a scenario, first drag an entity back and forth across a ring.")
		return
	}
	drag := drags[len(drags)-1]
	if drag.Has("loop") {
		w.Playback().SetLoop(nil)
		r.toast.OK(e.EditInitialState(func(text *yamledit.Editor) { text.Set(drag.Ref, "loop", "") }))
		return
	}
	first := drag.Int("tick")
	last := first + 2*laps*len(drag.Points("drag")) - 1
	if !r.toast.OK(e.EditScenario(last, func(text *yamledit.Editor) { text.Set(drag.Ref, "loop", fmt.Sprint(laps)) })) {
		return
	}
	w.Playback().PlayLoop(playback.Range{First: first, Last: last})
	r.analyse("Counting the churn", func(j *job, h *history.History) (func(), error) {
		with, without, err := churn.CountEvents(h, id, world.Tick(first), world.Tick(last), j.progress)
		caption := fmt.Sprintf("In %d laps, %s causes %s with hysteresis, and %d without.", laps, id, textfmt.Count(with, "event"), without)
		return func() { w.Overlays().SetCaption(caption) }, err
	})
}

// CheckMap reads the picture of the map that has just been set, and calls failed if it cannot be read.
func (r *Runner) CheckMap(failed func(error)) {
	m := r.workspaces.Current().Editor().Document().Map
	r.analyse("Reading "+filepath.Base(m.Path), func(*job, *history.History) (func(), error) {
		_, err := m.Picture()
		return func() {
			if err != nil {
				failed(err)
			}
		}, nil
	})
}
