package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/render"
	"aoiviz/render/display"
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
	if a.scroll = nil; a.hot.Jump != nil {
		a.follow(*a.hot.Jump)
	} else {
		scrubbing{}.drag(a)
	}
	return scrubbing{}
}

func (scrubbing) drag(a *app) {
	track := a.layout.Track()
	// Not seek, which would turn the page under the pointer.
	a.step, a.inside = min(a.doc.StepAt(a.span().Tick(track.Clamp(a.pointer.at).X, track)), a.end()), 0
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
}

// grab selects an entity. The observer stays who it is until the button comes
// up unmoved, so that one player can be dragged across another's rings.
func (a *app) grab(id string) gesture {
	b, _ := a.view.Moment.Body(id)
	if a.focus.Selected = id; id != a.focus.Observer {
		a.focus.Subject = id
	}
	return &carrying{
		id: id, player: b.Player, teleport: ebiten.IsKeyPressed(ebiten.KeyAlt), walk: ebiten.IsKeyPressed(ebiten.KeyShift),
		offset: a.camera.Screen(b.Pos, a.layout.ViewAt(a.pointer.start)).Sub(a.pointer.at), placed: b.Pos, target: b.Pos,
	}
}

func (g *carrying) drag(a *app) {
	if g.aim(a); g.walk && !g.teleport {
		a.lead(g.id, g.target)
	} else if !g.teleport && !a.playing && g.target != g.placed && a.caughtUp() {
		a.seek(a.step + 1)
		g.place(a)
	}
}

func (g *carrying) aim(a *app) {
	at := a.camera.World(a.pointer.at.Add(g.offset), a.layout.ViewAt(a.pointer.start))
	at.Z = g.target.Z
	g.target = a.onFloor(at)
}

func (g *carrying) place(a *app) {
	a.edit(engine.Place(g.id, g.target))
	g.placed = g.target
}

func (g *carrying) end(a *app, clicked bool) {
	if clicked {
		if g.player {
			a.focus = render.Focus{Observer: g.id, Selected: g.id, Chosen: true}
		}
		return
	}
	switch g.aim(a); {
	case g.teleport:
		a.seek(a.step + 1)
		a.edit(engine.Teleport(g.id, g.target))
	case g.walk:
		a.lead(g.id, g.target)
	case g.target != g.placed:
		a.seek(a.step + 1)
		g.place(a)
	}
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
