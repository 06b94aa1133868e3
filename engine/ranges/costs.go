package ranges

import "time"

// Wait is how long a worker was blocked.
type Wait struct {
	Turns int           // the turns that a simulated worker had to skip
	Time  time.Duration // the time that a real thread waited
}

func (w *Wait) add(other Wait) { w.Turns, w.Time = w.Turns+other.Turns, w.Time+other.Time }

// Costs counts what a strategy spent.
type Costs struct {
	Spin         Wait          // waiting for depot slots that were not yet written, or not yet free
	ExecutorWait Wait          // waiting for a Region's executor
	DepotDepth   int           // the largest number of slots that were reserved and not yet freed
	Suppressed   int           // repeated events that B dropped
	Repairs      int           // events that B's scan fired
	Scanned      int           // pairs that B's scan looked at
	Elapsed      time.Duration // the wall-clock time of moves and scans; only under Threads
}

// Add adds other to c. For DepotDepth it keeps the larger value.
func (c *Costs) Add(other Costs) {
	c.Spin.add(other.Spin)
	c.ExecutorWait.add(other.ExecutorWait)
	c.DepotDepth = max(c.DepotDepth, other.DepotDepth)
	c.Suppressed += other.Suppressed
	c.Repairs += other.Repairs
	c.Scanned += other.Scanned
	c.Elapsed += other.Elapsed
}
