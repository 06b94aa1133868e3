package engine

import (
	"slices"

	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// MaxEntities is the most entities that may be alive at once.
const MaxEntities = 1_000_000

// Engine is the state of a run between ticks. It is for one goroutine at a time.
type Engine struct {
	config     Config
	population population
	ranges     *ranges.System
	interest   *interest.Tracker
	oracle     *oracle.Oracle
	frame      Frame
}

// New returns an Engine with an empty world.
func New(config Config) *Engine {
	return &Engine{
		config:     config,
		population: population{names: map[string]name{}},
		ranges:     ranges.NewSystem(config.Ranges, config.Interest.LeaveCm, config.Seed),
		interest:   interest.NewTracker(config.Interest),
		oracle:     oracle.New(config.Oracle, config.Ranges, config.Interest),
	}
}

// Step runs one tick. Its number is only a label, and must rise.
func (e *Engine) Step(tick world.Tick, commands []Command) *Frame {
	return e.StepWith(tick, commands, ranges.Control{})
}

// StepWith is Step with a hand on the workers: to probe, order or replay them.
func (e *Engine) StepWith(tick world.Tick, commands []Command, control ranges.Control) *Frame {
	p := &e.population
	p.step(commands, &e.config)
	relocated := e.ranges.Tick(&p.world, control)
	for i, a := range p.attacks {
		pair := a.Pair(&p.world)
		_, p.attacks[i].Landed = slices.BinarySearch(e.ranges.Entered(ranges.Combat, pair.Observer), pair.Subject)
	}
	aoi := e.interest.Update(&p.world, e.Candidates)
	report := e.oracle.Check(oracle.Evidence{
		Tick: tick, World: &p.world, Range: relocated, AOI: aoi, Attacks: p.attacks,
		Entered: e.ranges.Entered, Visible: e.interest.Visible,
	})
	e.frame = Frame{
		Tick: tick, World: &p.world, Alive: p.alive, Spawned: p.spawned, Despawned: p.despawned,
		Range: relocated, Attacks: p.attacks, AOI: aoi, Oracle: report,
	}
	return &e.frame
}

// Frame returns what the last Step did.
func (e *Engine) Frame() *Frame { return &e.frame }

// Lookup returns the slot of a live entity.
func (e *Engine) Lookup(id string) (world.Slot, bool) { return e.population.lookup(id) }

// IDs returns how many distinct ids have ever spawned.
func (e *Engine) IDs() int { return len(e.population.names) }

// Candidates returns, in Slot order, what the range layer has entered for a
// player. Like a Frame, it is valid until the next Step.
func (e *Engine) Candidates(player world.Slot) []world.Slot {
	return e.ranges.Entered(ranges.Visual, player)
}

// Entered is Candidates for any Channel.
func (e *Engine) Entered(c ranges.Channel, player world.Slot) []world.Slot {
	return e.ranges.Entered(c, player)
}

// Visible returns, in Slot order, what a player sees. Like a Frame, it is valid
// until the next Step.
func (e *Engine) Visible(player world.Slot) []world.Slot { return e.interest.Visible(player) }

// Explain returns how the last Step judged a pair.
func (e *Engine) Explain(pair world.Pair) interest.Verdict {
	return e.interest.Explain(&e.population.world, e.Candidates, pair)
}

// Clone returns an Engine that carries on from the same tick, independently.
// It has no Frame, and nothing to Explain, until its first Step.
func (e *Engine) Clone() *Engine {
	return &Engine{
		config:     e.config,
		population: e.population.clone(),
		ranges:     e.ranges.Clone(),
		interest:   e.interest.Clone(),
		oracle:     e.oracle.Clone(),
	}
}

// Bytes estimates the memory of a Clone.
func (e *Engine) Bytes() int {
	return e.population.bytes() + e.ranges.Bytes() + e.interest.Bytes() + e.oracle.Bytes()
}
