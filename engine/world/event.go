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
