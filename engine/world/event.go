package world

import "cmp"

// Tick is a tick's number as files and people know it. A log's own numbers may
// start anywhere and skip; settings that count ticks count those that were run.
type Tick int64

// Pair is a player and something that it might see.
type Pair struct{ Observer, Subject Slot }

// Compare orders pairs by observer, then by subject.
func (p Pair) Compare(q Pair) int {
	return cmp.Or(cmp.Compare(p.Observer, q.Observer), cmp.Compare(p.Subject, q.Subject))
}

// Transition is the way that a Pair changed.
type Transition uint8

// The transitions.
const (
	Leave Transition = iota
	Enter
)

func (t Transition) String() string {
	return [...]string{"leave", "enter"}[t]
}

// Event reports one Transition of one Pair.
type Event struct {
	Pair
	Transition Transition
}

// Layer is a stage of the chain that can go wrong.
type Layer uint8

// The layers, in the order that a tick passes through them.
const (
	LayerSolver Layer = iota
	LayerRange
	LayerAOI
	LayerClient
	LayerReported // a server's own log
)

func (l Layer) String() string { return [...]string{"solver", "range", "aoi", "client", "reported"}[l] }

// Attack is one strike, and how the range layer judged it.
type Attack struct {
	Attacker, Target Slot
	Landed           bool
}

// Pair returns the pair that decides the attack. Only players have pairs, so
// an attacker that is none is judged from its target's side.
func (a Attack) Pair(w *World) Pair {
	if w.Bodies[a.Attacker].Player {
		return Pair{Observer: a.Attacker, Subject: a.Target}
	}
	return Pair{Observer: a.Target, Subject: a.Attacker}
}
