package ranges

import "aoiviz/engine/internal/grid"

// MaxWorkers is the most workers that a Config may have.
const MaxWorkers = 64

// AutoRange sizes each entity's range to cover a player's reach plus the
// entity's bounding radius.
const AutoRange = grid.Auto

// Config describes the grid and its workers. Start from DefaultConfig.
type Config struct {
	CellCm         int32
	RangeCells     int32 // cells each way, or AutoRange
	Strategy       Strategy
	Workers        int
	Schedule       Schedule
	Order          []int // under Lockstep, the workers that take the first steps of the run
	Scan           Scan
	ScanEveryTicks int // ticks

	// CentreOnly is a classic bug, to teach it: a System ignores extents.
	CentreOnly bool
}

// DefaultConfig returns 25 m cells under A-2 on four workers.
func DefaultConfig() Config {
	return Config{CellCm: 2500, RangeCells: AutoRange, Strategy: A2, Workers: 4, ScanEveryTicks: 10}
}

// Rule returns the test for a pair in range, when players see reachCm far.
func (c Config) Rule(reachCm int32) Rule {
	return Rule{CellCm: c.CellCm, RangeCells: c.RangeCells, ReachCm: reachCm}
}
