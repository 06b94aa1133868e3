package engine

import "cmp"

// Fault is a classic mistake, which can be switched on to teach it and to prove
// that the oracle can fail. It changes the real mechanism, and the oracle is not told.
type Fault uint8

// The faults.
const (
	CentreOnly     Fault = iota // candidates ignore extents, so a boss pops in late
	SkipExact                   // candidates are sent unchecked
	CrossingOnly                // pairs are checked again only on a cell crossing
	LazyRevoke                  // a lost permission waits for the leave radius
	NoGenerations               // the client applies whatever arrives
	CoalesceEvents              // rewards share the position queue
	faultCount
)

func (f Fault) String() string {
	return [...]string{"center-only", "skip-exact", "crossing-only", "lazy-revoke", "no-generations", "coalesce-events"}[f]
}

// Faults says which are on.
type Faults [faultCount]bool

// forStages returns the Config that the stages get, and the oracle does not.
func (c Config) forStages() Config {
	c.Solver.Threads = cmp.Or(c.Solver.Threads, c.Threads)
	c.Interest.Threads = cmp.Or(c.Interest.Threads, c.Threads)
	c.Ranges.CentreOnly = c.Faults[CentreOnly]
	c.Interest.Mistakes.SkipExact = c.Faults[SkipExact]
	c.Interest.Mistakes.LazyRevoke = c.Faults[LazyRevoke]
	if c.Faults[CrossingOnly] {
		c.Interest.Mistakes.CrossingCellCm = c.Ranges.CellCm
	}
	c.Net.NoGenerations = c.Faults[NoGenerations]
	c.Net.CoalesceEvents = c.Faults[CoalesceEvents]
	return c
}
