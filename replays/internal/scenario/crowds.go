package scenario

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/yamlx"
)

// crowd is a number of wandering entities that have the same properties.
type crowd struct {
	item    yamlx.Value
	prefix  string // of their ids
	count   int
	bounds  geom.Rect
	speed   float64
	players float64 // the fraction of the members that are players
	traits  engine.Traits
	values  []fieldValue
}

// crowds counts every member before it spawns any, so that a file with too many fails quickly.
func (p *parser) crowds(items []yamlx.Value) {
	var all []crowd
	members := 0
	for i := 0; i < len(items) && items[i].Err() == nil; i++ {
		c := p.readCrowd(items[i], i+1)
		members += c.count
		if p.checkEntityLimit(c.item, members); c.count > 0 {
			all = append(all, c)
		}
	}
	const entityBytes = 900 // the least memory that an entity needs, summed over all stages
	if limit := p.Settings.Engine.MemoryBytes; limit > 0 && int64(members)*entityBytes > limit {
		items[0].Fail("%d entities would not fit the memory limit of %d MB; use smaller crowds", members, limit/1e6)
	}
	if len(all) > 0 && items[0].Err() == nil {
		p.reserve(members)
	}
	for _, c := range all {
		p.spawnCrowd(c)
	}
}

// reserve makes room for more entities at once. Growing step by step would take several times the memory.
func (p *parser) reserve(spawns int) {
	entities := make(map[string]*engine.Traits, len(p.entities)+spawns)
	maps.Copy(entities, p.entities)
	p.entities, p.commands[p.tick] = entities, slices.Grow(p.commands[p.tick], spawns)
}

func (p *parser) readCrowd(item yamlx.Value, ordinal int) crowd {
	c := crowd{item: item, prefix: fmt.Sprint("crowd", ordinal), count: -1, bounds: p.defaultCrowdArea(), speed: defaultSpeed}
	fields := p.propertyFields(&c.traits, &c.values)
	for _, property := range p.properties {
		if property.NotInCrowds {
			delete(fields, property.Key)
		}
	}
	maps.Copy(fields, yamlx.Fields{
		"id": func(v yamlx.Value) { c.prefix = newID(v) },
		"count": func(v yamlx.Value) {
			p.checkEntityLimit(v, int(min(v.Number(), math.MaxInt32)))
			c.count = v.Int(0, engine.MaxEntities)
		},
		"area":    func(v yamlx.Value) { c.bounds = area(v) },
		"speed":   func(v yamlx.Value) { c.speed = speed(v) },
		"players": func(v yamlx.Value) { c.players = between(v, 0, 1, "a fraction from 0 to 1") },
	})
	if item.Read(fields); c.count < 0 {
		item.Fail("a crowd needs a count")
	}
	p.extendBounds(c.bounds)
	return c
}

func (p *parser) spawnCrowd(c crowd) {
	type template struct {
		traits   *engine.Traits
		commands []engine.Command
	}
	templates := map[bool]template{}
	for _, player := range []bool{false, true} {
		traits := c.traits
		traits.Player = player
		templates[player] = template{&traits, append([]engine.Command{engine.SpawnWanderer("", c.bounds, c.speed, traits)}, setValues("", c.values)...)}
	}
	for i := 0; i < c.count && c.item.Err() == nil; i++ {
		id, r := c.prefix+"-"+strconv.Itoa(i+1), templates[math.Round(float64(i+1)*c.players) > math.Round(float64(i)*c.players)]
		p.register(c.item, id, r.traits)
		for _, command := range r.commands {
			p.emit(command.For(id))
		}
	}
}
