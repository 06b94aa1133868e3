package scenario

import (
	"maps"
	"slices"
	"strconv"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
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
		item.Fail("the door id %s is in use", textio.Quote(o.ID))
	case o.Kind == world.Door && o.ID == "":
		o.ID = unnamed(len(p.doors) + 1)
		fallthrough
	case o.Kind == world.Door:
		p.doors[o.ID] = true
	}
	p.emit(engine.Build(o, motion.Mover{}))
}

func unnamed(n int) string { return "#" + strconv.Itoa(n) }

func (p *parser) battleArea(v yamlx.Value) {
	var corners []geom.Point
	for _, item := range v.List() {
		corners = append(corners, p.point(item))
	}
	if len(corners) == 1 || len(corners) == 2 {
		v.Want("at least three corners, as [[x, y], …]")
	}
	for i, from := range corners {
		if to := corners[(i+1)%len(corners)]; to != from {
			p.emit(engine.Build(world.Obstacle{Kind: world.Boundary, From: from, To: to, Clear: true}, motion.Mover{}))
		}
	}
}

func (p *parser) block(item yamlx.Value) {
	var (
		o       = world.Obstacle{Kind: world.Block, Clear: true}
		mover   motion.Mover
		path    []geom.Point
		pace    = defaultSpeed
		spinDeg float64
	)
	item.Read(yamlx.Fields{
		"id":       func(v yamlx.Value) { o.ID = v.Text() },
		"at":       func(v yamlx.Value) { o.From = p.spot(v, geom.Shape{}) },
		"shape":    func(v yamlx.Value) { o.Shape = shape(v) },
		"velocity": func(v yamlx.Value) { mover = glide(v) },
		"patrol":   func(v yamlx.Value) { path = p.path(v) },
		"speed":    func(v yamlx.Value) { pace = speed(v) },
		"spin":     func(v yamlx.Value) { spinDeg = spin(v) },
		"opaque":   func(v yamlx.Value) { o.Clear = !v.Bool() },
		"priority": func(v yamlx.Value) { o.Priority, o.Ranked = priority(v), true },
	})
	switch {
	case o.Shape.Kind == geom.NoShape:
		item.Fail("a block needs a shape")
	case p.blocks[o.ID] && o.ID != "":
		item.Fail("the block id %s is in use", textio.Quote(o.ID))
	case o.ID == "" && spinDeg != 0:
		o.ID = unnamed(len(p.blocks) + 1)
	}
	if path != nil {
		mover = motion.Patrol(path, pace).Flying(0)
	}
	p.include(o.Bounds())
	if p.emit(engine.Build(o, mover)); spinDeg != 0 {
		p.emit(engine.Spin(o.ID, spinDeg))
	}
	if o.ID != "" {
		p.blocks[o.ID] = true
	}
}

func (p *parser) blockID(v yamlx.Value) string { return named(v, "block", p.blocks) }

func (p *parser) door(v yamlx.Value) string { return named(v, "door", p.doors) }

func named(v yamlx.Value, noun string, known map[string]bool) string {
	if !known[v.Text()] {
		v.Fail("no %s is called %s; %s", noun, textio.Quote(v.Text()), textio.Suggest(v.Text(), slices.Sorted(maps.Keys(known))))
	}
	return v.Text()
}

// traversals reads a list of the level's names, or one, or "all".
func (p *parser) traversals(v yamlx.Value) solver.Traversals {
	items, known := []yamlx.Value{v}, map[string]bool{}
	if p.level != nil {
		for _, name := range slices.Concat(p.level.Areas...) {
			known[name] = true
		}
	}
	if v.IsList() {
		items = v.List()
	} else if v.Text() == "all" && !known["all"] {
		return solver.Traversals{}
	}
	var names []string
	for _, item := range items {
		names = append(names, item.Text())
		if p.level != nil {
			named(item, "group or object of the level", known)
		}
	}
	return solver.Only(names...)
}

// spot is point for something that stands. With no z, it is on the level's floor.
func (p *parser) spot(v yamlx.Value, s geom.Shape) geom.Point {
	at := p.point(v)
	if v.IsList() && len(v.List()) == 2 {
		return p.land(at, s)
	}
	return at
}

func (p *parser) land(at geom.Point, s geom.Shape) geom.Point {
	if p.level != nil {
		at, _ = p.level.Landing(at, s.TopCm())
	}
	return at
}

// ground is where a crowd roams if it does not say.
func (p *parser) ground() geom.Rect {
	if p.level == nil {
		return geom.Around(geom.Point{}, 10000)
	}
	return geom.Rect{Min: p.level.Bounds.Min.Flat().Point(), Max: p.level.Bounds.Max.Flat().Point()}
}
