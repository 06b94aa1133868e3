package ranges

// Strategy is a way to keep events true while replicas lag.
type Strategy uint8

// The strategies.
const (
	Naive Strategy = iota // none: this is the bug
	A1                    // one serial executor for each Region
	A2                    // reserve a place in the depot's order, then catch up to it
	B                     // drop repeats, and repair by a periodic scan
	Mixed                 // B for what is shown, A-2 for combat
)

// Strategies lists every Strategy.
func Strategies() []Strategy { return []Strategy{Naive, A1, A2, B, Mixed} }

// String returns the name that files and flags use.
func (s Strategy) String() string { return [...]string{"naive", "a1", "a2", "b", "mixed"}[s] }

// Title returns the name that people use.
func (s Strategy) Title() string { return [...]string{"naive", "A-1", "A-2", "B", "mixed"}[s] }

// Channels returns the strategy that each Channel runs, indexed by Channel.
func (s Strategy) Channels() []Strategy {
	if s == Mixed {
		return mixedChannels()
	}
	return []Strategy{s}
}

// relocator runs one cell move, step by step.
type relocator func(w *worker, a action)

var relocators = [...]relocator{Naive: relocateNaive, A1: relocateA1, A2: relocateA2, B: relocateB}
