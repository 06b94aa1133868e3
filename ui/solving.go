package ui

import (
	"strings"

	"github.com/ebitengine/debugui"

	"aoiviz/engine"
	"aoiviz/engine/solver"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
)

// setMode goes in close on the selected pawn for the solver's mode, and comes back out after it.
func (a *app) setMode(mode view.Mode) {
	switch {
	case mode == a.mode:
	case mode == view.ModeSolver:
		a.wide = a.camera
		a.camera = view.FitCamera(a.view.Snapshot.CloseUp(), a.canvas())
		a.inside = 0
	case a.mode == view.ModeSolver:
		a.camera = a.wide
	}
	a.mode, a.job = mode, 0
}

func (a *app) toggleMode(mode view.Mode) {
	if mode == a.mode {
		mode = view.ModeTruth
	}
	a.setMode(mode)
}

// stepJobs moves one job on or back, and past either end into the next tick.
func (a *app) stepJobs(by int) {
	jobs := len(solver.Chain())
	a.job += by
	switch {
	case a.job > jobs:
		a.seek(a.step + 1)
		a.job = 1
	case a.job == 0 && a.step > 0:
		a.seek(a.step - 1)
		fallthrough
	case a.job < 0:
		a.job = jobs
	}
}

func (a *app) solverRows(ctx *debugui.Context) {
	boxes := func(title string, cheats solver.Cheats, changed func(solver.Cheats)) {
		a.panel.section(ctx, title, true, func() { checkboxes(a, ctx, cheats[:], cheatHelp, func() { changed(cheats) }) })
	}
	boxes("Cheats: this pawn", a.view.Snapshot.Pawn.Cheats, func(c solver.Cheats) {
		a.act(engine.Cheat(a.focus.Selected, c), stepOf(a.focus.Selected, "set: {cheats: [%s]}", strings.TrimSuffix(settings.FormatSwitches[solver.Cheat](c[:]), "none")))
	})
	boxes("Cheats: all pawns", a.settings.Engine.Solver.Cheats, func(c solver.Cheats) {
		a.commit(settings.Cheats, settings.FormatSwitches[solver.Cheat](c[:]))
	})
	a.panel.section(ctx, "Solver", true, func() { a.settingRows(ctx, solverSettings...) })
}

var cheatHelp = map[solver.Cheat]string{
	solver.NoGravity: "It does not fall.",
	solver.NoBlocks:  "It passes through blocks.",
	solver.NoPawns:   "It passes through other pawns.",
	solver.NoWorld:   "It passes through walls and floors, and so does not fall either.",
}
