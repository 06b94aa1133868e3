package ranges

import "aoiviz/engine/internal/grid"

// MaxWorkers is the most workers that a Config may have.
const MaxWorkers = 64

// AutoRange sizes each entity's range to cover a player's reach plus the
// entity's bounding radius.
const AutoRange = grid.Auto

// Config describes the grid and its workers. Start from DefaultConfig.
type Config struct {
	CellCm    int32
	Range     int32 // cells each way, or AutoRange
	Strategy  Strategy
	Workers   int
	Schedule  Schedule
	Order     []int // under Lockstep, the workers that take the first steps of the run
	Scan      Scan
	ScanEvery int // ticks

	// CentreOnly is a classic bug, to teach it: a System ignores extents.
	CentreOnly bool
}

// DefaultConfig returns 25 m cells under A-2 on four workers.
func DefaultConfig() Config {
	return Config{CellCm: 2500, Range: AutoRange, Strategy: A2, Workers: 4, ScanEvery: 10}
}

// Rule returns the test for a pair in range, when players see reachCm far.
func (c Config) Rule(reachCm int32) Rule {
	return Rule{CellCm: c.CellCm, Range: c.Range, ReachCm: reachCm}
}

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

// Scan is what B's periodic scan repairs.
type Scan uint8

// The scans.
const (
	ScanBoth      Scan = iota // ghosts and misses
	ScanLeaveOnly             // ghosts alone
)

// Scans lists every Scan.
func Scans() []Scan { return []Scan{ScanBoth, ScanLeaveOnly} }

func (s Scan) String() string { return [...]string{"both", "leave-only"}[s] }
