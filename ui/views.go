package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebitengine/debugui"

	"aoiviz/engine/ranges"
	"aoiviz/internal/textfmt"
	"aoiviz/render"
)

// viewRows are the top of the panel.
func (a *app) viewRows(ctx *debugui.Context) {
	ctx.SetGridLayout(nameAndValue, nil)
	a.beliefRow(ctx)
	a.rivalRow(ctx)
	if regions := a.view.Moment.World.Regions; len(regions) > 1 {
		var names []string
		for _, name := range regions {
			names = append(names, cmp.Or(name, "(default)"))
		}
		a.choice(ctx, "region", "Which Region the canvas shows.", names, a.view.Moment.Region(), func(i int) {
			a.focus = render.Focus{Region: regions[i], InRegion: true}
		})
	}

	ctx.SetGridLayout([]int{-1, -1}, nil)
	a.panelButton(ctx, textfmt.Either(a.hunt() == nil, "Explore", "Cancel"), search)
	a.panelButton(ctx, "Record", record)
}

func (a *app) beliefRow(ctx *debugui.Context) {
	const truth, client, solver, firstWorker = 0, 1, 2, 3
	const help = "The truth, or what the observer's client (V) or one worker's replica believes, drawn over it. " +
		"Inside a tick, the acting worker's is. Or the selected pawn's way through the solver (S)."
	views := []string{truth: "truth", client: "client", solver: "solver"}
	for w := range a.view.Moment.Config.Ranges.Workers {
		views = append(views, fmt.Sprint("worker ", w))
	}
	shown := truth
	switch {
	case a.solving:
		shown = solver
	case a.worker != nil:
		shown = firstWorker + *a.worker
	case a.client:
		shown = client
	}
	a.choice(ctx, "view", help, views, shown, func(i int) {
		a.setSolving(i == solver)
		a.worker, a.client = nil, i == client
		if i >= firstWorker {
			a.worker = new(i - firstWorker)
		}
	})
}

func (a *app) rivalRow(ctx *debugui.Context) {
	rivals, shown := []string{"nothing"}, 0
	for _, s := range ranges.Strategies() {
		if a.split && a.rival == s {
			shown = len(rivals)
		}
		rivals = append(rivals, s.Title())
	}
	a.choice(ctx, "beside", "A second strategy on the same moves, with one camera and one playhead (C).", rivals, shown, func(i int) {
		if split := i > 0; split != a.split {
			a.toggleSplit()
		}
		if i > 0 {
			a.rival = ranges.Strategies()[i-1]
		}
	})
}

func (a *app) toggleClient() {
	a.setSolving(false)
	a.client, a.worker = !a.client, nil
}

func (a *app) foldPanels() {
	if a.panels == allPanels {
		a.panels = render.Panels{}
	} else {
		a.panels = allPanels
	}
}

// toggleSplit shows a second strategy beside the first: one that is sure to
// make a contrast.
func (a *app) toggleSplit() {
	a.split, a.rival, a.framed = !a.split, ranges.A2, false
	if slices.Contains([]ranges.Strategy{ranges.A1, ranges.A2}, a.settings.Engine.Ranges.Strategy) {
		a.rival = ranges.Naive
	}
}

var layerHelp = map[render.Layer]string{
	render.Cells:    "The grid. Range events fire only as an entity crosses one of its lines.",
	render.Range:    "The dotted square: entities in these cells are the observer's candidates.",
	render.Rings:    "A subject appears inside the blue ring, and goes outside the amber one.",
	render.Extents:  "Entities' shapes, in pink. Distance runs to their edges.",
	render.Sight:    "What walls, shut doors and blocks hide from the observer, and the rays that they stop.",
	render.Links:    "A line from the observer to each entity that it sees.",
	render.Findings: "The findings that stand on this tick, in orange.",
	render.Labels:   "Names and numbers on the canvas.",
}
