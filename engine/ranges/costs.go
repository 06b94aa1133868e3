package ranges

import "time"

// Wait is how long a worker could not go on.
type Wait struct {
	Turns int           // that a simulated worker had to skip
	Time  time.Duration // on real threads
}

func (w *Wait) add(other Wait) { w.Turns, w.Time = w.Turns+other.Turns, w.Time+other.Time }

// Costs counts what a strategy spent.
type Costs struct {
	Spin         Wait          // on depot slots that were not yet written, or not yet free
	ExecutorWait Wait          // for a Region's executor
	DepotDepth   int           // the most slots reserved and not yet freed
	Suppressed   int           // repeats that B dropped
	Repairs      int           // events that B's scan fired
	Scanned      int           // pairs that B's scan looked at
	Elapsed      time.Duration // under Threads: moves and scans, from start to end
}

// Add counts other into c.
func (c *Costs) Add(other Costs) {
	c.Spin.add(other.Spin)
	c.ExecutorWait.add(other.ExecutorWait)
	c.DepotDepth = max(c.DepotDepth, other.DepotDepth)
	c.Suppressed += other.Suppressed
	c.Repairs += other.Repairs
	c.Scanned += other.Scanned
	c.Elapsed += other.Elapsed
}
