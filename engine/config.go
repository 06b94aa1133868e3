package engine

import (
	"cmp"

	"aoiviz/engine/interest"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/internal/parallel"
	"aoiviz/engine/mesh"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
)

// Config holds the settings of every stage. Start from DefaultConfig: New panics if a
// field is out of range, and some fields of the zero Config are out of range.
type Config struct {
	Seed        uint64     // for wanderers, the Random schedule and the links
	Rate        float64    // ticks per second; must be above 0
	Threads     int        // for the stages whose own Threads is 0; 0 means one for each CPU
	MemoryBytes int64      // if the pairs would need more, Frame.Err is set; 0 means no limit
	Mesh        *mesh.Mesh // if nil, the floor is the plane z = 0
	Collide     bool       // if false, the solver does not run and pawns move freely
	NoCarry     bool       // if true, a child does not move with its parent; for commands that give every position, as a log's do
	Solver      solver.Config
	Ranges      ranges.Config
	Interest    interest.Config
	Net         replication.Config
	Oracle      oracle.Config
	Faults      Faults // they override the stages' own switches for the same mistakes
}

// DefaultConfig returns every stage's defaults, at 20 ticks per second.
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

// Rule returns the rule that decides whether a pair is in range.
func (c Config) Rule() ranges.Rule { return c.Ranges.Rule(c.Interest.LeaveCm) }

// forStages returns the Config with Threads and Faults applied to each stage. The oracle gets
// the original Ranges and Interest, so that it detects the faults.
func (c Config) forStages() Config {
	c.Solver.Threads = cmp.Or(c.Solver.Threads, c.Threads)
	c.Interest.Threads = cmp.Or(c.Interest.Threads, c.Threads)
	c.Net.Threads = cmp.Or(c.Net.Threads, parallel.Threads(c.Threads))
	c.Oracle.Threads = cmp.Or(c.Oracle.Threads, parallel.Threads(c.Threads))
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
