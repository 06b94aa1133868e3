package scenario

import (
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
)

func newID(v yamlx.Value) string {
	if len(v.Text()) > textio.MaxNameBytes {
		v.Fail("%v", textio.ErrLongName)
	}
	return v.Text()
}

// entity is what has been read of an entity's keys.
type entity struct {
	id        string
	positions []yamlx.Value
	traits    engine.Traits
	values    []fieldValue
}

// entityReader returns a function that reads an entity. It builds the table of keys only once,
// because that takes longer than reading an entity does.
func (p *parser) entityReader() func(yamlx.Value) entity {
	var e entity
	fields := p.propertyFields(&e.traits, &e.values)
	fields["id"] = func(v yamlx.Value) { e.id = newID(v) }
	fields["at"] = func(v yamlx.Value) { e.positions = append(e.positions, v) }
	return func(v yamlx.Value) entity {
		e = entity{}
		v.Read(fields)
		return e
	}
}

// spawned is the result of reading an entity. It does not change.
type spawned struct {
	id       string
	traits   *engine.Traits
	bounds   geom.Rect
	commands []engine.Command
}

// entityCache keeps the entities of one reading for the next reading. An editor keeps the nodes of the
// items that it has not changed, so after an edit only the changed entities must be read again.
type entityCache struct {
	schema   world.Schema // the entities were read under this schema and this level
	level    *mesh.Level
	entities map[yamlx.NodeID]*spawned
}

// useCache makes the parser take what it can from a previous reading's cache, and fill a new cache.
func (p *parser) useCache(previous entityCache) {
	if previous.level == p.level && slices.Equal(previous.schema, p.schema) {
		p.cached = previous.entities
	}
	p.cache = entityCache{p.schema, p.level, make(map[yamlx.NodeID]*spawned, len(p.cached))}
}

func (p *parser) spawn(v yamlx.Value) {
	s := p.cached[v.ID()]
	p.namesOthers = false
	if s == nil {
		s = p.readSpawn(v)
	}
	if p.cache.entities != nil && !p.namesOthers {
		p.cache.entities[v.ID()] = s
	}
	p.register(v, s.id, s.traits)
	p.extendBounds(s.bounds)
	p.emit(s.commands...)
}

func (p *parser) readSpawn(v yamlx.Value) *spawned {
	e := p.readEntity(v)
	if e.id == "" {
		v.Fail("an entity needs an id")
	}
	at := p.onFloor(geom.Point{}, e.traits.Shape)
	for _, v := range e.positions {
		at = p.standingPoint(v, e.traits.Shape)
	}
	commands := append([]engine.Command{engine.Spawn(e.id, at, e.traits)}, setValues(e.id, e.values)...)
	return &spawned{e.id, new(e.traits), geom.Around(at, e.traits.Shape.Footprint().ExtentCm()), commands}
}

// register records a new entity, and checks that its id is free.
func (p *parser) register(v yamlx.Value, id string, traits *engine.Traits) {
	if p.entities[id] != nil {
		v.Fail("the id %s is in use at tick %d; choose another, or despawn it first", textio.Quote(id), p.tick)
	}
	p.checkEntityLimit(v, 1)
	p.alive++
	p.updateTraits(v, id, traits)
}

func (p *parser) updateTraits(v yamlx.Value, id string, traits *engine.Traits) {
	if traits.LeaveCm > 0 && traits.LeaveCm < traits.EnterCm {
		v.Fail("the leave radius of %s is below its enter radius; raise leave or lower enter", textio.Quote(id))
	}
	p.checkRelevancy(v, id, traits)
	p.entities[id], p.HasPlayer = traits, p.HasPlayer || traits.Player
}

func (p *parser) checkEntityLimit(v yamlx.Value, count int) {
	if count > engine.MaxEntities-p.alive {
		v.Fail("past the limit of 1,000,000 entities alive")
	}
}

// known reports whether an id has spawned by the current tick.
func (p *parser) known(id string) bool {
	_, found := p.entities[id]
	return found
}

// id reads an id that has spawned by the current tick.
func (p *parser) id(v yamlx.Value) string { return p.requireKnown(v, p.spelling(v.Text())) }

// spelling returns an id as its entity spells it. Unicode can write a letter such as ö
// as one character or as two, and pasted text may mix the two forms.
func (p *parser) spelling(id string) string {
	if !p.known(id) {
		for _, form := range []norm.Form{norm.NFC, norm.NFD} {
			if other := form.String(id); p.known(other) {
				return other
			}
		}
	}
	return id
}

func (p *parser) requireKnown(v yamlx.Value, id string) string {
	if !p.known(id) && v.Err() == nil {
		v.Fail("no entity is called %s; %s", textio.Quote(id), textio.Suggest(id, slices.Sorted(maps.Keys(p.entities))))
	}
	return id
}

// traits returns an entity's current traits. If the entity is not alive, an error
// has already been reported, and the traits are zero.
func (p *parser) traits(id string) engine.Traits {
	if t := p.entities[id]; t != nil {
		return *t
	}
	return engine.Traits{}
}

// aliveID reads an id that is alive on the current tick.
func (p *parser) aliveID(v yamlx.Value) string {
	id := p.id(v)
	if p.entities[id] == nil {
		v.Fail("%s has despawned by tick %d", textio.Quote(id), p.tick)
	}
	return id
}
