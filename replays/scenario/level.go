package scenario

import (
	"maps"
	"slices"
	"strconv"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/world"
	"aoiviz/replays/internal/input"
	"aoiviz/replays/internal/yamlx"
)

func (p *parser) wall(item yamlx.Value) {
	var o world.Obstacle
	ends := 0
	end := func(point *geom.Point) func(yamlx.Value) {
		return func(v yamlx.Value) { *point, ends = p.point(v), ends+1 }
	}
	item.Read(yamlx.Fields{
		"id": func(v yamlx.Value) { o.ID = v.Text() }, "from": end(&o.From), "to": end(&o.To),
		"open": func(v yamlx.Value) { o.Clear = v.Bool() },
		"door": func(v yamlx.Value) {
			if v.Bool() {
				o.Kind = world.Door
			}
		},
	})
	switch {
	case ends < 2:
		item.Fail("a wall needs from and to")
	case o.Kind == world.Wall && o.Clear:
		item.Fail("only a door can be open; add door: true")
	case o.Kind == world.Door && p.doors[o.ID]:
		item.Fail("the door id %s is in use", input.Quote(o.ID))
	case o.Kind == world.Door && o.ID == "":
		o.ID = unnamedDoor(len(p.doors) + 1)
		fallthrough
	case o.Kind == world.Door:
		p.doors[o.ID] = true
	}
	p.emit(engine.Build(o, motion.Mover{}))
}

func unnamedDoor(n int) string { return "#" + strconv.Itoa(n) }

func (p *parser) block(item yamlx.Value) {
	o := world.Obstacle{Kind: world.Block, Clear: true}
	var mover motion.Mover
	item.Read(yamlx.Fields{
		"id":       func(v yamlx.Value) { o.ID = v.Text() },
		"at":       func(v yamlx.Value) { o.From = p.point(v) },
		"shape":    func(v yamlx.Value) { o.Shape = shape(v) },
		"velocity": func(v yamlx.Value) { mover = walk(v) },
		"opaque":   func(v yamlx.Value) { o.Clear = !v.Bool() },
	})
	if o.Shape.Kind == geom.NoShape {
		item.Fail("a block needs a shape")
	}
	p.include(o.Bounds())
	p.emit(engine.Build(o, mover))
}

func (p *parser) door(v yamlx.Value) string {
	if !p.doors[v.Text()] {
		v.Fail("no door is called %s; %s", input.Quote(v.Text()), input.Suggest(v.Text(), slices.Sorted(maps.Keys(p.doors))))
	}
	return v.Text()
}
