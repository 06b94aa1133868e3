package ui

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// builder is the workbench: what is being drawn, and what is picked.
type builder struct {
	building bool
	tool     *tool // nil picks and moves
	picked   yamledit.Ref
	sketch   []geom.Point // of what the tool is drawing
}

func (a *app) setBuilding(on bool) {
	if on && !a.doc.Unbounded() {
		a.overlay.say("Only a scenario can be built on. Ctrl-N starts one.")
		return
	}
	a.release()
	a.builder = builder{building: on}
	if on {
		if a.mode == view.ModeSolver {
			a.setMode(view.ModeTruth)
		}
		a.stop(0)
		a.split, a.panels.Right = false, true
	}
}

// ground returns where the pointer is in the world.
func (a *app) ground() geom.Point {
	return a.onFloor(a.camera.RoundPosition(a.camera.ToWorld(a.pointer.at, a.canvas())))
}

func (a *app) deletePicked() {
	r := a.picked
	if !a.building || r.Section == "" {
		return
	}
	a.release()
	before := a.draft()
	a.reshape(func(d *yamledit.Editor) { d.Delete(r) })
	a.picked, a.focus = yamledit.Ref{}, view.Focus{}
	gone := func(s yamledit.Section) int { return len(before.Items(s)) - len(a.draft().Items(s)) }
	if steps, pins := gone(yamledit.Script), gone(yamledit.Expect); steps+pins > 0 {
		a.overlay.say(fmt.Sprintf("That also deleted %s and %s that named it. Ctrl-Z undoes it.", textfmt.Count(steps, "step"), textfmt.Count(pins, "expectation")))
	}
}

func (a *app) screen(p geom.Point) display.Vec { return a.camera.ToScreen(p, a.canvas()) }

// outline returns an item's edge on the ground. An entity has none, since the canvas finds those.
func outline(it yamledit.Item) []geom.Point {
	switch it.Section {
	case yamledit.Walls:
		return []geom.Point{it.Point("from"), it.Point("to")}
	case yamledit.Crowds:
		return areaOf(it)
	default:
		return nil
	}
}

// thingAt returns what the pointer is on.
func (a *app) thingAt() yamledit.Ref {
	d := a.draft()
	at := a.camera.ToWorld(a.pointer.at, a.canvas())
	if r := d.Of(a.hit.Entity()); r.Section != "" {
		return r
	}
	for _, it := range slices.Concat(d.Items(yamledit.Walls), d.Items(yamledit.Crowds), d.Items(yamledit.Blocks), d.Items(yamledit.Entities)) {
		edge := outline(it)
		for i, p := range edge {
			if a.pointer.at.DistanceToSegment(a.screen(p), a.screen(edge[(i+1)%len(edge)])) < grabPoints {
				return it.Ref
			}
		}
		if dx, dy := it.Point("at").To(at); it.Has("at") && shapeOf(it).Footprint().Within(dx, dy, 0) {
			return it.Ref
		}
	}
	return yamledit.Ref{}
}

// pressToBuild is press, on the canvas, while building.
func (a *app) pressToBuild() gesture {
	if a.tool != nil {
		return a.useTool()
	}
	if h := a.handleAt(); h != nil {
		return &reshaping{move: h.move, last: a.ground()}
	}
	a.picked = a.thingAt()
	if a.picked.Section == "" {
		return &panning{last: a.pointer.at}
	}
	if it := a.draft().Item(a.picked); it.Section == yamledit.Entities {
		b, _ := a.view.Snapshot.Body(it.Text("id"))
		a.choose(it.Text("id"), b.Player)
	}
	return &reshaping{last: a.ground()}
}

// reshaping drags a handle, or else the picked thing.
type reshaping struct {
	move func(*yamledit.Editor, geom.Point)
	last geom.Point
}

func (g *reshaping) drag(a *app) {
	if a.caughtUp() {
		g.end(a, false)
	}
}

func (g *reshaping) end(a *app, clicked bool) {
	switch to := a.ground(); {
	case clicked || to == g.last:
	case g.move != nil:
		a.reshape(func(d *yamledit.Editor) { g.move(d, to) })
		g.last = to
	default:
		dx, dy := g.last.To(to)
		a.shift(a.picked, dx, dy)
		g.last = to
	}
}

// shift moves a thing along the ground.
func (a *app) shift(r yamledit.Ref, dxCm, dyCm int64) {
	it := a.draft().Item(r)
	moved := func(p geom.Point) geom.Point { return p.Offset(dxCm, dyCm) }
	a.reshape(func(d *yamledit.Editor) {
		switch edge := outline(it); {
		case r.Section == yamledit.Walls:
			d.Set(r, "from", flat(moved(edge[0])))
			d.Set(r, "to", flat(moved(edge[1])))
		case edge != nil:
			d.Set(r, "area", corners(moved(edge[0]), moved(edge[2])))
		case r.Section == yamledit.Entities || r.Section == yamledit.Blocks:
			d.Set(r, "at", yamledit.At(a.onFloor(moved(it.Point("at")))))
		}
	})
}
