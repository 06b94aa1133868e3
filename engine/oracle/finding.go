package oracle

import (
	"cmp"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Kind is the way in which a pair was wrong.
type Kind uint8

// The kinds.
const (
	DuplicateEnter Kind = iota // Enter for a pair that was entered
	DuplicateLeave             // Leave for a pair that was not
	Ghost                      // entered, and should not be
	Missed                     // not entered, and should be
	WrongHit                   // an attack's verdict, which the true cells contradict

	Leak                // a client was sent what it may not know
	LateRevoke          // it lost a permission, and nothing was sent on that tick
	Resurrection        // a late message brought back what had been deleted
	GenerationInversion // a message of an earlier generation or visit changed the current one
	LostEvent           // a durable event never arrived
	DuplicateEvent      // or arrived twice
	Diverged            // a client differed from the server once all was quiet

	Penetration // a pawn that was free is in a wall, or went through one
	OutOfBounds // it fell off the level, or left the battle area
)

func (k Kind) String() string {
	return [...]string{
		"duplicate-enter", "duplicate-leave", "ghost", "missed", "wrong-hit",
		"leak", "late-revoke", "resurrection", "generation-inversion", "lost-event", "duplicate-event", "diverged",
		"penetration", "out-of-bounds",
	}[k]
}

// Lasting reports whether the kind is a state rather than a single event.
func (k Kind) Lasting() bool { return k == Ghost || k == Missed || k >= Penetration }

// Finding is one pair being wrong in one way, for an unbroken run of ticks.
type Finding struct {
	Serial   int // counts a run's findings from 0, in the order that they began
	Layer    world.Layer
	Channel  ranges.Channel // of a range finding
	Kind     Kind
	Observer string
	Subject  string     // the same as Observer on the solver layer, where it is the pawn
	Pair     world.Pair // holds from From to To; afterwards others may take the slots. Nobody if either is gone

	From, To  world.Tick // the first and last tick that ended wrong
	Ticks     int        // how many ticks that is
	Healed    bool       // if not, To is only the latest tick
	Tolerated bool       // within what the strategy promises

	Cause string
	Race  Race // zero unless a stale replica was the direct cause
}

// Compare orders findings as they began. A log's own are numbered apart, and come last in their tick.
func (f *Finding) Compare(g *Finding) int {
	return cmp.Or(cmp.Compare(f.From, g.From), cmp.Compare(f.numbering(), g.numbering()), cmp.Compare(f.Serial, g.Serial))
}

// numbering is 1 for a log's own findings, and 0 for the oracle's.
func (f *Finding) numbering() int {
	if f.Layer == world.LayerReported {
		return 1
	}
	return 0
}

// Who names the pair, or the one pawn.
func (f *Finding) Who() string {
	if f.Layer == world.LayerSolver {
		return f.Subject
	}
	return f.Observer + " → " + f.Subject
}

// Race is a worker firing for one of a pair before the other's move had reached
// its replica.
type Race struct {
	Late  ranges.Relocation // the one that was misjudged on the stale replica
	Stale ranges.Relocation // the one that the replica lacked; it still held From
}

// Happened reports whether r describes a race.
func (r Race) Happened() bool { return r.Late.Index != 0 }
