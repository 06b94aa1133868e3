package report

import (
	"cmp"
	"fmt"
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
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
	Differs      *world.Tick   `json:"differs_from_recording,omitempty"` // the first tick that does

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
	Likely    string      `json:"likely,omitempty"` // from audit: inferred
	Line      int         `json:"line,omitempty"`

	who string
}

func newFinding(f *oracle.Finding, strategy ranges.Strategy) Finding {
	out := Finding{
		Layer: f.Layer.String(), Kind: f.Kind.String(), Observer: f.Observer, Subject: f.Subject,
		From: f.From, Tolerated: f.Tolerated, Cause: f.Cause, who: f.Who(),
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
func RunCheck(doc *document.Document, progress Progress) *Check {
	config := doc.Settings.Engine
	c := &Check{
		name: doc.Name, Strategy: config.Ranges.Strategy.String(), Ticks: doc.Steps(), Oracle: Full,
		Findings: []Finding{}, Failed: []Expectation{},
	}
	if !config.Oracle.Enabled {
		c.Oracle = Off
	}
	var (
		hash        hasher
		costs       ranges.Costs
		ended, open []oracle.Finding
		last        document.View
	)
	net := newMeter()
	for t := range compute(doc, config, progress) {
		// Costs and packets are not in a recording, so the metrics are always computed.
		e, f, computed := t.View, t.Frame(), t.Engine.Frame()
		last = e
		hash.add(f)
		if config.Net.Enabled {
			net.add(computed)
		}
		costs.Add(computed.Range.Costs)
		if c.Metrics.count(computed); t.Differs && c.Differs == nil {
			c.Differs = new(f.Tick)
		}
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
	if last != nil { // otherwise doc.Err says what stopped the first tick
		c.judge(slices.Concat(ended, open, last.Drain()), config.Ranges.Strategy)
	}
	return c
}

func (c *Check) judge(findings []oracle.Finding, strategy ranges.Strategy) {
	findings = slices.DeleteFunc(findings, func(f oracle.Finding) bool { return f.Layer == world.LayerReported }) // those are for audit
	slices.SortFunc(findings, func(a, b oracle.Finding) int { return cmp.Compare(a.Serial, b.Serial) })
	c.OK = len(c.Failed) == 0
	for _, f := range findings {
		if f.Kind == oracle.Ghost {
			c.Metrics.LongestGhost = max(c.Metrics.LongestGhost, f.Ticks)
		}
		c.Findings, c.OK = append(c.Findings, newFinding(&f, strategy)), c.OK && f.Tolerated
	}
}
