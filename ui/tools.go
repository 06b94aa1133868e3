package ui

import (
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/yamledit"
)

// tool adds one kind of thing.
type tool struct {
	name, help string
	stroke     stroke
	add        func(a *app, points []geom.Point)
}

// stroke is how a tool is given its points.
type stroke uint8

const (
	aClick stroke = iota
	aLine         // dragged from end to end
	aBox          // dragged from corner to corner
	aPath         // clicked, until Enter
)

func (s stroke) dragged() bool { return s == aLine || s == aBox }

func (s stroke) fewestPoints() int {
	if s.dragged() {
		return 2
	}
	return 1
}

var (
	scaleTool = &tool{"scale", "Drag along something on the map whose length you know.", aLine, (*app).askScale}

	tools = []*tool{
		{"player", "Click to place one who observes.", aClick, addEntity("player", ", player: true, shape: {kind: capsule, radius: 0.4, height: 1.8}")},
		{"entity", "Click to place a point that can be seen.", aClick, addEntity("entity", "")},
		{"boss", "Click to place something large.", aClick, addEntity("boss", ", shape: {kind: sphere, radius: 8}")},
		{"crowd", "Drag out the area that it wanders.", aBox, addItem(yamledit.Crowds, "crowd", func(p []geom.Point) string {
			return "count: 20, area: " + corners(p[0], p[1]) + ", speed: 3"
		})},
		{"wall", "Drag from end to end.", aLine, addItem(yamledit.Walls, "", ends)},
		{"door", "Drag from end to end.", aLine, addItem(yamledit.Walls, "door", func(p []geom.Point) string { return ends(p) + ", door: true, open: false" })},
		{"block", "Drag from corner to corner.", aBox, addItem(yamledit.Blocks, "block", func(p []geom.Point) string {
			dx, dy := p[0].To(p[1])
			size := yamledit.Metres(int32(max(dx, -dx, 10)), int32(max(dy, -dy, 10)), 300)
			return "at: " + yamledit.At(p[0].Offset(dx/2, dy/2)) + ", shape: {kind: cube, size: " + size + "}, opaque: true"
		})},
		{"area", "Click the corners of the battle area, then press Enter.", aPath, func(a *app, p []geom.Point) {
			a.reshape(func(d *yamledit.Editor) { d.SetTop("area", yamledit.Path(p)) })
			a.picked = yamledit.Ref{}
		}},
		{"patrol", "Pick an entity or a block first. Click along its way, then press Enter.", aPath, (*app).addPatrol},
		scaleTool,
	}
)

func ends(p []geom.Point) string { return "from: " + flat(p[0]) + ", to: " + flat(p[1]) }

func flat(p geom.Point) string { return yamledit.Metres(p.X, p.Y) }

func corners(p, q geom.Point) string {
	return yamledit.Metres(min(p.X, q.X), min(p.Y, q.Y), max(p.X, q.X), max(p.Y, q.Y))
}

func addItem(s yamledit.Section, stem string, keys func([]geom.Point) string) func(*app, []geom.Point) {
	return func(a *app, points []geom.Point) {
		a.reshape(func(d *yamledit.Editor) {
			id := ""
			if stem != "" {
				id = "id: " + d.FreeID(stem) + ", "
			}
			a.picked = d.Add(s, "{"+id+keys(points)+"}")
		})
	}
}

func addEntity(stem, keys string) func(*app, []geom.Point) {
	add := addItem(yamledit.Entities, stem, func(p []geom.Point) string { return "at: " + yamledit.At(p[0]) + keys })
	return func(a *app, points []geom.Point) {
		add(a, points)
		a.choose(a.draft().Item(a.picked).Text("id"), stem == "player" && a.focus.Observer == "")
	}
}

func (a *app) addPatrol(points []geom.Point) {
	it := a.draft().Item(a.picked)
	way := yamledit.Path(append(points, it.Point("at")))
	switch id := it.Text("id"); it.Section {
	case yamledit.Blocks:
		a.reshape(func(d *yamledit.Editor) { d.Set(it.Ref, "patrol", way) })
	case yamledit.Entities:
		a.reshape(func(d *yamledit.Editor) {
			if old := d.Steps(id, "patrol"); len(old) > 0 {
				d.Set(old[0].Ref, "patrol", way)
			} else {
				d.Step(yamledit.Script, 1, stepOf(id, "patrol: %s, speed: 5", way))
			}
		})
	default:
		a.overlay.say("Pick the entity or block that is to patrol, and then draw its way.")
	}
}

func (a *app) useTool() gesture {
	at := a.ground()
	if a.tool.stroke.dragged() {
		a.sketch = []geom.Point{at}
		return sketching{}
	}
	near := func(p geom.Point) bool { return a.screen(p).Sub(a.pointer.at).Len() < grabPoints }
	again := slices.ContainsFunc(a.sketch, near)
	if !again {
		a.sketch = append(a.sketch, at)
	}
	if again || a.tool.stroke == aClick {
		a.finishSketch()
	}
	return nil
}

func (a *app) finishSketch() {
	if t, points := a.tool, a.sketch; t != nil && len(points) >= t.stroke.fewestPoints() {
		a.tool, a.sketch = nil, nil
		t.add(a, points)
	}
}

// sketching drags out a tool's second point.
type sketching struct{}

func (sketching) drag(*app) {}

func (sketching) end(a *app, clicked bool) {
	a.sketch = append(a.sketch, a.ground())
	if clicked || len(a.sketch) != 2 {
		a.sketch = nil
	}
	a.finishSketch()
}

func (a *app) drawTools(r display.Rect) {
	a.list.Fill(r, assets.Panel)
	a.list.Fill(r.CutBottom(1), assets.Raised)
	r = r.Inset(6)
	for _, c := range []*action{save, redo, undo} {
		a.chipAtRight(&r, c.label, false, c)
	}
	take := func(t *tool) func(*app) { return func(a *app) { a.tool, a.sketch = t, nil } }
	a.chipAtLeft(&r, "pick", a.tool == nil, &action{help: "Pick things, move them, and drag their handles.", do: take(nil)})
	for _, t := range tools {
		a.chipAtLeft(&r, t.name, a.tool == t, &action{help: t.help, do: take(t)})
	}
}
