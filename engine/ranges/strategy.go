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

// recipe is how a strategy makes one cell move. Other workers may run between any two steps.
type recipe struct {
	steps        []StepKind
	onExecutor   []StepKind // what its host then does for the mover
	dropsRepeats bool       // events pass the cached player set
}

var recipes = [...]*recipe{Naive: &recipeNaive, A1: &recipeA1, A2: &recipeA2, B: &recipeB}
