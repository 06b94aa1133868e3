package engine

import (
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
)

// Config holds the settings of every stage. Start from DefaultConfig.
type Config struct {
	Seed     uint64
	Rate     float64 // ticks a second
	Ranges   ranges.Config
	Interest interest.Config
	Net      replication.Config
	Oracle   oracle.Config
	Faults   Faults
}

// DefaultConfig returns every stage's defaults, at 20 ticks a second.
func DefaultConfig() Config {
	return Config{
		Seed:     1,
		Rate:     20,
		Ranges:   ranges.DefaultConfig(),
		Interest: interest.DefaultConfig(),
		Net:      replication.Config{Enabled: true},
		Oracle:   oracle.DefaultConfig(),
	}
}

// Rule returns the test for a pair in range.
func (c Config) Rule() ranges.Rule { return c.Ranges.Rule(c.Interest.LeaveCm) }
