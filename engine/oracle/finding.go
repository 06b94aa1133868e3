package oracle

import (
	"cmp"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Kind says what was wrong with a pair.
type Kind uint8

// The kinds.
const (
	DuplicateEnter Kind = iota // Enter fired for a pair that was already entered
	DuplicateLeave             // Leave fired for a pair that was not entered
	Ghost                      // the pair is entered, and should not be
	Missed                     // the pair is not entered, and should be
	WrongHit                   // an attack landed or failed, and the true cells say the opposite

	Leak                // a client was sent data that it may not know
	LateRevoke          // a client lost a permission, and no revocation was sent on that tick
	Resurrection        // a late message brought back a deleted entity
	GenerationInversion // a message of an earlier generation or visit changed the current one
	LostEvent           // a durable event never arrived
	DuplicateEvent      // a durable event arrived twice
	Diverged            // a client differed from the server after all messages were delivered

	Penetration // a pawn that overlapped nothing is now in a wall, or went through a wall
	OutOfBounds // a pawn fell off the level, or left the battle area

	Orphan // a child entered a client before its parent, or stayed after its parent left
)

func (k Kind) String() string {
	return [...]string{
		"duplicate-enter", "duplicate-leave", "ghost", "missed", "wrong-hit",
		"leak", "late-revoke", "resurrection", "generation-inversion", "lost-event", "duplicate-event", "diverged",
		"penetration", "out-of-bounds", "orphan",
	}[k]
}

// Lasting reports whether the kind is a state rather than a single event.
func (k Kind) Lasting() bool {
	return k == Ghost || k == Missed || k == Penetration || k == OutOfBounds
}

// Finding records that one pair was wrong in one way, for consecutive ticks.
type Finding struct {
	Serial   int // numbers a run's findings from 0, in the order that they began
	Layer    world.Layer
	Channel  ranges.Channel // set only on the range layer
	Kind     Kind
	Observer string
	Subject  string     // on the solver layer, Observer and Subject are both the pawn
	Pair     world.Pair // valid from From to To, as slots are reused; Nobody if either entity is gone

	From, To  world.Tick // the first and last tick at whose end the pair was wrong
	Ticks     int        // the number of ticks from From to To
	Healed    bool       // if false, the pair is still wrong and To is the latest tick
	Tolerated bool       // the strategy's guarantees allow this error

	Cause string
	Race  Race // zero unless a stale replica was the direct cause
}

// Compare orders findings by when they began. Findings that a log reported itself
// (world.LayerReported) have separate serials, and come last within their tick.
func (f *Finding) Compare(g *Finding) int {
	return cmp.Or(cmp.Compare(f.From, g.From), cmp.Compare(f.sourceOrder(), g.sourceOrder()), cmp.Compare(f.Serial, g.Serial))
}

// sourceOrder is 0 for the oracle's findings, and 1 for findings that a log reported.
func (f *Finding) sourceOrder() int {
	if f.Layer == world.LayerReported {
		return 1
	}
	return 0
}

// Who names the pair, or the pawn for a solver finding.
func (f *Finding) Who() string {
	if f.Layer == world.LayerSolver {
		return f.Subject
	}
	return f.Observer + " → " + f.Subject
}

// Race describes two concurrent moves: a worker fired events for one entity of a pair before the
// other entity's move had reached that worker's replica.
type Race struct {
	Late  ranges.Relocation // the move that was evaluated on the stale replica
	Stale ranges.Relocation // the move that the replica lacked; the replica still had its From
}

// Happened reports whether r describes a race.
func (r Race) Happened() bool { return r.Late.Index != 0 }
