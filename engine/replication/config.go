package replication

import "aoiviz/engine/internal/must"

// Config describes every client's link. The zero Config sends nothing. NewSystem panics
// if a number is negative, or a chance is above 1.
type Config struct {
	Enabled                   bool
	LatencyTicks, JitterTicks int     // each way: always, and up to this many more
	Loss, Duplicate           float64 // the chance for each message
	BudgetBytes               int     // for each client on each tick, or 0 for no cap

	// Classic bugs, to teach them.
	NoGenerations  bool // the client applies whatever arrives
	CoalesceEvents bool // a durable event replaces one that is not yet sent, as a position does
}

func (c *Config) check() {
	must.AtLeast("replication: Config.LatencyTicks", c.LatencyTicks, 0)
	must.AtLeast("replication: Config.JitterTicks", c.JitterTicks, 0)
	must.Between("replication: Config.Loss", c.Loss, 0, 1)
	must.Between("replication: Config.Duplicate", c.Duplicate, 0, 1)
	must.AtLeast("replication: Config.BudgetBytes", c.BudgetBytes, 0)
}
