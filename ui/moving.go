package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/yamledit"
)

// dragged is where an entity has been put, on one step after another.
type dragged struct {
	id     string
	from   int
	points []geom.Point
}

// place puts an entity somewhere on the tick that is on show. It reaches the text with the next drop.
func (a *app) place(id string, at geom.Point) {
	g := &a.dragged
	a.remember()
	if len(a.edits) == 0 || g.id != id || a.step < g.from {
		*g = dragged{id: id, from: a.step}
	}
	for g.from+len(g.points) < a.step {
		g.points = append(g.points, g.points[len(g.points)-1])
	}
	g.points = append(g.points[:a.step-g.from], at)
	a.edit(engine.Place(id, at))
}

func (a *app) drop() {
	if g := a.dragged; a.doc.Unbounded() && len(a.edits) > 0 {
		a.joined = true
		a.try(a.amend(g.from+len(g.points)-1, func(d *yamledit.Editor) { d.Drag(g.id, g.from, g.points) }))
	}
}

// nudge moves the selected entity on the next tick, or while building, where it starts.
func (a *app) nudge(dxCm, dyCm int64) {
	if a.building {
		a.shift(a.picked, dxCm, dyCm)
		return
	}
	id, g := a.focus.Selected, a.dragged
	b, alive := a.view.Snapshot.Body(id)
	if g.id == id && g.from+len(g.points)-1 == a.step {
		b.Pos = g.points[len(g.points)-1] // the view may lag behind held keys
	} else if !alive || a.view.step != a.step && !a.playing {
		return
	}
	a.seek(a.step + 1)
	a.place(id, b.Pos.Offset(dxCm, dyCm))
	a.drop()
}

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
	b, _ := a.view.Snapshot.Body(id)
	a.choose(id, false)
	return &carrying{
		id: id, player: b.Player, teleport: ebiten.IsKeyPressed(ebiten.KeyAlt), walk: ebiten.IsKeyPressed(ebiten.KeyShift),
		offset: a.camera.ToScreen(b.Pos, a.layout.ViewportAt(a.pointer.start)).Sub(a.pointer.at), placed: b.Pos, target: b.Pos,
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
	at := a.camera.ToWorld(a.pointer.at.Add(g.offset), a.layout.ViewportAt(a.pointer.start))
	at.Z = g.target.Z
	const snapPoints = 4
	at, g.snapped = a.camera.RoundPosition(at), ""
	if !controlHeld() && !g.walk {
		at, g.snapped = a.view.Snapshot.Snap(at, snapPoints*a.camera.CmPerPoint())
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
		a.act(engine.Teleport(g.id, g.target), stepOf(g.id, "teleport: %s", yamledit.At(g.target)))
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
