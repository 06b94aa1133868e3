package engine

import (
	"aoiviz/engine/interest"
	"aoiviz/engine/mesh"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/solver"
)

// Config holds the settings of every stage. Start from DefaultConfig.
type Config struct {
	Seed        uint64
	Rate        float64    // ticks a second
	Threads     int        // for the stages that have no number of their own; 0 is one for each CPU
	MemoryBytes int64      // bytes; if a crowd's pairs would take more, it is Frame.Err. 0 is no limit
	Mesh        *mesh.Mesh // without one, the floor is the plane z = 0
	Collide     bool       // if not, pawns go where they ask, and the solver does not run
	Solver      solver.Config
	Ranges      ranges.Config
	Interest    interest.Config
	Net         replication.Config
	Oracle      oracle.Config
	Faults      Faults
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

// Rule returns the test for a pair in range.
func (c Config) Rule() ranges.Rule { return c.Ranges.Rule(c.Interest.LeaveCm) }
