package engine

import (
	"slices"
	"time"

	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// MaxEntities is the most entities that an Engine is built to have alive at once. It is
// for the caller to keep to.
const MaxEntities = 1_000_000

// Engine is the state of a run between ticks. It needs no closing, and is for one
// goroutine at a time.
type Engine struct {
	config     Config
	population population
	solver     *solver.Solver
	ranges     *ranges.System
	interest   *interest.Tracker
	net        *replication.System
	oracle     *oracle.Oracle
	census     census
	frame      Frame
	err        error // see Frame.Err
	skipped    bool  // the later stages have missed a tick
}

// New returns an Engine with an empty world. It keeps the Config's slices and Mesh, which
// must not change. It panics on a bad Config.
func New(config Config) *Engine {
	config.check()
	stages := config.forStages()
	return &Engine{
		config:     config,
		population: newPopulation(&config),
		solver:     solver.New(stages.Solver, config.Rate),
		ranges:     ranges.NewSystem(stages.Ranges, config.Interest.LeaveCm, config.Seed),
		interest:   interest.NewTracker(stages.Interest),
		net:        replication.NewSystem(stages.Net, config.Interest.Fields, config.Seed),
		oracle:     oracle.New(config.Oracle, config.Ranges, config.Interest),
	}
}

// Step applies the commands in order, and runs one tick. Its number is only a label, and
// must rise. The Frame is valid until the next Step.
func (e *Engine) Step(tick world.Tick, commands []Command) *Frame {
	return e.StepWith(tick, commands, ranges.Control{})
}

// StepWith is Step with a hand on the workers: to probe, order or replay them.
func (e *Engine) StepWith(tick world.Tick, commands []Command, control ranges.Control) *Frame {
	if e.skipped {
		panic("engine: Step after StepPositions")
	}
	f := e.move(tick, commands)
	w, p := f.World, &e.population
	if e.err == nil {
		e.err = e.overcrowded(len(commands) > 0)
	}
	f.Err = e.err
	if f.Err != nil {
		p.blind()
	}
	f.Range = e.ranges.Tick(w, control)
	e.landAttacks(w)
	start := time.Now()
	f.AOI = e.interest.Follow(w, e.ranges)
	f.Work, f.QueryTime = e.interest.Work(), time.Since(start)
	f.Net = e.net.Tick(w, e.interest, p.orders)
	if e.config.Oracle.Enabled {
		f.Oracle = e.oracle.Check(e.evidence(f.Net))
	}
	return f
}

// StepPositions runs only the first stage of a tick, so its Frame has the World and no
// events. The other stages then lag behind for good, and a Step after it panics.
func (e *Engine) StepPositions(tick world.Tick, commands []Command) *Frame {
	e.skipped = true
	return e.move(tick, commands)
}

func (e *Engine) move(tick world.Tick, commands []Command) *Frame {
	p := &e.population
	p.step(commands, &e.config)
	if e.config.Collide {
		p.solve(e.solver)
	}
	e.frame = Frame{Tick: tick, World: &p.world, Alive: p.alive, Spawned: p.spawned, Despawned: p.despawned}
	return &e.frame
}

// landAttacks judges each by the combat channel.
func (e *Engine) landAttacks(w *world.World) {
	for i, a := range w.Attacks {
		pair := a.Pair(w)
		_, inRange := slices.BinarySearch(e.ranges.Entered(ranges.Combat, pair.Observer), pair.Subject)
		w.Attacks[i].Landed = inRange && w.Entities[a.Attacker].Instance == w.Entities[a.Target].Instance
	}
}

func (e *Engine) evidence(net *replication.Outcome) oracle.Evidence {
	return oracle.Evidence{
		Tick: e.frame.Tick, World: &e.population.world, Range: e.frame.Range, AOI: e.frame.AOI, Net: net, Solid: e.config.Collide,
		Entered: e.ranges.Entered, Visible: e.interest.Visible, Fields: e.interest.Fields,
	}
}

// Drain returns what would still be wrong if the run ended here, and the links
// then lost nothing until all was quiet. It does not change the Engine.
func (e *Engine) Drain() []oracle.Finding {
	if !e.config.Net.Enabled || !e.config.Oracle.Enabled {
		return nil
	}
	net := e.net.Clone()
	return e.oracle.Clone().Drained(e.evidence(net.Drain(&e.population.world)), net.Client)
}

// Clone returns an Engine that carries on from the same tick, independently.
// It has no Frame, and nothing to Explain, until its first Step.
func (e *Engine) Clone() *Engine {
	return &Engine{
		config:     e.config,
		population: e.population.clone(),
		solver:     solver.New(e.config.forStages().Solver, e.config.Rate),
		ranges:     e.ranges.Clone(),
		interest:   e.interest.Clone(),
		net:        e.net.Clone(),
		oracle:     e.oracle.Clone(),
		err:        e.err,
		skipped:    e.skipped,
	}
}

// Bytes estimates the memory of a Clone.
func (e *Engine) Bytes() int {
	return e.population.bytes() + e.ranges.Bytes() + e.interest.Bytes() + e.net.Bytes() + e.oracle.Bytes()
}
