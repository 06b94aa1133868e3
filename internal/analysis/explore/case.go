package explore

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
)

// Case is a small run that fails, as a list of Changes that can be written as a scenario.
type Case struct {
	Config  engine.Config     // includes the exact order of the workers' steps
	Ticks   [][]engine.Change // from tick 0, which only spawns
	Finding oracle.Finding
}

func (c Case) run() Run {
	commands := make([][]engine.Command, len(c.Ticks))
	for i, changes := range c.Ticks {
		for _, change := range changes {
			commands[i] = append(commands[i], change.Command())
		}
	}
	return Run{Config: c.Config, Steps: len(commands), Step: func(step int) (world.Tick, []engine.Command) {
		return world.Tick(step), commands[step]
	}}
}

// Transcribe turns the steps from first to last into Changes, for the entities that keep
// accepts. Every kind of motion becomes a position on each tick.
func Transcribe(run Run, first, last int, keep func(id string) bool) Case {
	// The Changes hold the positions that the solver gave, so a Case needs no level.
	c := Case{Config: run.Config}
	c.Config.Mesh, c.Config.Collide = nil, false
	config := run.Config
	config.Oracle.Enabled = false
	e, before := engine.New(config), map[string]engine.Change{}
	for step := 0; step <= last; step++ {
		if f := e.Step(run.Step(step)); step >= first {
			changes := slices.DeleteFunc(diff(f, before, keep, int32(config.Ranges.Workers)), func(c engine.Change) bool {
				return c.Verb == engine.VerbAttack && !keep(c.Target)
			})
			c.Ticks = append(c.Ticks, changes)
		}
	}
	return c
}

// diff returns the Changes that take the entities from their state in before to their
// state in a Frame. It updates before.
func diff(f *engine.Frame, before map[string]engine.Change, keep func(string) bool, workers int32) (changes []engine.Change) {
	for _, s := range f.Despawned {
		if _, known := before[f.ID(s)]; known {
			delete(before, f.ID(s))
			changes = append(changes, engine.Change{Verb: engine.VerbDespawn, ID: f.ID(s)})
		}
	}
	for s, b := range f.World.Bodies {
		e := &f.World.Entities[s]
		if !b.Alive || !keep(e.ID) {
			continue
		}
		now := engine.Change{ID: e.ID, At: b.Pos, Traits: engine.Traits{
			Player: b.Player, Region: f.World.Regions[b.Region], Shape: e.Shape, Worker: e.Worker % workers, Assigned: true,
			Standing: e.Standing,
		}}
		was, known := before[e.ID]
		before[e.ID] = now
		add := func(verb engine.Verb, applies bool) {
			if now.Verb = verb; applies {
				changes = append(changes, now)
			}
		}
		add(engine.VerbSpawn, !known)
		add(engine.VerbSet, known && was.Traits != now.Traits)
		add(engine.VerbTeleport, known && b.Teleported)
		add(engine.VerbPlace, known && !b.Teleported && was.At != now.At)
	}
	for _, a := range f.World.Attacks {
		if keep(f.ID(a.Attacker)) {
			changes = append(changes, engine.Change{Verb: engine.VerbAttack, ID: f.ID(a.Attacker), Target: f.ID(a.Target)})
		}
	}
	return changes
}

// valid reports whether every Change names entities that exist at that point, as a
// scenario requires.
func (c Case) valid() bool {
	alive := map[string]bool{}
	for _, change := range slices.Concat(c.Ticks...) {
		if alive[change.ID] == (change.Verb == engine.VerbSpawn) || change.Verb == engine.VerbAttack && !alive[change.Target] {
			return false
		}
		alive[change.ID] = change.Verb != engine.VerbDespawn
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

// edited returns a copy in which edit has changed or dropped each Change. The
// argument n numbers the Changes across all ticks.
func (c Case) edited(edit func(n int, change *engine.Change) (keep bool)) Case {
	ticks, n := make([][]engine.Change, len(c.Ticks)), 0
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
