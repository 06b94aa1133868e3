package scenario

import (
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/motion"
	"aoiviz/engine/replication"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamlx"
)

// step is the item of the script that is being read.
type step struct {
	*parser
	actions []func() // run after the whole step is read, because an option may come after its verb

	// The options, such as entity and speed, and which of them an action has used.
	options map[string]yamlx.Value
	used    map[string]bool
}

// script reads the steps in order of tick, because that order decides which entities are alive.
func (p *parser) script(items []yamlx.Value) {
	byTick := map[int][]yamlx.Value{}
	each(items, func(item yamlx.Value) {
		tick := 0
		for key, v := range item.Entries() {
			if key.Text() == "tick" && !v.IsNull() {
				tick = v.Int(0, settings.MaxTicks)
			}
		}
		byTick[tick] = append(byTick[tick], item)
	})
	s := &step{parser: p, options: map[string]yamlx.Value{}, used: map[string]bool{}}
	fields := s.fields()
	for _, p.tick = range slices.Sorted(maps.Keys(byTick)) {
		each(byTick[p.tick], func(item yamlx.Value) { s.read(item, fields) })
	}
}

func (s *step) read(item yamlx.Value, fields yamlx.Fields) {
	s.actions = s.actions[:0]
	clear(s.options)
	clear(s.used)
	if item.Read(fields); len(s.actions) == 0 {
		item.Fail("this step does nothing; give it place, walk, set, spawn or another verb")
	}
	for _, act := range s.actions {
		act()
	}
	for _, key := range slices.Sorted(maps.Keys(s.options)) {
		if !s.used[key] {
			s.options[key].Fail("nothing in this step uses this key; remove it")
		}
	}
}

func (s *step) fields() yamlx.Fields {
	fields := yamlx.Fields{"tick": func(yamlx.Value) {}}
	for _, key := range []string{"entity", "block", "speed", "open", "by", "loop", "once"} {
		fields[key] = func(v yamlx.Value) { s.options[key] = v }
	}
	verbs := s.verbs()
	maps.Copy(verbs, s.cueVerbs())
	for key, act := range verbs {
		fields[key] = func(v yamlx.Value) { s.actions = append(s.actions, func() { act(v) }) }
	}
	return fields
}

func (s *step) verbs() yamlx.Fields {
	command := func(build func(id string, v yamlx.Value) engine.Command) func(yamlx.Value) {
		return func(v yamlx.Value) { s.emit(build(s.aliveID(s.option(v, "entity")), v)) }
	}
	move := func(build func(yamlx.Value) motion.Mover) func(yamlx.Value) {
		return func(v yamlx.Value) {
			if _, forBlock := s.options["block"]; forBlock {
				s.emit(engine.Steer(s.blockID(s.option(v, "block")), build(v).Flying(0)))
			} else {
				s.emit(engine.Move(s.aliveID(s.option(v, "entity")), build(v)))
			}
		}
	}
	order := func(build func(yamlx.Value) replication.Order) func(yamlx.Value) {
		return command(func(id string, v yamlx.Value) engine.Command {
			o := build(v)
			if o.Verb != replication.Reward && !s.traits(id).Player {
				v.Fail("%s is not a player, so it has no client", id)
			}
			return engine.Order(id, o)
		})
	}
	linkFault := func(verb replication.Verb) func(yamlx.Value) {
		return order(func(v yamlx.Value) replication.Order {
			o := replication.Order{Verb: verb, Text: s.id(v)}
			if verb != replication.Drop {
				o.Ticks = s.option(v, "by").Int(1, settings.MaxTicks)
			}
			return o
		})
	}
	return yamlx.Fields{
		"drag":    s.drag,
		"spawn":   s.spawn,
		"despawn": s.despawn,
		"set":     func(v yamlx.Value) { s.set(s.aliveID(s.option(v, "entity")), v) },
		"door":    func(v yamlx.Value) { s.emit(engine.SetDoor(s.door(v), s.option(v, "open").Bool())) },
		"place": command(func(id string, v yamlx.Value) engine.Command {
			return engine.Place(id, s.standingPoint(v, s.traits(id).Shape))
		}),
		"teleport": command(func(id string, v yamlx.Value) engine.Command {
			return engine.Teleport(id, s.standingPoint(v, s.traits(id).Shape))
		}),
		"attack":   command(func(id string, v yamlx.Value) engine.Command { return engine.Attack(id, s.aliveID(v)) }),
		"velocity": func(v yamlx.Value) { s.emit(engine.Steer(s.blockID(s.option(v, "block")), blockVelocity(v))) },
		"spin":     func(v yamlx.Value) { s.emit(engine.Spin(s.blockID(s.option(v, "block")), spin(v))) },
		"walk":     move(walk),
		"goto":     move(func(v yamlx.Value) motion.Mover { return motion.GoTo(s.point(v), s.speed()) }),
		"patrol":   move(s.patrol),
		"navigate": command(func(id string, v yamlx.Value) engine.Command {
			return engine.Navigate(id, s.standingPoint(v, s.traits(id).Shape), s.speed())
		}),
		"reward": order(func(v yamlx.Value) replication.Order {
			return replication.Order{Verb: replication.Reward, Text: v.Text()}
		}),
		"connected": order(func(v yamlx.Value) replication.Order {
			if v.Bool() {
				return replication.Order{Verb: replication.Connect}
			}
			return replication.Order{Verb: replication.Disconnect}
		}),
		"drop": linkFault(replication.Drop), "delay": linkFault(replication.Delay), "repeat": linkFault(replication.Repeat),
	}
}

// option returns an option that a verb requires.
func (s *step) option(verb yamlx.Value, key string) yamlx.Value {
	v, ok := s.options[key]
	if s.used[key] = true; !ok {
		verb.Fail("this step also needs the key %s", key)
		return verb
	}
	return v
}

func (p *parser) despawn(v yamlx.Value) {
	id := p.aliveID(v)
	p.detach(id)
	p.entities[id] = nil
	p.alive--
	p.emit(engine.Despawn(id))
}

func (p *parser) set(id string, v yamlx.Value) {
	traits := p.traits(id)
	var values []fieldValue
	v.Read(p.propertyFields(&traits, &values))
	// If only one radius is given, the other moves as far as is needed to keep leave at or above enter.
	switch conflict := traits.LeaveCm > 0 && traits.LeaveCm < traits.EnterCm; {
	case conflict && !hasKey(v, "leave"):
		traits.LeaveCm = traits.EnterCm
	case conflict && !hasKey(v, "enter"):
		traits.EnterCm = traits.LeaveCm
	}
	p.updateTraits(v, id, &traits)
	p.emit(engine.Set(id, traits))
	p.emit(setValues(id, values)...)
}

func hasKey(mapping yamlx.Value, name string) bool {
	for key, value := range mapping.Entries() {
		if key.Text() == name && !value.IsNull() {
			return true
		}
	}
	return false
}
