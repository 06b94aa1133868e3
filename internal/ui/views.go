package ui

import (
	"fmt"
	"slices"

	"github.com/ebitengine/debugui"

	"aoiviz/engine/ranges"
	"aoiviz/internal/render"
	"aoiviz/internal/words"
)

func (a *app) viewRows(ctx *debugui.Context) {
	ctx.SetGridLayout(nameAndValue, nil)
	replicas, shown := []string{"truth", "client", "solver"}, 0
	for w := range a.settings.Engine.Ranges.Workers {
		replicas = append(replicas, fmt.Sprint("worker ", w))
	}
	switch {
	case a.solving:
		shown = 2
	case a.worker != nil:
		shown = *a.worker + 3
	case a.client:
		shown = 1
	}
	a.choice(ctx, "view", "The truth, or what the observer's client (V) or one worker's replica believes, drawn over it. Inside a tick, the acting worker's is. Or the selected pawn's way through the solver (S).", replicas, shown, func(i int) {
		a.setSolving(i == 2)
		a.worker, a.client = nil, i == 1
		if i > 2 {
			a.worker = new(i - 3)
		}
	})

	rivals, shown := []string{"nothing"}, 0
	for _, s := range ranges.Strategies() {
		rivals = append(rivals, s.Title())
	}
	if a.split {
		shown = int(a.rival) + 1
	}
	a.choice(ctx, "beside", "A second strategy on the same moves, with one camera and one playhead (C).", rivals, shown, func(i int) {
		a.split, a.rival, a.framed = i > 0, ranges.Strategy(max(i-1, 0)), a.framed && a.split == (i > 0)
	})

	if regions := a.view.Moment.World.Regions; len(regions) > 1 {
		names := slices.Clone(regions)
		if i := slices.Index(names, ""); i >= 0 {
			names[i] = "(default)"
		}
		a.choice(ctx, "region", "Which Region the canvas shows.", names, a.view.Moment.Region(), func(i int) {
			a.focus = render.Focus{Region: regions[i], InRegion: true}
		})
	}

	ctx.SetGridLayout([]int{-1, -1}, nil)
	a.panelButton(ctx, words.Either(a.hunt == nil, "Explore", "Cancel"), search)
	a.panelButton(ctx, "Record", record)
}
