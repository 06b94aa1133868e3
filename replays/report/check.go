package report

import (
	"cmp"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/replays"
)

// Check is the result of the check command. Its JSON keys are a contract.
type Check struct {
	OK           bool          `json:"ok"`
	Strategy     string        `json:"strategy"`
	Ticks        int           `json:"ticks"`
	Entities     int           `json:"entities"`
	Hash         string        `json:"hash"`
	Oracle       Coverage      `json:"oracle"`
	Metrics      Metrics       `json:"metrics"`
	Findings     []Finding     `json:"findings"`
	Expectations int           `json:"expectations"` // how many were checked
	Failed       []Expectation `json:"failed_expectations"`

	name string
}

// Coverage is how much of a run the oracle checked.
type Coverage string

// The coverages.
const (
	Full    Coverage = "full"
	Sampled Coverage = "sampled"
	Off     Coverage = "off"
)

// Metrics counts a run's events, and what its strategy spent on them.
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

	*Network // unless the net is off

	// Only under the threads schedule, where the two waits above stay 0.
	Measured *Times `json:"measured,omitempty"`
}

// Times is what real threads spent, in microseconds. Waits are summed over workers.
type Times struct {
	Relocation   int64 `json:"relocation_us"`
	Spin         int64 `json:"spin_us"`
	ExecutorWait int64 `json:"executor_wait_us"`
}

// Finding is an [oracle.Finding] as files have it.
type Finding struct {
	Layer     string      `json:"layer"`
	Channel   string      `json:"channel,omitempty"`
	Kind      string      `json:"kind"`
	Observer  string      `json:"observer"`
	Subject   string      `json:"subject"`
	From      world.Tick  `json:"from"`
	To        *world.Tick `json:"to"` // nil if it never healed
	Tolerated bool        `json:"tolerated"`
	Cause     string      `json:"cause"`
}

func newFinding(f *oracle.Finding, strategy ranges.Strategy) Finding {
	out := Finding{
		Layer: f.Layer.String(), Kind: f.Kind.String(), Observer: f.Observer, Subject: f.Subject,
		From: f.From, Tolerated: f.Tolerated, Cause: f.Cause,
	}
	if f.Healed {
		out.To = new(f.To)
	}
	if strategy == ranges.Mixed && f.Layer == world.LayerRange {
		out.Channel = f.Channel.String()
	}
	return out
}

// RunCheck runs the whole of doc, and judges it.
func RunCheck(doc *replays.Document, progress Progress) *Check {
	config := doc.Settings.Engine
	c := &Check{
		name: doc.Name, Strategy: config.Ranges.Strategy.String(), Ticks: doc.Steps, Oracle: Full,
		Findings: []Finding{}, Failed: []Expectation{},
	}
	if !config.Oracle.Enabled {
		c.Oracle = Off
	}
	var (
		hash        hasher
		costs       ranges.Costs
		ended, open []oracle.Finding
		last        *engine.Engine
	)
	net := newMeter()
	for e := range run(doc, config, progress) {
		f := e.Frame()
		last = e
		hash.add(f)
		net.add(f)
		costs.Add(f.Range.Costs)
		c.Metrics.count(f)
		c.Entities, ended, open = e.IDs(), append(ended, f.Oracle.Ended...), f.Oracle.Open
		if f.Oracle.Sampled {
			c.Oracle = Sampled
		}
		checked, failed := expect(doc, e)
		c.Expectations, c.Failed = c.Expectations+checked, append(c.Failed, failed...)
	}
	c.Hash = fmt.Sprintf("%016x", hash.sum)
	c.Metrics.spend(costs, config.Ranges.Schedule)
	if config.Net.Enabled {
		c.Metrics.Network = net.result()
	}
	c.judge(slices.Concat(ended, open, last.Drain()), config.Ranges.Strategy)
	return c
}

func (c *Check) judge(findings []oracle.Finding, strategy ranges.Strategy) {
	slices.SortFunc(findings, func(a, b oracle.Finding) int { return cmp.Compare(a.Serial, b.Serial) })
	c.OK = len(c.Failed) == 0
	for _, f := range findings {
		if f.Kind == oracle.Ghost {
			c.Metrics.LongestGhost = max(c.Metrics.LongestGhost, f.Ticks)
		}
		c.Findings, c.OK = append(c.Findings, newFinding(&f, strategy)), c.OK && f.Tolerated
	}
}

func (m *Metrics) count(f *engine.Frame) {
	for _, e := range f.Range.Events {
		*[...]*int{world.Enter: &m.RangeEnters, world.Leave: &m.RangeLeaves}[e.Transition]++
	}
	for _, e := range f.AOI {
		*[...]*int{world.Enter: &m.AOIEnters, world.Leave: &m.AOILeaves}[e.Transition]++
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
	m.Relocations += len(f.Range.Relocations)
}

func (m *Metrics) spend(c ranges.Costs, schedule ranges.Schedule) {
	if schedule == ranges.Threads {
		m.Measured = &Times{c.Elapsed.Microseconds(), c.Spin.Time.Microseconds(), c.ExecutorWait.Time.Microseconds()}
	}
	m.Spin, m.ExecutorWait, m.DepotDepth = c.Spin.Turns, c.ExecutorWait.Turns, c.DepotDepth
	m.Suppressed, m.ScanRepairs, m.ScanPairs = c.Suppressed, c.Repairs, c.Scanned
}
