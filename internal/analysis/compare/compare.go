// Package compare runs a document under every strategy, and totals the findings and costs of each.
package compare

import (
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/document"
)

// Result is the result of the compare command.
type Result struct {
	Seeds      int               `json:"seeds"`
	Ticks      int               `json:"ticks"`
	Workers    int               `json:"workers"`
	Simulated  bool              `json:"simulated"` // waits are counted in scheduler turns, and not measured
	Oracle     analysis.Coverage `json:"oracle"`
	Strategies []Totals          `json:"strategies"`
}

// Totals holds one strategy's counts, summed over all seeds.
type Totals struct {
	Strategy     string           `json:"strategy"`
	Duplicates   int              `json:"duplicates"`
	Ghosts       Lifetime         `json:"ghosts"`
	Misses       Lifetime         `json:"misses"`
	WrongHits    int              `json:"wrong_hits"`
	AOIFindings  int              `json:"aoi_findings"`
	NotTolerated int              `json:"not_tolerated"`
	Metrics      analysis.Metrics `json:"metrics"`
}

// Lifetime sums up ghosts or misses, which last for some ticks.
type Lifetime struct {
	Count    int `json:"count"`
	Ticks    int `json:"ticks"` // their total length
	Longest  int `json:"longest"`
	Unhealed int `json:"unhealed"` // still open when the run ended
}

// Run runs doc under every strategy, once for each seed. The seeds are consecutive,
// and start at doc's own seed.
func Run(doc *document.Document, seeds int, progress analysis.Progress) *Result {
	config := doc.Settings.Engine
	config.Oracle.Enabled, config.Net.Enabled = true, false
	r := &Result{
		Seeds: seeds, Ticks: doc.Steps(), Workers: config.Ranges.Workers,
		Simulated: config.Ranges.Schedule != ranges.Threads, Oracle: analysis.Full,
	}
	strategies := ranges.Strategies()
	for i, strategy := range strategies {
		totals, costs := Totals{Strategy: strategy.String()}, ranges.Costs{}
		for n := range seeds {
			config.Ranges.Strategy, config.Seed = strategy, doc.Settings.Engine.Seed+uint64(n)
			var open []oracle.Finding
			for t := range analysis.Simulate(doc, config, func(done, total int) { progress((i*seeds+n)*total+done, len(strategies)*seeds*total) }) {
				f := t.Engine.Frame()
				costs.Add(f.Range.Costs)
				totals.Metrics.AddFrame(f)
				totals.add(f.Oracle.Ended)
				if open = f.Oracle.Open; f.Oracle.Sampled {
					r.Oracle = analysis.Sampled
				}
			}
			totals.add(open)
		}
		totals.Metrics.SetCosts(costs, config.Ranges.Schedule)
		totals.Metrics.LongestGhost = totals.Ghosts.Longest
		r.Strategies = append(r.Strategies, totals)
	}
	return r
}

func (s *Totals) add(findings []oracle.Finding) {
	for i := range findings {
		f := &findings[i]
		if !f.Tolerated {
			s.NotTolerated++
		}
		switch {
		case f.Layer == world.LayerAOI:
			s.AOIFindings++
		case f.Kind == oracle.Ghost:
			s.Ghosts.add(f)
		case f.Kind == oracle.Missed:
			s.Misses.add(f)
		case f.Kind == oracle.WrongHit:
			s.WrongHits++
		default:
			s.Duplicates++
		}
	}
}

func (l *Lifetime) add(f *oracle.Finding) {
	if l.Count, l.Ticks, l.Longest = l.Count+1, l.Ticks+f.Ticks, max(l.Longest, f.Ticks); !f.Healed {
		l.Unhealed++
	}
}
