package fuzz

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// scene holds the state of every entity on every tick. It holds states and not commands, so
// that it is still a valid scene after the shrinker has removed any entity or any tick.
type scene struct {
	entities []entity
	ticks    [][]state // by tick, and then in the order of entities
}

type entity struct {
	id     string
	player bool
}

// state is an entity on one tick. The zero state is an entity that is absent.
type state struct {
	generation int // if it differs from the tick before, the entity despawns and spawns again
	at         geom.Point
	teleported bool
}

func (s state) alive() bool { return s.generation > 0 }

func (s scene) clone() scene {
	c := scene{entities: slices.Clone(s.entities)}
	for _, states := range s.ticks {
		c.ticks = append(c.ticks, slices.Clone(states))
	}
	return c
}

// keepEntities returns a copy with only the entities that keep accepts.
func (s scene) keepEntities(keep func(index int) bool) scene {
	c := scene{ticks: make([][]state, len(s.ticks))}
	for i, e := range s.entities {
		if !keep(i) {
			continue
		}
		c.entities = append(c.entities, e)
		for tick, states := range s.ticks {
			c.ticks[tick] = append(c.ticks[tick], states[i])
		}
	}
	return c
}

// changes returns what happens on each tick.
func (s scene) changes() [][]engine.Change {
	changes, before := make([][]engine.Change, len(s.ticks)), make([]state, len(s.entities))
	for tick, states := range s.ticks {
		for i, now := range states {
			add := func(verb engine.Verb, applies bool) {
				if e := s.entities[i]; applies {
					changes[tick] = append(changes[tick], engine.Change{Verb: verb, ID: e.id, At: now.at, Traits: engine.Traits{Player: e.player}})
				}
			}
			stays := now.alive() && now.generation == before[i].generation
			add(engine.VerbDespawn, before[i].alive() && !stays)
			add(engine.VerbSpawn, now.alive() && !stays)
			add(engine.VerbTeleport, stays && now.teleported)
			add(engine.VerbPlace, stays && !now.teleported && now.at != before[i].at)
		}
		before = states
	}
	return changes
}

func (s scene) script() script {
	commands := make(script, len(s.ticks))
	for tick, changes := range s.changes() {
		for _, change := range changes {
			commands[tick] = append(commands[tick], change.Command())
		}
	}
	return commands
}

// script is a [document.Source] that holds the commands of each tick.
type script [][]engine.Command

func (s script) Len() int                           { return len(s) }
func (script) Tick(step int) world.Tick             { return world.Tick(step) }
func (s script) Commands(step int) []engine.Command { return s[step] }
func (script) Err() error                           { return nil }

func (s script) document(name string, rule settings.Settings) *document.Document {
	doc := document.New(name)
	doc.Settings, doc.Source = rule, s
	doc.Settings.Ticks = len(s)
	return doc
}
