package ranges

// Schedule is how the workers' steps interleave.
type Schedule uint8

// The schedules.
const (
	Random   Schedule = iota // each step's worker is picked at random, from the seed
	Lockstep                 // the workers take one step each, in turn
	Threads                  // real goroutines; the order may differ from run to run
)

// Schedules lists every Schedule.
func Schedules() []Schedule { return []Schedule{Random, Lockstep, Threads} }

func (s Schedule) String() string { return [...]string{"random", "lockstep", "threads"}[s] }
