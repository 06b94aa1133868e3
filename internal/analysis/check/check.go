// Package check runs a whole document, and judges it by the oracle and by its expectations.
package check

import (
	"cmp"
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/history"
)

// Result is the result of the check command.
type Result struct {
	OK           bool                         `json:"ok"`
	Strategy     string                       `json:"strategy"`
	Ticks        int                          `json:"ticks"`
	Entities     int                          `json:"entities"`
	Hash         string                       `json:"hash"`
	Oracle       analysis.Coverage            `json:"oracle"`
	Metrics      analysis.Metrics             `json:"metrics"`
	Findings     []analysis.Finding           `json:"findings"`
	Expectations int                          `json:"expectations"` // how many were checked
	Failed       []analysis.FailedExpectation `json:"failed_expectations"`
	FailedRoutes []FailedRoute                `json:"failed_routes,omitempty"`          // they do not fail the check
	Differs      *world.Tick                  `json:"differs_from_recording,omitempty"` // the first tick that differs

	Checks []explain.Check `json:"-"` // every expectation that was checked
}

// Run checks the whole of doc. If the run stops early, doc.Err says why.
func Run(doc *document.Document, progress analysis.Progress) *Result {
	config := doc.Settings.Engine
	r := &Result{
		Strategy: config.Ranges.Strategy.String(), Ticks: doc.Steps(), Oracle: analysis.Full,
		Findings: []analysis.Finding{},
	}
	if !config.Oracle.Enabled {
		r.Oracle = analysis.Off
	}
	var (
		hash        analysis.Hasher
		costs       ranges.Costs
		ended, open []oracle.Finding
		last        history.Tick
		routes      routeWatcher
		checker     explain.Checker
	)
	net := analysis.NewNetworkMeter()
	for t := range analysis.Simulate(doc, config, progress) {
		// Costs and packets are not in a recording, so the metrics are always computed.
		f, computed := t.Frame(), t.Engine.Frame()
		last = t
		hash.AddFrame(f)
		if config.Net.Enabled {
			net.AddFrame(computed)
		}
		costs.Add(computed.Range.Costs)
		r.Metrics.AddFrame(computed)
		routes.addTick(computed, t.Engine.Routes())
		if t.Differs && r.Differs == nil {
			r.Differs = new(f.Tick)
		}
		r.Entities, ended, open = t.IDs(), append(ended, f.Oracle.Ended...), f.Oracle.Open
		if f.Oracle.Sampled {
			r.Oracle = analysis.Sampled
		}
		checker.Step(doc, t.View)
	}
	r.Checks = checker.Checks()
	r.Expectations, r.Failed = len(r.Checks), analysis.FailedExpectations(r.Checks)
	r.Hash, r.FailedRoutes = hash.String(), routes.result()
	r.Metrics.SetCosts(costs, config.Ranges.Schedule)
	if config.Net.Enabled {
		r.Metrics.Network = net.Result()
	}
	if last.View != nil { // otherwise doc.Err says what stopped the first tick
		r.setFindings(slices.Concat(ended, open, last.Finish()), config.Ranges.Strategy)
	}
	return r
}

func (r *Result) setFindings(findings []oracle.Finding, strategy ranges.Strategy) {
	findings = slices.DeleteFunc(findings, func(f oracle.Finding) bool { return f.Layer == world.LayerReported }) // the audit command reports these
	slices.SortFunc(findings, func(a, b oracle.Finding) int { return cmp.Compare(a.Serial, b.Serial) })
	r.OK = len(r.Failed) == 0
	for _, f := range findings {
		if f.Kind == oracle.Ghost {
			r.Metrics.LongestGhost = max(r.Metrics.LongestGhost, f.Ticks)
		}
		r.Findings, r.OK = append(r.Findings, analysis.NewFinding(&f, strategy)), r.OK && f.Tolerated
	}
}
