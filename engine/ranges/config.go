package ranges

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/internal/must"
)

// MaxWorkers is the most workers that a Config may have.
const MaxWorkers = 64

// AutoRange sizes each entity's range to cover a player's reach plus the
// entity's bounding radius.
const AutoRange = grid.Auto

// Config describes the grid and its workers. Start from DefaultConfig: NewSystem and
// NewServer panic on a field that is out of its range, as those of the zero Config are.
type Config struct {
	CellCm         int32 // at least 1
	RangeCells     int32 // each way, or AutoRange
	Strategy       Strategy
	Workers        int      // 1 to MaxWorkers
	Schedule       Schedule // of a System
	Order          []int    // under Lockstep, the workers that take the first steps of the run
	Scan           Scan     // under B and Mixed
	ScanEveryTicks int      // likewise, in a System; at least 1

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

// check panics on a field that a System and a Server both need.
func (c *Config) check(reachCm int32) {
	must.Between("ranges: Config.CellCm", c.CellCm, 1, geom.LimitCm)
	if c.RangeCells != AutoRange {
		must.AtLeast("ranges: Config.RangeCells", c.RangeCells, 0)
	}
	must.Between("ranges: Config.Strategy", c.Strategy, Naive, Mixed)
	must.Between("ranges: Config.Workers", c.Workers, 1, MaxWorkers)
	must.Between("ranges: Config.Scan", c.Scan, ScanBoth, ScanLeaveOnly)
	must.Between("ranges: reachCm", reachCm, 0, geom.LimitCm)
}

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
