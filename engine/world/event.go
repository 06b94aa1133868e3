package world

import "cmp"

// Tick is a tick's number as it appears in files and on screen. The numbers of a log may start
// anywhere and may have gaps. A setting that counts ticks counts only the ticks that were run.
type Tick int64

// Pair is a player and an entity that the player might see.
type Pair struct{ Observer, Subject Slot }

// Compare orders pairs by observer, then by subject.
func (p Pair) Compare(q Pair) int {
	return cmp.Or(cmp.Compare(p.Observer, q.Observer), cmp.Compare(p.Subject, q.Subject))
}

// Transition says whether a Pair left or entered.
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
