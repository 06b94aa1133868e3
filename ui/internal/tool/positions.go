package tool

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/workspace"
)

// The keys of an item that hold one position, and those that hold a list of positions.
var (
	pointKeys = []string{"at", "from", "to", "place", "teleport", "goto", "navigate", "spawn.at", "camera.at"}
	pathKeys  = []string{"patrol", "drag"}
)

// offset is a move along the ground.
type offset struct{ dxCm, dyCm int64 }

func offsetBetween(from, to geom.Point) offset {
	dx, dy := from.To(to)
	return offset{dx, dy}
}

func (o offset) apply(p geom.Point) geom.Point { return p.Offset(o.dxCm, o.dyCm) }

// hasBody reports whether an item is placed by the key "at", which may be left out for the origin.
func hasBody(item yamledit.Item) bool {
	return item.Section == yamledit.Entities || item.Section == yamledit.Blocks
}

// pointsOf returns the positions that place an item on the canvas. A step such as a caption has none.
func pointsOf(item yamledit.Item) (points []geom.Point) {
	if hasBody(item) {
		return []geom.Point{item.Point("at")}
	}
	for _, key := range pointKeys {
		if item.Has(key) {
			points = append(points, item.Point(key))
		}
	}
	for _, key := range pathKeys {
		points = append(points, item.Points(key)...)
	}
	return append(points, crowdArea(item)...)
}

// shownPoints returns pointsOf each item, except that an entity or a block is where the canvas shows it on this tick.
func shownPoints(w *workspace.Workspace, items []yamledit.Item) [][]geom.Point {
	points, entities, blocks := make([][]geom.Point, len(items)), map[string]int{}, map[string]int{}
	for i, item := range items {
		points[i] = pointsOf(item)
		switch id := item.ID(); {
		case id == "" || w.Playback().Step() == 0:
		case item.Section == yamledit.Entities:
			entities[id] = i
		case item.Section == yamledit.Blocks:
			blocks[id] = i
		}
	}
	shown := &w.Snapshot().World
	for slot := 0; slot < len(shown.Bodies) && len(entities) > 0; slot++ {
		if i, ok := entities[shown.Entities[slot].ID]; ok && shown.Bodies[slot].Alive {
			points[i][0] = shown.Bodies[slot].Pos
			delete(entities, shown.Entities[slot].ID)
		}
	}
	for _, o := range shown.Obstacles {
		if i, ok := blocks[o.ID]; ok && o.Kind == world.Block {
			points[i][0] = o.From
		}
	}
	return points
}

// centreOf returns the centre of the box around some points, of which there must be at least one.
func centreOf(points []geom.Point) geom.Point {
	box := geom.Around(points[0], 0)
	for _, p := range points {
		box = box.Union(geom.Around(p, 0))
	}
	return box.Centre()
}

// translate moves every position of an item. A block's own route moves only if withRoute is set.
func translate(w *workspace.Workspace, text *yamledit.Editor, item yamledit.Item, by offset, withRoute bool) {
	if by == (offset{}) {
		return
	}
	for _, key := range pointKeys {
		if key == "at" && hasBody(item) {
			text.Set(item.Ref, key, yamledit.At(w.Viewport().OnFloor(by.apply(item.Point(key)), w.Snapshot())))
		} else if item.Has(key) {
			text.Set(item.Ref, key, yamledit.At(by.apply(item.Point(key))))
		}
	}
	for _, key := range pathKeys {
		if path := item.Points(key); path != nil && (withRoute || !hasBody(item)) {
			for i, p := range path {
				path[i] = by.apply(p)
			}
			text.Set(item.Ref, key, yamledit.Path(path))
		}
	}
	if box := crowdArea(item); box != nil {
		text.Set(item.Ref, "area", formatBox(by.apply(box[0]), by.apply(box[2])))
	}
}

// move moves each item by its own offset, as one edit. The steps that have brought an item to where it is at
// the playhead move with it. For example, a boss that is halfway round its patrol moves with its whole route.
func (b *Builder) move(items []yamledit.Item, offsets []offset) {
	w := b.workspaces.Current()
	now, byOwner := w.Playback().Step(), map[owner]offset{}
	b.edit(func(text *yamledit.Editor) {
		text.Batch(func() {
			for i, item := range items {
				if translate(w, text, item, offsets[i], now > 0); item.ID() != "" {
					byOwner[ownerOf(item)] = offsets[i]
				}
			}
			for _, step := range text.Items(yamledit.Script) {
				if by, ok := byOwner[ownerOf(step)]; ok && step.Int("tick") <= now {
					translate(w, text, step, by, true)
				}
			}
		})
	})
}

// moveSelected moves the selected items along the ground.
func (b *Builder) moveSelected(by offset) {
	items := b.workspaces.Current().Items().List()
	b.move(items, slices.Repeat([]offset{by}, len(items)))
}
