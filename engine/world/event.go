package world

// Pair is a player and something that it might see.
type Pair struct{ Observer, Subject Slot }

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
