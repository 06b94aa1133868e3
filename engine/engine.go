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

// MaxEntities is the largest number of live entities that an Engine is designed for. The
// Engine does not check this limit, so the caller must.
const MaxEntities = 1_000_000

// Engine is the state of a run between ticks. It does not need to be closed. Only one
// goroutine may use it at a time.
type Engine struct {
	config        Config
	entities      entityStore
	solver        *solver.Solver
	ranges        *ranges.System
	interest      *interest.Tracker
	net           *replication.System
	oracle        *oracle.Oracle
	estimator     pairEstimator
	frame         Frame
	err           error // see Frame.Err
	positionsOnly bool  // StepPositions has run, so the later stages have missed a tick
	finished      bool  // Finish has run
}

// New returns an Engine with an empty world. It keeps the Config's slices and Mesh, which
// must not change. It panics if the Config is invalid.
func New(config Config) *Engine {
	config.check()
	stages := config.forStages()
	return &Engine{
		config:   config,
		entities: newEntityStore(&config),
		solver:   solver.New(stages.Solver, config.Rate),
		ranges:   ranges.NewSystem(stages.Ranges, config.Interest.LeaveCm, config.Seed),
		interest: interest.NewTracker(stages.Interest),
		net:      replication.NewSystem(stages.Net, config.Interest.Fields, config.Seed),
		oracle:   oracle.New(stages.Oracle, config.Ranges, config.Interest),
	}
}

// Step applies the commands in order, and runs one tick. The tick's number is only a label,
// but must be greater than the previous one. The Frame is valid until the next Step.
func (e *Engine) Step(tick world.Tick, commands []Command) *Frame {
	return e.StepWith(tick, commands, ranges.Control{})
}

// StepWith is like Step, but control can observe, order or replay the steps of the range layer's workers.
func (e *Engine) StepWith(tick world.Tick, commands []Command, control ranges.Control) *Frame {
	if e.positionsOnly {
		panic("engine: Step after StepPositions; the later stages have missed a tick, so create a new Engine")
	}
	if e.finished {
		panic("engine: Step after Finish; use Drain if the run is to continue")
	}
	f := e.move(tick, commands)
	w, es := f.World, &e.entities
	if e.err == nil {
		e.err = e.checkMemory(len(commands) > 0)
	}
	f.Err = e.err
	if f.Err != nil {
		es.disableObservers()
	}
	f.Range = e.ranges.Tick(w, control)
	e.resolveAttacks(w)
	start := time.Now()
	f.AOI = e.interest.Follow(w, e.ranges)
	f.Work, f.QueryTime = e.interest.Work(), time.Since(start)
	f.Net = e.net.Tick(w, e.interest, es.orders)
	if e.config.Oracle.Enabled {
		f.Oracle = e.oracle.Check(e.evidence(f.Net))
	}
	return f
}

// StepPositions runs only the first stage of a tick, so its Frame has the World and no
// events. The other stages can never catch up with that tick, so a later Step panics.
func (e *Engine) StepPositions(tick world.Tick, commands []Command) *Frame {
	e.positionsOnly = true
	return e.move(tick, commands)
}

func (e *Engine) move(tick world.Tick, commands []Command) *Frame {
	es := &e.entities
	es.step(commands, &e.config)
	if e.config.Collide {
		es.solve(e.solver)
	}
	es.carryChildren(&e.config)
	e.frame = Frame{Tick: tick, World: &es.world, Alive: es.alive, Spawned: es.spawned, Despawned: es.despawned}
	return &e.frame
}

// resolveAttacks decides which attacks land, by the pairs of the combat channel.
func (e *Engine) resolveAttacks(w *world.World) {
	for i, a := range w.Attacks {
		pair := a.Pair(w)
		_, inRange := slices.BinarySearch(e.ranges.Entered(ranges.Combat, pair.Observer), pair.Subject)
		w.Attacks[i].Landed = inRange && w.Bodies[pair.Observer].Player && w.Entities[a.Attacker].Instance == w.Entities[a.Target].Instance
	}
}

func (e *Engine) evidence(net *replication.Outcome) oracle.Evidence {
	return oracle.Evidence{
		Tick: e.frame.Tick, World: &e.entities.world, Range: e.frame.Range, AOI: e.frame.AOI, Net: net, Solid: e.config.Collide,
		Entered: e.ranges.Entered, Visible: e.interest.Visible, Fields: e.interest.Fields,
	}
}

// Drain returns the findings that would remain if the run ended now, and the links then
// delivered every remaining message without loss. It does not change the Engine.
func (e *Engine) Drain() []oracle.Finding {
	if !e.config.Net.Enabled || !e.config.Oracle.Enabled {
		return nil
	}
	net := e.net.Clone()
	return e.oracle.Clone().Drained(e.evidence(net.Drain(&e.entities.world)), net.Client)
}

// Finish returns the same findings as Drain, but makes no copy of the clients, which in a crowd are most of
// the memory. It ends the run: the last Frame's Net is no longer valid, and a later Step panics.
func (e *Engine) Finish() []oracle.Finding {
	if e.finished = true; !e.config.Net.Enabled || !e.config.Oracle.Enabled {
		return nil
	}
	return e.oracle.Drained(e.evidence(e.net.Drain(&e.entities.world)), e.net.Client)
}

// Clone returns an independent Engine that continues from the same tick.
// The clone has no Frame, and nothing to Explain, until its first Step.
func (e *Engine) Clone() *Engine {
	return &Engine{
		config:        e.config,
		entities:      e.entities.clone(),
		solver:        solver.New(e.config.forStages().Solver, e.config.Rate),
		ranges:        e.ranges.Clone(),
		interest:      e.interest.Clone(),
		net:           e.net.Clone(),
		oracle:        e.oracle.Clone(),
		err:           e.err,
		positionsOnly: e.positionsOnly,
		finished:      e.finished,
	}
}

// Bytes estimates how much memory a Clone takes.
func (e *Engine) Bytes() int {
	return e.entities.bytes() + e.ranges.Bytes() + e.interest.Bytes() + e.net.Bytes() + e.oracle.Bytes()
}
