package ui

import (
	"fmt"

	"aoiviz/engine/world"
	"aoiviz/internal/analysis/churn"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// study starts a chore, whose result is shown only if the run is still the same by then.
func (a *app) study(doing string, work func(*history.History, churn.Progress) (show func(*app), err error)) {
	w, edition := a.workspace, a.edition
	a.start(studying, doing, func(c *chore, h *history.History) func(*app) {
		show, err := work(h, c.progress)
		return func(a *app) {
			if a.try(err) && a.workspace == w && a.edition == edition {
				show(a)
			}
		}
	})
}

func (a *app) toggleHeat() {
	if a.heat != nil {
		a.heat = nil
		return
	}
	a.study("Mapping the churn", func(h *history.History, p churn.Progress) (func(*app), error) {
		heat, err := churn.Hotspots(h, p)
		if err != nil {
			return nil, err
		}
		overlay := view.HeatMap(heat)
		return func(a *app) { a.heat = overlay }, nil
	})
}

// loopDrag makes the selected entity go back and forth along its last drag, and counts what that costs.
func (a *app) loopDrag() {
	const laps = 5
	id := a.focus.Selected
	var drags []yamledit.Item
	if a.doc.Unbounded() {
		drags = a.draft().Steps(id, "drag")
	}
	if len(drags) == 0 {
		a.overlay.say("In a scenario, drag an entity to and fro across a ring, and then loop that.")
		return
	}
	drag := drags[len(drags)-1]
	from, looped := drag.Int("tick"), drag.Has("loop")
	last := from + 2*laps*len(drag.Points("drag")) - 1
	if looped {
		a.interval = nil
		a.try(a.amend(0, func(d *yamledit.Editor) { d.Set(drag.Ref, "loop", "") }))
		return
	}
	if !a.try(a.amend(last, func(d *yamledit.Editor) { d.Set(drag.Ref, "loop", fmt.Sprint(laps)) })) {
		return
	}
	a.seek(from)
	a.interval, a.playing = &interval{from, last}, true
	a.study("Counting the churn", func(h *history.History, p churn.Progress) (func(*app), error) {
		with, without, err := churn.CountEvents(h, id, world.Tick(from), world.Tick(last), p)
		return func(a *app) {
			a.reading = fmt.Sprintf("In %d laps, %s causes %s with hysteresis, and %d without.", laps, id, textfmt.Count(with, "event"), without)
		}, err
	})
}
