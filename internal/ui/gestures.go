package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays/draft"
)

// panning drags the ground.
type panning struct{ last display.Vec }

func (g *panning) drag(a *app) {
	a.camera.Pan(a.pointer.at.Sub(g.last))
	g.last = a.pointer.at
}

func (g *panning) end(a *app, clicked bool) {
	if clicked {
		a.focus.Subject, a.focus.Selected = "", a.focus.Observer
	}
}

// scrubbing drags the playhead.
type scrubbing struct{}

func (a *app) scrub() gesture {
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		a.interval = nil
		return spanning{a.pointedStep()}
	}
	a.scroll = nil
	if a.hot.Jump != nil {
		a.follow(*a.hot.Jump)
	} else {
		scrubbing{}.drag(a)
	}
	return scrubbing{}
}

func (scrubbing) drag(a *app) {
	a.step, a.inside = a.pointedStep(), 0 // not seek, which would turn the page under the pointer
}

func (a *app) pointedStep() int {
	track := a.layout.Track()
	return min(a.doc.StepAt(a.span().Tick(track.Clamp(a.pointer.at).X, track)), a.end())
}

// spanning picks a range of the timeline.
type spanning struct{ from int }

func (g spanning) drag(a *app) {
	a.interval = &[2]int{min(g.from, a.pointedStep()), max(g.from, a.pointedStep())}
}

func (spanning) end(a *app, clicked bool) {
	if !clicked {
		a.overlay.say("G saves this range as a GIF, and R as a recording. Play goes round it; Esc drops it.")
	}
}

func (scrubbing) end(*app, bool) {}

func (p *pointer) scrubbing() bool { return p.gesture == scrubbing{} }

// carrying drags an entity.
type carrying struct {
	id       string
	player   bool
	teleport bool        // on release, instead of placing it all the way
	walk     bool        // through the solver, instead of placing it
	offset   display.Vec // from the pointer, so that it does not jump when grabbed
	placed   geom.Point  // where it was last put
	target   geom.Point
	snapped  string
}

// grab selects an entity. The observer stays who it is until the button comes
// up unmoved, so that one player can be dragged across another's rings.
func (a *app) grab(id string) gesture {
	b, _ := a.view.Moment.Body(id)
	a.choose(id, false)
	return &carrying{
		id: id, player: b.Player, teleport: ebiten.IsKeyPressed(ebiten.KeyAlt), walk: ebiten.IsKeyPressed(ebiten.KeyShift),
		offset: a.camera.Screen(b.Pos, a.layout.ViewAt(a.pointer.start)).Sub(a.pointer.at), placed: b.Pos, target: b.Pos,
	}
}

func (g *carrying) drag(a *app) {
	g.aim(a)
	if g.walk && !g.teleport {
		a.lead(g.id, g.target)
	} else if !g.teleport && !a.playing && g.target != g.placed && a.caughtUp() {
		a.seek(a.step + 1)
		g.place(a)
	}
}

func (g *carrying) aim(a *app) {
	at := a.camera.World(a.pointer.at.Add(g.offset), a.layout.ViewAt(a.pointer.start))
	at.Z = g.target.Z
	const snapPoints = 4
	at, g.snapped = a.camera.Tidy(at), ""
	if !controlHeld() && !g.walk {
		at, g.snapped = a.view.Moment.Snap(at, snapPoints*a.camera.CmPerPoint())
	}
	g.target = a.onFloor(at)
}

func (g *carrying) place(a *app) {
	a.place(g.id, g.target)
	g.placed = g.target
}

func (g *carrying) end(a *app, clicked bool) {
	if clicked {
		if g.player {
			a.choose(g.id, true)
		}
		return
	}
	g.aim(a)
	switch {
	case g.teleport:
		a.seek(a.step + 1)
		a.act(engine.Teleport(g.id, g.target), stepOf(g.id, "teleport: %s", draft.At(g.target)))
	case g.walk:
		a.lead(g.id, g.target)
	case g.target != g.placed:
		a.seek(a.step + 1)
		g.place(a)
	}
	a.drop()
}

func (p *pointer) carried() *carrying {
	if g, ok := p.gesture.(*carrying); ok && p.moved {
		return g
	}
	return nil
}

// hold keeps what is being dragged under the pointer, on a tick that play has
// just moved on to.
func (p *pointer) hold(a *app) {
	if g := p.carried(); g != nil && !g.teleport && !g.walk {
		g.place(a)
	}
}

func (p *pointer) destination() *geom.Point {
	if g := p.carried(); g != nil && (g.teleport || g.walk) {
		return &g.target
	}
	return nil
}
