package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebitengine/debugui"

	"aoiviz/engine/ranges"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render"
)

// viewRows are the top of the panel.
func (a *app) viewRows(ctx *debugui.Context) {
	ctx.SetGridLayout(nameAndValue, nil)
	a.beliefRow(ctx)
	a.rivalRow(ctx)
	if regions := a.view.Snapshot.World.Regions; len(regions) > 1 {
		var names []string
		for _, name := range regions {
			names = append(names, cmp.Or(name, "(default)"))
		}
		a.choice(ctx, "region", "Which Region the canvas shows.", names, a.view.Snapshot.RegionIndex(), func(i int) {
			a.focus = view.Focus{Region: regions[i], RegionFixed: true}
		})
	}

	ctx.SetGridLayout([]int{-1, -1}, nil)
	a.panelButton(ctx, textfmt.Either(a.hunt() == nil, "Explore", "Cancel"), search)
	a.panelButton(ctx, "Record", record)
}

func (a *app) beliefRow(ctx *debugui.Context) {
	const help = "The truth, or what the observer's client (V) or one worker's replica believes, drawn over it. " +
		"Inside a tick, the acting worker's is. Or the selected pawn's way through the solver (S)."
	views := []string{view.ModeTruth: "truth", view.ModeClient: "client", view.ModeSolver: "solver"}
	for w := range a.view.Snapshot.Config.Ranges.Workers {
		views = append(views, fmt.Sprint("worker ", w))
	}
	a.choice(ctx, "view", help, views, int(a.mode), func(i int) { a.setMode(view.Mode(i)) })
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

func (a *app) toggleClient() { a.toggleMode(view.ModeClient) }

func (a *app) foldPanels() {
	if a.panels.Left && a.panels.Right && a.panels.Bottom {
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

func layerHelp() map[view.Layer]string {
	help := map[view.Layer]string{}
	for l := range view.AllLayers() {
		help[view.Layer(l)] = view.Layer(l).Help()
	}
	return help
}
