package analysis

import (
	"time"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Metrics counts a run's events, and what its strategy cost.
type Metrics struct {
	RangeEnters  int `json:"range_enters"`
	RangeLeaves  int `json:"range_leaves"`
	AOIEnters    int `json:"aoi_enters"`
	AOILeaves    int `json:"aoi_leaves"`
	PeakEntities int `json:"peak_entities"`
	Relocations  int `json:"relocations"`
	Spin         int `json:"spin"`
	ExecutorWait int `json:"executor_wait"`
	DepotDepth   int `json:"depot_depth"`
	Suppressed   int `json:"suppressed"`
	ScanRepairs  int `json:"scan_repairs"`
	ScanPairs    int `json:"scan_pairs"`
	LongestGhost int `json:"longest_ghost"` // in ticks
	Churn        int `json:"churn"`         // aoi events after the first tick
	Candidates   int `json:"candidates"`
	PairsChecked int `json:"pairs_checked"`
	Attacks      int `json:"attacks"`
	Hits         int `json:"hits"`

	*Network // nil if the network is off

	// Measured is set only under the threads schedule, where Spin and ExecutorWait stay 0.
	Measured *Times `json:"measured,omitempty"`

	queryTime time.Duration
}

// Times holds the times that real threads took, in microseconds. Waits are summed over workers.
type Times struct {
	Relocation   int64 `json:"relocation_us"`
	Spin         int64 `json:"spin_us"`
	ExecutorWait int64 `json:"executor_wait_us"`
	Query        int64 `json:"query_us"` // the interest stage
}

// AddFrame counts the events of the next tick.
func (m *Metrics) AddFrame(f *engine.Frame) {
	for _, e := range f.Range.Events {
		countTransition(e.Transition, &m.RangeEnters, &m.RangeLeaves)
	}
	for _, e := range f.AOI {
		countTransition(e.Transition, &m.AOIEnters, &m.AOILeaves)
	}
	for _, a := range f.World.Attacks {
		if m.Attacks++; a.Landed {
			m.Hits++
		}
	}
	if m.PeakEntities > 0 {
		m.Churn += len(f.AOI)
	}
	m.Candidates, m.PairsChecked = m.Candidates+f.Work.Candidates, m.PairsChecked+f.Work.Checked
	m.PeakEntities = max(m.PeakEntities, f.Alive)
	m.queryTime += f.QueryTime
	m.Relocations += len(f.Range.Relocations)
}

func countTransition(t world.Transition, enters, leaves *int) {
	if t == world.Enter {
		*enters++
	} else {
		*leaves++
	}
}

// SetCosts records the costs of the whole run. Call it after the last AddFrame.
func (m *Metrics) SetCosts(c ranges.Costs, schedule ranges.Schedule) {
	if schedule == ranges.Threads {
		m.Measured = &Times{c.Elapsed.Microseconds(), c.Spin.Time.Microseconds(), c.ExecutorWait.Time.Microseconds(), m.queryTime.Microseconds()}
	}
	m.Spin, m.ExecutorWait, m.DepotDepth = c.Spin.Turns, c.ExecutorWait.Turns, c.DepotDepth
	m.Suppressed, m.ScanRepairs, m.ScanPairs = c.Suppressed, c.Repairs, c.Scanned
}
