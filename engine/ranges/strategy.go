package ranges

import (
	"fmt"
	"math"

	"aoiviz/engine/internal/depot"
	"aoiviz/engine/world"
)

// Strategy is a way to keep events correct although replicas are updated late.
type Strategy uint8

// The strategies.
const (
	Naive Strategy = iota // no protection; it shows the bug
	A1                    // one serial executor for each Region
	A2                    // reserve a depot slot, then apply every earlier slot before firing
	B                     // drop repeated events, and repair the rest with a periodic scan
	Mixed                 // B for what is shown, A-2 for combat
)

// strategySpec describes one Strategy.
type strategySpec struct {
	name, title string
	addWorkers  func(*channel, Config) // nil for Mixed, whose channels run other strategies
}

var strategySpecs = [...]strategySpec{
	Naive: {"naive", "naive", addNaiveWorkers},
	A1:    {"a1", "A-1", addA1Workers},
	A2:    {"a2", "A-2", addA2Workers},
	B:     {"b", "B", addBWorkers},
	Mixed: {"mixed", "mixed", nil},
}

// Strategies lists every Strategy.
func Strategies() []Strategy { return []Strategy{Naive, A1, A2, B, Mixed} }

// String returns the name that files and flags use, such as "a2".
func (s Strategy) String() string { return strategySpecs[s].name }

// Title returns the name to show to people, such as "A-2".
func (s Strategy) Title() string { return strategySpecs[s].title }

// Channels returns the strategy that each Channel runs, indexed by Channel.
func (s Strategy) Channels() []Strategy {
	if s == Mixed {
		return mixedChannels()
	}
	return []Strategy{s}
}

// algorithm is how one worker makes a cell move under one strategy.
//
// It is a state machine, so that the same code runs under every scheduler. The
// simulator and the explorer take one step of one worker at a time. A real thread
// takes the steps in a loop, and spins while the next step is not ready. In both
// cases, other workers may run between any two steps.
type algorithm interface {
	// firstStep returns the step that starts every move.
	firstStep() StepKind
	// step takes one step of the worker's current move. It returns the next step,
	// or finished. It returns the same kind to wait and try again.
	step(kind StepKind) (next StepKind)
	// ready reports whether the step can be taken now. It changes nothing.
	ready(kind StepKind) bool
}

// finished takes the place of the next step when a move has no more steps.
const finished StepKind = math.MaxUint8

// unexpectedStep returns the panic message for a step that an algorithm does not have.
func unexpectedStep(kind StepKind) string {
	return fmt.Sprintf("ranges: the strategy has no %q step", kind)
}

// scanner is periodic repair work that a strategy can add to each of its workers.
type scanner interface {
	// scanDue reports whether a System should scan at the end of this tick. A
	// Server scans when its user calls [Server.Scan].
	scanDue(tick int) bool
	// scan repairs the pairs in which one of the worker's entities is the observer.
	scan(player world.Slot, moves moveTracker)
}

// moveTracker tells a scanner whether its replica is up to date for an entity.
type moveTracker interface {
	// lastMove returns a SyncIndex at which a replica of the Visual channel is
	// certain to hold the entity's latest move.
	lastMove(entity world.Slot) depot.Index
}
