package ranges

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/internal/must"
)

// MaxWorkers is the largest value of Config.Workers.
const MaxWorkers = 64

// AutoRange is the value of Config.RangeCells that makes each entity's range large
// enough to cover a player's reach plus the entity's bounding radius.
const AutoRange = grid.Auto

// Config describes the grid and its workers. Start from DefaultConfig, because the
// zero Config is not valid. NewSystem and NewServer panic if a field is out of range.
type Config struct {
	CellCm         int32 // the width of a cell; at least 1
	RangeCells     int32 // how many cells a range extends in each direction, or AutoRange
	Strategy       Strategy
	Workers        int      // 1 to MaxWorkers
	Schedule       Schedule // used only by a System
	Order          []int    // under Lockstep, the workers that take the first steps of the run
	Scan           Scan     // used only under B and Mixed
	ScanEveryTicks int      // used only by a System under B and Mixed; at least 1

	// CentreOnly turns on a classic bug for teaching: a System ignores extents.
	CentreOnly bool
}

// DefaultConfig returns a Config with 25 m cells, strategy A-2 and four workers.
func DefaultConfig() Config {
	return Config{CellCm: 2500, RangeCells: AutoRange, Strategy: A2, Workers: 4, ScanEveryTicks: 10}
}

// Rule returns the Rule that decides whether a pair is in range, for players that
// see as far as reachCm.
func (c Config) Rule(reachCm int32) Rule {
	return Rule{CellCm: c.CellCm, RangeCells: c.RangeCells, ReachCm: reachCm}
}

// check panics if a field that both a System and a Server use is out of range.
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

// Scan selects what B's periodic scan repairs.
type Scan uint8

// The kinds of scan.
const (
	ScanBoth      Scan = iota // ghosts and misses
	ScanLeaveOnly             // only ghosts
)

// Scans lists every Scan.
func Scans() []Scan { return []Scan{ScanBoth, ScanLeaveOnly} }

func (s Scan) String() string { return [...]string{"both", "leave-only"}[s] }
