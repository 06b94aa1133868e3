package ui

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/assets"
	"aoiviz/internal/render"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays/draft"
	"aoiviz/internal/replays/why"
)

const grabPoints = 8

// handle is a point of the picked thing that can be dragged.
type handle struct {
	at   geom.Point
	form display.Form
	help string
	move func(d *draft.Draft, to geom.Point)
}

func (a *app) screen(p geom.Point) display.Vec { return a.camera.Screen(p, a.layout.Views()[0]) }

func (a *app) handles() []handle {
	d := a.draft()
	switch it := d.Item(a.picked); it.Section {
	case draft.Walls:
		end := func(key string) handle {
			return handle{it.Point(key), display.Diamond, "Drag this end.", func(d *draft.Draft, to geom.Point) { d.Set(it.Ref, key, flat(to)) }}
		}
		return []handle{end("from"), end("to")}
	case draft.Crowds:
		box := areaOf(it)
		var all []handle
		for i, corner := range box {
			all = append(all, handle{corner, display.Diamond, "Drag this corner.", func(d *draft.Draft, to geom.Point) { d.Set(it.Ref, "area", corners(box[(i+2)%4], to)) }})
		}
		return all
	case draft.Entities, draft.Blocks:
		all := slices.Concat(a.shapeHandles(it), pathHandles(it, "patrol"))
		for _, step := range d.Steps(it.Text("id"), "patrol") {
			all = append(all, pathHandles(step, "patrol")...)
		}
		return all
	default:
		return pathHandles(it, "area")
	}
}

func areaOf(crowd draft.Item) []geom.Point {
	cm := crowd.Lengths("area")
	if len(cm) != 4 {
		return nil
	}
	return []geom.Point{{X: cm[0], Y: cm[1]}, {X: cm[2], Y: cm[1]}, {X: cm[2], Y: cm[3]}, {X: cm[0], Y: cm[3]}}
}

func pathHandles(it draft.Item, key string) (all []handle) {
	points := it.Points(key)
	for i, p := range points {
		all = append(all, handle{p, display.Diamond, "Drag this point.", func(d *draft.Draft, to geom.Point) {
			points[i].X, points[i].Y = to.X, to.Y
			d.Set(it.Ref, key, draft.Path(points))
		}})
	}
	return all
}

// shapeOf reads as much of a shape as shows from above.
func shapeOf(it draft.Item) (s geom.Shape) {
	switch strings.ToLower(it.Text("shape.kind")) {
	case "":
	case geom.Cube.String():
		s.Kind = geom.Cube
		s.SizeCm = [3]int32(append(it.Lengths("shape.size"), 100, 100, 100))
		s.YawDeg, _ = strconv.ParseFloat(it.Text("shape.yaw"), 64) // 0 if it has none
	default:
		s.Kind = geom.Sphere
		s.RadiusCm = append(it.Lengths("shape.radius"), 40)[0]
	}
	return s
}

func (a *app) shapeHandles(it draft.Item) []handle {
	centre, s := it.Point("at"), shapeOf(it)
	from := func(v geom.Vec) geom.Point { return centre.Vec().Add(v.Turned(geom.SinCos(s.YawDeg))).Point() }
	offset := func(to geom.Point) geom.Vec { return to.Vec().Sub(centre.Vec()).Flat() }
	tidy := func(cm float64) int32 { return max(a.camera.Tidy(geom.Vec{X: math.Abs(cm)}.Point()).X, 5) }
	apart := 2.5 * grabPoints * a.camera.CmPerPoint() // from the entity's own mark
	switch s.Kind {
	case geom.NoShape:
		return nil
	case geom.Cube:
		half := geom.Vec{X: float64(s.SizeCm[0]) / 2, Y: float64(s.SizeCm[1]) / 2}
		return []handle{
			{from(half.Scale(max(apart/half.Len(), 1))), display.Diamond, "Drag to resize.", func(d *draft.Draft, to geom.Point) {
				corner := offset(to).Turned(geom.SinCos(-s.YawDeg))
				d.Set(it.Ref, "shape.size", draft.Metres(tidy(2*corner.X), tidy(2*corner.Y), s.SizeCm[2]))
			}},
			{from(geom.Vec{X: half.X + 1.5*apart}), display.Round, "Drag to turn.", func(d *draft.Draft, to geom.Point) {
				d.Set(it.Ref, "shape.yaw", strconv.Itoa(int(math.Round(math.Atan2(offset(to).Y, offset(to).X)*180/math.Pi))))
			}},
		}
	default:
		return []handle{{from(geom.Vec{X: max(float64(s.RadiusCm), apart)}), display.Diamond, "Drag to resize.", func(d *draft.Draft, to geom.Point) {
			radiusCm := tidy(offset(to).Len())
			d.Set(it.Ref, "shape.radius", geom.FormatMetres(radiusCm))
			if it.Has("shape.height") {
				d.Set(it.Ref, "shape.height", geom.FormatMetres(max(it.Lengths("shape.height")[0], 2*radiusCm)))
			}
		}}}
	}
}

