package engine

import (
	"cmp"

	"aoiviz/engine/interest"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/mesh"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
)

// Config holds the settings of every stage. Start from DefaultConfig: New panics on a
// field that is out of its range, as some of the zero Config's are.
type Config struct {
	Seed        uint64     // for wanderers, the Random schedule and the links
	Rate        float64    // ticks a second; above 0
	Threads     int        // for the stages that have no number of their own; 0 is one for each CPU
	MemoryBytes int64      // if a crowd's pairs would take more, it is Frame.Err. 0 is no limit
	Mesh        *mesh.Mesh // without one, the floor is the plane z = 0
	Collide     bool       // if not, pawns go where they ask, and the solver does not run
	Solver      solver.Config
	Ranges      ranges.Config
	Interest    interest.Config
	Net         replication.Config
	Oracle      oracle.Config
	Faults      Faults // they override the stages' own switches for the same mistakes
}

// DefaultConfig returns every stage's defaults, at 20 ticks a second.
func DefaultConfig() Config {
	return Config{
		Seed:     1,
		Rate:     20,
		Collide:  true,
		Solver:   solver.DefaultConfig(),
		Ranges:   ranges.DefaultConfig(),
		Interest: interest.DefaultConfig(),
		Net:      replication.Config{Enabled: true},
		Oracle:   oracle.DefaultConfig(),
	}
}

func (c *Config) check() {
	must.Positive("engine: Config.Rate", c.Rate)
	must.AtLeast("engine: Config.Threads", c.Threads, 0)
	must.AtLeast("engine: Config.MemoryBytes", c.MemoryBytes, 0)
}

// Rule returns the test for a pair in range.
func (c Config) Rule() ranges.Rule { return c.Ranges.Rule(c.Interest.LeaveCm) }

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
