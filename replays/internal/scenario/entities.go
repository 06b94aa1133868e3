package scenario

import (
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
)

// value is one field's.
type value struct{ field, text string }

// traitFields reads what entities, crowds and set have in common. A field's value
// may stand among them, unless its name is taken, or under values.
func (p *parser) traitFields(t *engine.Traits, values *[]value) yamlx.Fields {
	const most = 1_000_000
	own := yamlx.Fields{}
	for _, f := range p.schema {
		if f.Name != world.PositionField {
			own[f.Name] = func(v yamlx.Value) { *values = append(*values, value{f.Name, v.Text()}) }
		}
	}
	fields := maps.Clone(own)
	maps.Copy(fields, yamlx.Fields{
		"values":       func(v yamlx.Value) { v.Read(own) },
		"player":       func(v yamlx.Value) { t.Player = v.Bool() },
		"region":       func(v yamlx.Value) { t.Region = v.Text() },
		"shape":        func(v yamlx.Value) { t.Shape = shape(v) },
		"worker":       func(v yamlx.Value) { t.Worker, t.Assigned = int32(v.Int(0, ranges.MaxWorkers-1)), true },
		"instance":     func(v yamlx.Value) { t.Instance = v.Text() },
		"team":         func(v yamlx.Value) { t.Team = v.Text() },
		"party":        func(v yamlx.Value) { t.Party = v.Text() },
		"hidden":       func(v yamlx.Value) { t.Hidden = v.Bool() },
		"enter":        func(v yamlx.Value) { t.EnterCm = length(v) },
		"leave":        func(v yamlx.Value) { t.LeaveCm = length(v) },
		"importance":   func(v yamlx.Value) { t.Importance = int32(v.Int(1, most)) },
		"update_every": func(v yamlx.Value) { t.UpdateEveryTicks = int32(v.Int(1, most)) },
		"priority":     func(v yamlx.Value) { t.Pawn.Priority = priority(v) },
		"traverse":     func(v yamlx.Value) { t.Pawn.Traverse = p.traversals(v) },
		"cheats": func(v yamlx.Value) {
			if err := settings.ParseSwitches[solver.Cheat]("cheat", settings.Flatten(v), t.Pawn.Cheats[:]); err != nil {
				v.Fail("%v", err)
			}
		},
		"owner": func(v yamlx.Value) {
			if t.Owner = v.Text(); t.Owner != "" {
				p.owners = append(p.owners, v)
			}
		},
	})
	return fields
}

func giving(id string, values []value) (commands []engine.Command) {
	for _, v := range values {
		commands = append(commands, engine.SetValue(id, v.field, v.text))
	}
	return commands
}

func newID(v yamlx.Value) string {
	if len(v.Text()) > textio.MaxNameBytes {
		v.Fail("%v", textio.ErrLongName)
	}
	return v.Text()
}

func (p *parser) spawn(v yamlx.Value) {
	var (
		id     string
		where  []yamlx.Value
		traits engine.Traits
		values []value
	)
	fields := p.traitFields(&traits, &values)
	fields["id"] = func(v yamlx.Value) { id = newID(v) }
	fields["at"] = func(v yamlx.Value) { where = append(where, v) }
	if v.Read(fields); id == "" {
		v.Fail("an entity needs an id")
	}
	at := p.land(geom.Point{}, traits.Shape)
	for _, v := range where {
		at = p.spot(v, traits.Shape)
	}
	p.admit(v, id, &traits)
	p.include(geom.Around(at, traits.Shape.Footprint().ExtentCm()))
	p.emit(engine.Spawn(id, at, traits))
	p.emit(giving(id, values)...)
}

func (p *parser) admit(v yamlx.Value, id string, traits *engine.Traits) {
	if _, taken := p.alive[id]; taken {
		v.Fail("the id %s is in use at tick %d; choose another, or despawn it first", textio.Quote(id), p.tick)
	}
	p.makeRoom(v, 1)
	p.known[id] = true
	p.become(v, id, traits)
}

func (p *parser) become(v yamlx.Value, id string, traits *engine.Traits) {
	if traits.LeaveCm > 0 && traits.LeaveCm < traits.EnterCm {
		v.Fail("the leave radius of %s is below its enter radius", textio.Quote(id))
	}
	p.alive[id], p.HasPlayer = traits, p.HasPlayer || traits.Player
}

func (p *parser) makeRoom(v yamlx.Value, count int) {
	if count > engine.MaxEntities-len(p.alive) {
		v.Fail("past the limit of 1,000,000 entities alive")
	}
}

// id returns an id that has spawned by now.
func (p *parser) id(v yamlx.Value) string {
	id := v.Text()
	if !p.known[id] && v.Err() == nil {
		v.Fail("no entity is called %s; %s", textio.Quote(id), textio.Suggest(id, slices.Sorted(maps.Keys(p.known))))
	}
	return id
}

// traits returns those of an id, or none if it is not alive, which has been reported.
func (p *parser) traits(id string) engine.Traits {
	if t := p.alive[id]; t != nil {
		return *t
	}
	return engine.Traits{}
}

// living returns an id that is alive now.
func (p *parser) living(v yamlx.Value) string {
	id := p.id(v)
	if _, alive := p.alive[id]; !alive {
		v.Fail("%s has despawned by tick %d", textio.Quote(id), p.tick)
	}
	return id
}
