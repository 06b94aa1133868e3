package scenario

import (
	"fmt"
	"maps"
	"math"
	"strconv"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/yamlx"
)

// crowd is some wanderers that are alike.
type crowd struct {
	item    yamlx.Value
	prefix  string // of their ids
	count   int
	bounds  geom.Rect
	speed   float64
	players float64 // the share that observe
	traits  engine.Traits
	values  []value
}

// crowds counts them all before it spawns any, so that too many are refused at once.
func (p *parser) crowds(items []yamlx.Value) {
	var all []crowd
	members := 0
	for i := 0; i < len(items) && items[i].Err() == nil; i++ {
		c := p.readCrowd(items[i], i+1)
		members += c.count
		if p.makeRoom(c.item, members); c.count > 0 {
			all = append(all, c)
		}
	}
	const entityBytes = 900 // the least, through all the stages
	if room := p.Settings.Engine.MemoryBytes; room > 0 && int64(members)*entityBytes > room {
		items[0].Fail("%d entities would not fit the memory limit of %d MB", members, room/1e6)
	}
	for _, c := range all {
		p.spawnCrowd(c)
	}
}

func (p *parser) readCrowd(item yamlx.Value, ordinal int) crowd {
	c := crowd{item: item, prefix: fmt.Sprint("crowd", ordinal), count: -1, bounds: p.ground(), speed: defaultSpeed}
	fields := p.traitFields(&c.traits, &c.values)
	delete(fields, "player")
	maps.Copy(fields, yamlx.Fields{
		"id": func(v yamlx.Value) { c.prefix = newID(v) },
		"count": func(v yamlx.Value) {
			p.makeRoom(v, int(min(v.Number(), math.MaxInt32)))
			c.count = v.Int(0, engine.MaxEntities)
		},
		"area":    func(v yamlx.Value) { c.bounds = area(v) },
		"speed":   func(v yamlx.Value) { c.speed = speed(v) },
		"players": func(v yamlx.Value) { c.players = between(v, 0, 1, "a share from 0 to 1") },
	})
	if item.Read(fields); c.count < 0 {
		item.Fail("a crowd needs a count")
	}
	p.include(c.bounds)
	return c
}

func (p *parser) spawnCrowd(c crowd) {
	type role struct {
		traits   *engine.Traits
		commands []engine.Command
	}
	roles := map[bool]role{}
	for _, player := range []bool{false, true} {
		traits := c.traits
		traits.Player = player
		roles[player] = role{&traits, append([]engine.Command{engine.SpawnWanderer("", c.bounds, c.speed, traits)}, giving("", c.values)...)}
	}
	for i := 0; i < c.count && c.item.Err() == nil; i++ {
		id, r := c.prefix+"-"+strconv.Itoa(i+1), roles[math.Round(float64(i+1)*c.players) > math.Round(float64(i)*c.players)]
		p.admit(c.item, id, r.traits)
		for _, command := range r.commands {
			p.emit(command.For(id))
		}
	}
}
