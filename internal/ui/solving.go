package ui

import (
	"strings"

	"github.com/ebitengine/debugui"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/solver"
	"aoiviz/internal/render"
	"aoiviz/internal/replays/settings"
)

// setSolving goes in close on the selected pawn, or comes back out.
func (a *app) setSolving(on bool) {
	switch {
	case on == a.solving:
	case on:
		a.wide = a.camera
		a.camera = render.Fit(a.view.Moment.CloseUp(), a.layout.Views()[0])
		a.inside, a.worker, a.client = 0, nil, false
	default:
		a.camera = a.wide
	}
	a.solving, a.job = on, 0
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
		a.panel.section(ctx, title, true, func() {
			ctx.Loop(len(cheats), func(i int) { ctx.Checkbox(&cheats[i], solver.Cheat(i).String()).On(func() { changed(cheats) }) })
		})
	}
	boxes("Cheats: this pawn", a.view.Moment.Pawn.Cheats, func(c solver.Cheats) {
		a.act(engine.Cheat(a.focus.Selected, c), stepOf(a.focus.Selected, "set: {cheats: [%s]}", strings.TrimSuffix(settings.FormatSwitches[solver.Cheat](c[:]), "none")))
	})
	boxes("Cheats: all pawns", a.settings.Engine.Solver.Cheats, func(c solver.Cheats) {
		a.commit(settings.Cheats, settings.FormatSwitches[solver.Cheat](c[:]))
	})
	a.panel.section(ctx, "Solver", true, func() { a.settingRows(ctx, settings.Step, settings.Slope, settings.Gravity) })
}

func (a *app) moveSlice(steps float64) {
	if a.view.Moment.World.Level == nil {
		a.overlay.say("There is no level to slice.")
		return
	}
	low, high := a.view.Moment.SliceRange()
	a.sliceCm = new(min(max(a.scene().Slice()+steps*render.SliceStepCm, low), high))
}

// slicing drags the height gauge.
type slicing struct{}

func (slicing) drag(a *app) {
	a.sliceCm = new(a.view.Moment.GaugeCm(a.pointer.at, a.layout.ViewAt(a.pointer.start)))
}

func (slicing) end(*app, bool) {}

// onFloor puts a dragged position on the floor that the canvas shows there.
func (a *app) onFloor(p geom.Point) geom.Point {
	if level := a.view.Moment.World.Level; level != nil {
		if floor, found := level.Landing(geom.Vec{X: float64(p.X), Y: float64(p.Y), Z: a.scene().Slice()}.Point(), 0); found {
			return floor
		}
	}
	return p
}

// errand is a pawn being walked to the pointer. While the window is paused, time
// runs for as long as the pawn gets anywhere.
type errand struct {
	id           string
	target, told geom.Point
	last         geom.Point // where it was a tick ago
	stalled      bool
	steps        int // since it was last told
}

func (a *app) lead(id string, target geom.Point) {
	if a.errand == nil || a.errand.id != id {
		b, _ := a.view.Moment.Body(id)
		a.errand = &errand{id: id, told: b.Pos}
	}
	a.errand.target = target
}

func (a *app) runErrand() {
	const (
		speed     = 10  // metres a second: a sprint, so that it keeps up
		mostSteps = 600 // a crowd could keep it moving for ever
	)
	e := a.errand
	if e == nil || !a.caughtUp() {
		return
	}
	b, alive := a.view.Moment.Body(e.id)
	switch held := a.pointer.carried() != nil; {
	case e.target != e.told:
		e.told, e.stalled, e.steps = e.target, false, 0
		a.seek(a.step + 1)
		a.act(engine.Move(e.id, motion.GoTo(e.target, speed)), stepOf(e.id, "goto: %s, speed: %d", flat(e.target), speed))
	case a.playing:
		if !held {
			a.errand = nil
		}
	case e.stalled || !alive || b.Pos == e.last || e.steps == mostSteps:
		e.stalled = true
		if !held {
			a.errand = nil
		}
	default:
		e.steps++
		a.seek(a.step + 1)
	}
	e.last = b.Pos
	a.stir()
}
