package replication

import "aoiviz/engine/internal/must"

// Config describes the link of every client. The zero Config sends nothing. NewSystem panics if a
// number is negative, or if a probability is above 1.
type Config struct {
	Enabled                   bool
	LatencyTicks, JitterTicks int     // the fixed delay in each direction, and the largest random extra delay
	Loss, Duplicate           float64 // the probability for each message
	BudgetBytes               int     // for each client on each tick, or 0 for no limit

	// Threads is the most goroutines that run clients; it does not change the results. Above 1, the Sight
	// must be safe for concurrent use. NewSystem takes 0 to mean 1, and an engine replaces 0 by its own Threads.
	Threads int

	// These turn on common bugs, for teaching.
	NoGenerations  bool // the client applies messages without checking that they are current
	CoalesceEvents bool // a durable event replaces an unsent event, as a position does
	ChildFirst     bool // a child is sent apart from its parent, and before it
}

func (c *Config) check() {
	must.AtLeast("replication: Config.LatencyTicks", c.LatencyTicks, 0)
	must.AtLeast("replication: Config.JitterTicks", c.JitterTicks, 0)
	must.Between("replication: Config.Loss", c.Loss, 0, 1)
	must.Between("replication: Config.Duplicate", c.Duplicate, 0, 1)
	must.AtLeast("replication: Config.BudgetBytes", c.BudgetBytes, 0)
	must.AtLeast("replication: Config.Threads", c.Threads, 0)
}
