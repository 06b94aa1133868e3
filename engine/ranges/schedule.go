package ranges

// Schedule is how the workers' steps interleave.
type Schedule uint8

// The schedules.
const (
	Random   Schedule = iota // drawn from the seed
	Lockstep                 // one step each, in turn
	Threads                  // as goroutines happen to run; no two runs need be alike
)

// Schedules lists every Schedule.
func Schedules() []Schedule { return []Schedule{Random, Lockstep, Threads} }

func (s Schedule) String() string { return [...]string{"random", "lockstep", "threads"}[s] }
