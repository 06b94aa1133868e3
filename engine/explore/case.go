package explore

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
)

// Case is a small run that goes wrong, spelt out so that it can be written down.
type Case struct {
	Config  engine.Config // with the exact order of steps
	Ticks   [][]Change    // from tick 0, which only spawns
	Finding oracle.Finding
}

// Verb is what a Change does.
type Verb uint8

// The verbs.
const (
	Spawn Verb = iota
	Despawn
	Place
	Teleport
	Set
	Attack
)

// Change is an [engine.Command] that can be read.
type Change struct {
	Verb   Verb
	ID     string
	At     geom.Point    // Spawn, Place and Teleport
	Traits engine.Traits // Spawn and Set
	Target string        // Attack
}

func (c Change) command() engine.Command {
	switch c.Verb {
	case Spawn:
		return engine.Spawn(c.ID, c.At, c.Traits)
	case Despawn:
		return engine.Despawn(c.ID)
	case Place:
		return engine.Place(c.ID, c.At)
	case Teleport:
		return engine.Teleport(c.ID, c.At)
	case Set:
		return engine.Set(c.ID, c.Traits)
	default:
		return engine.Attack(c.ID, c.Target)
	}
}

func (c Case) run() Run {
	commands := make([][]engine.Command, len(c.Ticks))
	for i, changes := range c.Ticks {
		for _, change := range changes {
			commands[i] = append(commands[i], change.command())
		}
	}
	return Run{Config: c.Config, Steps: len(commands), Step: func(step int) (world.Tick, []engine.Command) {
		return world.Tick(step), commands[step]
	}}
}

// transcribe turns some steps of a run into Changes, whatever moved its entities.
func transcribe(run Run, first, last int, keep func(id string) bool) Case {
	// The Changes say where the solver put things, and a Case has no level.
	c := Case{Config: run.Config}
	c.Config.Level, c.Config.Collide = nil, false
	config := run.Config
	config.Oracle.Enabled = false
	e, before := engine.New(config), map[string]Change{}
	for step := 0; step <= last; step++ {
		if f := e.Step(run.Step(step)); step >= first {
			changes := slices.DeleteFunc(diff(f, before, keep, int32(config.Ranges.Workers)), func(c Change) bool {
				return c.Verb == Attack && !keep(c.Target)
			})
			c.Ticks = append(c.Ticks, changes)
		}
	}
	return c
}

// diff returns what takes the entities from before to a Frame, and updates before.
func diff(f *engine.Frame, before map[string]Change, keep func(string) bool, workers int32) (changes []Change) {
	for _, s := range f.Despawned {
		if _, known := before[f.ID(s)]; known {
			delete(before, f.ID(s))
			changes = append(changes, Change{Verb: Despawn, ID: f.ID(s)})
		}
	}
	for s, b := range f.World.Bodies {
		e := &f.World.Entities[s]
		if !b.Alive || !keep(e.ID) {
			continue
		}
		now := Change{ID: e.ID, At: b.Pos, Traits: engine.Traits{
			Player: b.Player, Region: f.World.Regions[b.Region], Shape: e.Shape, Worker: e.Worker % workers, Assigned: true,
			Standing: e.Standing,
		}}
		was, known := before[e.ID]
		before[e.ID] = now
		add := func(verb Verb, applies bool) {
			if now.Verb = verb; applies {
				changes = append(changes, now)
			}
		}
		add(Spawn, !known)
		add(Set, known && was.Traits != now.Traits)
		add(Teleport, known && b.Teleported)
		add(Place, known && !b.Teleported && was.At != now.At)
	}
	for _, a := range f.World.Attacks {
		if keep(f.ID(a.Attacker)) {
			changes = append(changes, Change{Verb: Attack, ID: f.ID(a.Attacker), Target: f.ID(a.Target)})
		}
	}
	return changes
}

// sound reports whether every Change names entities that are there for it, as a
// scenario demands.
func (c Case) sound() bool {
	alive := map[string]bool{}
	for _, change := range slices.Concat(c.Ticks...) {
		if alive[change.ID] == (change.Verb == Spawn) || change.Verb == Attack && !alive[change.Target] {
			return false
		}
		alive[change.ID] = change.Verb != Despawn
	}
	return true
}

// IDs returns the entities in the order that they first spawn.
func (c Case) IDs() (ids []string) {
	seen := map[string]bool{}
	for _, change := range slices.Concat(c.Ticks...) {
		if !seen[change.ID] {
			ids, seen[change.ID] = append(ids, change.ID), true
		}
	}
	return ids
}

// edited returns a copy in which edit has changed or dropped each Change. It is
// told the Change's place among all of them.
func (c Case) edited(edit func(n int, change *Change) (keep bool)) Case {
	ticks, n := make([][]Change, len(c.Ticks)), 0
	for i, changes := range c.Ticks {
		for _, change := range changes {
			if edit(n, &change) {
				ticks[i] = append(ticks[i], change)
			}
			n++
		}
	}
	c.Ticks = ticks
	return c
}
