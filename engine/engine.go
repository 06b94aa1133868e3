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

// MaxEntities is the most entities that may be alive at once.
const MaxEntities = 1_000_000

// Engine is the state of a run between ticks. It is for one goroutine at a time.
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
}

// New returns an Engine with an empty world.
func New(config Config) *Engine {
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

// Step runs one tick. Its number is only a label, and must rise.
func (e *Engine) Step(tick world.Tick, commands []Command) *Frame {
	return e.StepWith(tick, commands, ranges.Control{})
}

// StepWith is Step with a hand on the workers: to probe, order or replay them.
func (e *Engine) StepWith(tick world.Tick, commands []Command, control ranges.Control) *Frame {
	f := e.StepPositions(tick, commands)
	w, p := f.World, &e.population
	if e.err == nil {
		e.err = e.overcrowded(len(commands) > 0)
	}
	f.Err = e.err
	if f.Err != nil {
		p.blind()
	}
	f.Range = e.ranges.Tick(w, control)
	for i, a := range w.Attacks {
		pair := a.Pair(w)
		_, inRange := slices.BinarySearch(e.ranges.Entered(ranges.Combat, pair.Observer), pair.Subject)
		w.Attacks[i].Landed = inRange && w.Entities[a.Attacker].Instance == w.Entities[a.Target].Instance
	}
	start := time.Now()
	f.AOI = e.interest.Follow(w, e.ranges)
	f.Work, f.QueryTime = e.interest.Work(), time.Since(start)
	f.Net = e.net.Tick(w, e.interest, p.orders)
	if e.config.Oracle.Enabled {
		f.Oracle = e.oracle.Check(e.evidence(f.Net))
	}
	return f
}

// Move runs only the first stage of a tick, for one who wants positions alone. An
// Engine that has been moved so cannot Step again.
func (e *Engine) StepPositions(tick world.Tick, commands []Command) *Frame {
	p := &e.population
	p.step(commands, &e.config)
	if e.config.Collide {
		p.solve(e.solver)
	}
	e.frame = Frame{Tick: tick, World: &p.world, Alive: p.alive, Spawned: p.spawned, Despawned: p.despawned}
	return &e.frame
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

// Client returns what a player's client believes, or nil if the net is off. Like
// a Frame, it is valid until the next Step.
func (e *Engine) Client(player world.Slot) *replication.Client { return e.net.Client(player) }

// Config returns what the Engine was made with.
func (e *Engine) Config() Config { return e.config }

// Frame returns what the last Step did.
func (e *Engine) Frame() *Frame { return &e.frame }

// Lookup returns the slot of a live entity.
func (e *Engine) Lookup(id string) (world.Slot, bool) { return e.population.lookup(id) }

// IDs returns how many distinct ids have ever spawned.
func (e *Engine) IDs() int { return len(e.population.names) }

// Candidates returns, in Slot order, what the range layer has entered for a
// player. Like a Frame, it is valid until the next Step.
func (e *Engine) Candidates(player world.Slot) []world.Slot {
	return e.ranges.Candidates(player)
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
	return e.interest.Explain(&e.population.world, pair)
}

// Solve runs the last Step's solver chain again, and follows one entity through
// it. A pawn's index is its Slot, and a block's or wall's is that of its Obstacle.
func (e *Engine) ExplainPawn(s world.Slot) *solver.Trace { return e.solver.Explain(int(s)) }

// Pawn returns how the solver treats an entity.
func (e *Engine) Pawn(s world.Slot) solver.Traits {
	if pawns := e.population.scene.Pawns; int(s) < len(pawns) {
		return pawns[s].Traits
	}
	return solver.Traits{}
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
	}
}

// Bytes estimates the memory of a Clone.
func (e *Engine) Bytes() int {
	return e.population.bytes() + e.ranges.Bytes() + e.interest.Bytes() + e.net.Bytes() + e.oracle.Bytes()
}
