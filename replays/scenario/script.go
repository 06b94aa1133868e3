package scenario

import (
	"cmp"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/replays/internal/yamlx"
	"aoiviz/replays/settings"
)

// step is one item of the script. Its actions wait until the steps are in
// order, because who is alive depends on that.
type step struct {
	tick    int
	id      string // the entity that acts
	speed   float64
	actions []func()
}

func (p *parser) script(items []yamlx.Value) {
	steps := make([]*step, len(items))
	for i, v := range items {
		steps[i] = p.step(v)
	}
	slices.SortStableFunc(steps, func(a, b *step) int { return cmp.Compare(a.tick, b.tick) })
	for _, s := range steps {
		p.tick = s.tick
		for _, act := range s.actions {
			act()
		}
	}
}

func (p *parser) step(item yamlx.Value) *step {
	s := &step{speed: defaultSpeed}
	var entity *yamlx.Value
	var hasSpeed, usesSpeed bool

	later := func(act func(yamlx.Value)) func(yamlx.Value) {
		return func(v yamlx.Value) { s.actions = append(s.actions, func() { act(v) }) }
	}
	command := func(build func(yamlx.Value) engine.Command) func(yamlx.Value) {
		return later(func(v yamlx.Value) {
			if entity == nil {
				v.Fail("needs an entity to act on")
				return
			}
			s.id = p.living(*entity)
			p.emit(build(v))
		})
	}
	paced := func(build func(yamlx.Value) motion.Mover) func(yamlx.Value) {
		return func(v yamlx.Value) {
			usesSpeed = true
			command(func(v yamlx.Value) engine.Command { return engine.Move(s.id, build(v)) })(v)
		}
	}

	item.Read(yamlx.Fields{
		"tick":     func(v yamlx.Value) { s.tick = v.Int(0, settings.MaxTicks) },
		"entity":   func(v yamlx.Value) { entity = &v },
		"speed":    func(v yamlx.Value) { s.speed, hasSpeed = speed(v), true },
		"spawn":    later(p.spawn),
		"despawn":  later(p.despawn),
		"place":    command(func(v yamlx.Value) engine.Command { return engine.Place(s.id, p.point(v)) }),
		"teleport": command(func(v yamlx.Value) engine.Command { return engine.Teleport(s.id, p.point(v)) }),
		"set":      command(func(v yamlx.Value) engine.Command { return p.set(s.id, v) }),
		"attack":   command(func(v yamlx.Value) engine.Command { return engine.Attack(s.id, p.living(v)) }),
		"walk":     command(func(v yamlx.Value) engine.Command { return engine.Move(s.id, walk(v)) }),
		"goto":     paced(func(v yamlx.Value) motion.Mover { return motion.GoTo(p.point(v), s.speed) }),
		"patrol":   paced(func(v yamlx.Value) motion.Mover { return motion.Patrol(p.path(v), s.speed) }),
	})
	switch {
	case len(s.actions) == 0:
		item.Fail("this step does nothing; give it place, walk, goto, patrol, teleport, attack, set, spawn or despawn")
	case hasSpeed && !usesSpeed:
		item.Fail("speed goes with goto or patrol")
	}
	return s
}

func (p *parser) despawn(v yamlx.Value) {
	id := p.living(v)
	delete(p.alive, id)
	p.emit(engine.Despawn(id))
}

func (p *parser) set(id string, v yamlx.Value) engine.Command {
	traits := p.alive[id]
	v.Read(traitFields(&traits))
	p.become(id, traits)
	return engine.Set(id, traits)
}

func walk(v yamlx.Value) motion.Mover {
	var velocity [2]float64
	for i, item := range tuple(v, "metres a second, as [x, y]", 2) {
		coordinate(item) // the same limit, so that no stride overflows
		velocity[i] = item.Number()
	}
	return motion.Walk(velocity[0], velocity[1])
}

func (p *parser) path(v yamlx.Value) []geom.Point {
	var points []geom.Point
	for _, item := range v.List() {
		points = append(points, p.point(item))
	}
	if len(points) == 0 {
		v.Want("a list of points")
	}
	return points
}
