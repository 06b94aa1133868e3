package scenario

import (
	"maps"
	"slices"
	"strconv"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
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
		o.ID = generatedID(len(p.doors) + 1)
		fallthrough
	case o.Kind == world.Door:
		p.doors[o.ID] = true
	}
	p.emit(engine.Build(o, motion.Mover{}))
}

func generatedID(n int) string { return "#" + strconv.Itoa(n) }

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
		o           = world.Obstacle{Kind: world.Block, Clear: true}
		mover       motion.Mover
		path        []geom.Point
		patrolSpeed = defaultSpeed
		spinDeg     float64
		once        bool
	)
	item.Read(yamlx.Fields{
		"id":       func(v yamlx.Value) { o.ID = v.Text() },
		"at":       func(v yamlx.Value) { o.From = p.standingPoint(v, geom.Shape{}) },
		"shape":    func(v yamlx.Value) { o.Shape = shape(v) },
		"velocity": func(v yamlx.Value) { mover = blockVelocity(v) },
		"patrol":   func(v yamlx.Value) { path = p.path(v) },
		"speed":    func(v yamlx.Value) { patrolSpeed = speed(v) },
		"once":     func(v yamlx.Value) { once = v.Bool() },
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
		o.ID = generatedID(len(p.blocks) + 1)
	}
	if path != nil {
		mover = patrol(path, patrolSpeed, once).Flying(0)
	}
	p.extendBounds(o.Bounds())
	if p.emit(engine.Build(o, mover)); spinDeg != 0 {
		p.emit(engine.Spin(o.ID, spinDeg))
	}
	if o.ID != "" {
		p.blocks[o.ID] = true
	}
}

func (p *parser) blockID(v yamlx.Value) string { return knownName(v, "block", p.blocks) }

func (p *parser) door(v yamlx.Value) string { return knownName(v, "door", p.doors) }

func knownName(v yamlx.Value, noun string, known map[string]bool) string {
	if !known[v.Text()] {
		v.Fail("no %s is called %s; %s", noun, textio.Quote(v.Text()), textio.Suggest(v.Text(), slices.Sorted(maps.Keys(known))))
	}
	return v.Text()
}

// standingPoint reads the position of an entity or block. A position with no z is on the level's floor.
func (p *parser) standingPoint(v yamlx.Value, s geom.Shape) geom.Point {
	at := p.point(v)
	if v.IsList() && len(v.List()) == 2 {
		return p.onFloor(at, s)
	}
	return at
}

func (p *parser) onFloor(at geom.Point, s geom.Shape) geom.Point {
	if p.level != nil {
		at, _ = p.level.Landing(at, s.TopCm())
	}
	return at
}

// defaultCrowdArea is the whole level, or else 100 m each way from the origin.
func (p *parser) defaultCrowdArea() geom.Rect {
	if p.level == nil {
		return geom.Around(geom.Point{}, 10000)
	}
	return geom.Rect{Min: p.level.Bounds.Min.Flat().Point(), Max: p.level.Bounds.Max.Flat().Point()}
}
