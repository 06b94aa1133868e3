package tool

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/yamledit"
)

// Tool adds one kind of item to a scene.
type Tool struct {
	Name, Help string
	stroke     stroke
	stays      bool // it stays active after it has added an item
	add        func(b *Builder, points []geom.Point)
}

// stroke is how the user gives a Tool its points.
type stroke uint8

const (
	clickStroke stroke = iota // one click
	lineStroke                // a drag from end to end
	boxStroke                 // a drag from corner to corner
	pathStroke                // a click for each point, and then Enter
	noStroke                  // it needs no points
)

func (s stroke) dragged() bool { return s == lineStroke || s == boxStroke }

func (s stroke) minPoints() int {
	if s.dragged() {
		return 2
	}
	return 1
}

// All returns the tools, in the order of their buttons.
func All() []*Tool { return slices.Clone(tools) }

var scaleTool = &Tool{"scale", "Drag along something on the map whose length you know.", lineStroke, false, askMapScale}

var tools = []*Tool{
	{"player", "Click to place a player, which observes other entities.", clickStroke, true,
		addEntity("player", ", player: true, shape: {kind: capsule, radius: 0.4, height: 1.8}")},
	{"entity", "Click to place an entity that has no size.", clickStroke, true, addEntity("entity", "")},
	{"boss", "Click to place a large entity.", clickStroke, true, addEntity("boss", ", shape: {kind: sphere, radius: 8}")},
	{"crowd", "Drag out the area in which the crowd wanders.", boxStroke, true, addItem(yamledit.Crowds, "crowd", func(p []geom.Point) string {
		return "count: 20, area: " + formatBox(p[0], p[1]) + ", speed: 3"
	})},
	{"wall", "Drag from one end of the wall to the other.", lineStroke, true, addItem(yamledit.Walls, "", formatEnds)},
	{"door", "Drag from one end of the door to the other. Along a wall, it cuts a gap.", lineStroke, true, addDoor},
	{"block", "Drag from one corner of the block to the opposite corner.", boxStroke, true, addItem(yamledit.Blocks, "block", func(p []geom.Point) string {
		dx, dy := p[0].To(p[1])
		size := yamledit.Metres(int32(max(dx, -dx, 10)), int32(max(dy, -dy, 10)), 300)
		return "at: " + yamledit.At(p[0].Offset(dx/2, dy/2)) + ", shape: {kind: cube, size: " + size + "}, opaque: true"
	})},
	{"area", "Click the corners of the battle area, then press Enter.", pathStroke, false, setBattleArea},
	{"patrol", "Select an entity or a block first. Click along its route, then press Enter.", pathStroke, false, setPatrol},
	scaleTool,
}

func formatXY(p geom.Point) string { return yamledit.Metres(p.X, p.Y) }

func formatEnds(p []geom.Point) string { return "from: " + formatXY(p[0]) + ", to: " + formatXY(p[1]) }

func formatBox(p, q geom.Point) string {
	return yamledit.Metres(min(p.X, q.X), min(p.Y, q.Y), max(p.X, q.X), max(p.Y, q.Y))
}

// addItem returns a function that adds an item and selects it. If idStem is "", the item gets no id.
func addItem(section yamledit.Section, idStem string, keys func([]geom.Point) string) func(*Builder, []geom.Point) {
	return func(b *Builder, points []geom.Point) {
		var added yamledit.Ref
		if b.edit(func(text *yamledit.Editor) {
			id := ""
			if idStem != "" {
				id = "id: " + text.FreeID(idStem) + ", "
			}
			added = text.Add(section, "{"+id+keys(points)+"}")
		}) {
			b.workspaces.Current().Items().Select(added)
		}
	}
}

func addEntity(idStem, keys string) func(*Builder, []geom.Point) {
	add := addItem(yamledit.Entities, idStem, func(p []geom.Point) string { return "at: " + yamledit.At(p[0]) + keys })
	return func(b *Builder, points []geom.Point) {
		add(b, points)
		w := b.workspaces.Current()
		if item, s := selectedItem(w), w.Selection(); item.Has("player") && s.Focus().Observer == "" {
			s.SelectObserver(item.ID())
			w.Items().Select(item.Ref)
		}
	}
}

// addDoor ends a drag, so its two edits are one undo step.
func addDoor(b *Builder, ends []geom.Point) {
	addItem(yamledit.Walls, "door", func(p []geom.Point) string { return formatEnds(p) + ", door: true, open: false" })(b, ends)
	b.cutGapForSelected()
}

func setBattleArea(b *Builder, points []geom.Point) {
	b.edit(func(text *yamledit.Editor) { text.SetTop("area", yamledit.Path(points)) })
	b.workspaces.Current().Items().Select()
}

// setPatrol makes the selected item patrol from the playhead on. At the start of the run, it replaces the item's first route.
func setPatrol(b *Builder, points []geom.Point) {
	w := b.workspaces.Current()
	item, now := selectedItem(w), w.Playback().Step()
	route, old := yamledit.Path(append([]geom.Point{item.Point("at")}, points...)), w.Editor().Scenario().Steps(item.ID(), "patrol")
	kind := stepKind{verb: "patrol", section: yamledit.Entities, keys: patrolKeys}
	switch {
	case item.Section == yamledit.Blocks && now == 0:
		b.edit(func(text *yamledit.Editor) { text.Set(item.Ref, "patrol", route) })
	case item.Section == yamledit.Blocks:
		kind.section = yamledit.Blocks
		b.addSteps(kind, points, now)
	case item.Section == yamledit.Entities && now == 0 && len(old) > 0:
		b.edit(func(text *yamledit.Editor) { text.Set(old[0].Ref, "patrol", route) })
		w.Items().Select(old[0].Ref)
	case selectedOwners(w, yamledit.Entities) != nil:
		b.addSteps(kind, points, max(now, 1))
	default:
		b.toast.Show("First select the entity or block that should patrol, and then draw its route.")
	}
}