func (a *app) handleAt() *handle {
	for _, h := range a.handles() {
		if a.screen(h.at).Sub(a.pointer.at).Len() < grabPoints {
			return &h
		}
	}
	return nil
}

// outline returns an item's edge on the ground. An entity has none, since the canvas finds those.
func outline(it draft.Item) []geom.Point {
	switch it.Section {
	case draft.Walls:
		return []geom.Point{it.Point("from"), it.Point("to")}
	case draft.Crowds:
		return areaOf(it)
	default:
		return nil
	}
}

// thingAt returns what the pointer is on.
func (a *app) thingAt() draft.Ref {
	d := a.draft()
	at := a.camera.World(a.pointer.at, a.layout.Views()[0])
	if r := d.Of(a.hot.Entity); r.Section != "" {
		return r
	}
	for _, it := range slices.Concat(d.Items(draft.Walls), d.Items(draft.Crowds), d.Items(draft.Blocks), d.Items(draft.Entities)) {
		edge := outline(it)
		for i, p := range edge {
			if a.pointer.at.From(a.screen(p), a.screen(edge[(i+1)%len(edge)])) < grabPoints {
				return it.Ref
			}
		}
		if dx, dy := it.Point("at").To(at); it.Has("at") && shapeOf(it).Footprint().Within(dx, dy, 0) {
			return it.Ref
		}
	}
	return draft.Ref{}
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
	if it := a.draft().Item(a.picked); it.Section == draft.Entities {
		b, _ := a.view.Moment.Body(it.Text("id"))
		a.choose(it.Text("id"), b.Player)
	}
	return &reshaping{last: a.ground()}
}

// reshaping drags a handle, or else the picked thing.
type reshaping struct {
	move func(*draft.Draft, geom.Point)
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
		a.reshape(func(d *draft.Draft) { g.move(d, to) })
		g.last = to
	default:
		dx, dy := g.last.To(to)
		a.shift(a.picked, dx, dy)
		g.last = to
	}
}

// shift moves a thing along the ground.
func (a *app) shift(r draft.Ref, dxCm, dyCm int64) {
	it := a.draft().Item(r)
	moved := func(p geom.Point) geom.Point { return p.Offset(dxCm, dyCm) }
	a.reshape(func(d *draft.Draft) {
		switch edge := outline(it); {
		case r.Section == draft.Walls:
			d.Set(r, "from", flat(moved(edge[0])))
			d.Set(r, "to", flat(moved(edge[1])))
		case edge != nil:
			d.Set(r, "area", corners(moved(edge[0]), moved(edge[2])))
		case r.Section == draft.Entities || r.Section == draft.Blocks:
			d.Set(r, "at", draft.At(a.onFloor(moved(it.Point("at")))))
		}
	})
}

// drawWorkbench draws what only building shows on the canvas.
func (a *app) drawWorkbench() {
	l, d, view := &a.list, a.draft(), a.layout.Views()[0]
	l.Clip(view)
	defer l.Clip(l.Bounds)
	trace := func(points []geom.Point, pen display.Pen) {
		for i, p := range points {
			l.Line(a.screen(p), a.screen(points[(i+1)%len(points)]), pen)
		}
	}
	for _, it := range slices.Concat(d.Items(draft.Crowds), d.Items(draft.Blocks), d.Items(draft.Script)) {
		trace(slices.Concat(areaOf(it), it.Points("patrol")), display.Pen{Color: assets.Muted, Width: 1, Dash: 3, Gap: 4})
		if box := areaOf(it); box != nil {
			l.Text(strings.TrimSuffix(d.CrowdPrefix(it.Index), "-"), a.screen(box[0]).Add(display.V(4, -10)), render.Small, assets.Muted)
		}
	}
	if a.tool != nil {
		if view.Holds(a.pointer.at) {
			a.hot = render.Hot{}
		}
		points := append(slices.Clip(a.sketch), a.ground())
		if len(points) == 2 {
			l.Text(why.Metres(int32(points[1].Vec().Sub(points[0].Vec()).Flat().Len())), a.pointer.at.Add(display.V(14, -10)), render.Small, assets.Text)
		}
		if p := points[0]; a.tool.boxed && len(points) == 2 {
			points = []geom.Point{p, {X: points[1].X, Y: p.Y}, points[1], {X: p.X, Y: points[1].Y}}
		}
		trace(points, display.Pen{Color: assets.Text, Width: 1.5})
		return
	}
	trace(outline(d.Item(a.picked)), display.Pen{Color: assets.Text, Width: 1.5})
	for _, h := range a.handles() {
		l.Mark(display.Mark{Form: h.form, Radius: 6.5}, a.screen(h.at), assets.Background)
		l.Mark(display.Mark{Form: h.form, Radius: 5}, a.screen(h.at), assets.Text)
	}
	if h := a.handleAt(); h != nil {
		a.hot = render.Hot{Tip: h.help}
	} else if a.hot.Door != nil {
		a.hot.Door, a.hot.Tip = nil, ""
	}
}
