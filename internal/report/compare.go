package report

import (
	"fmt"
	"strconv"
	"text/tabwriter"

	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// Comparison is the result of the compare command. Its JSON keys are a contract.
type Comparison struct {
	Seeds      int      `json:"seeds"`
	Ticks      int      `json:"ticks"`
	Workers    int      `json:"workers"`
	Simulated  bool     `json:"simulated"` // so waits are turns, and not times
	Oracle     Coverage `json:"oracle"`
	Strategies []Score  `json:"strategies"`

	name string
}

// Score is one strategy's totals over all seeds.
type Score struct {
	Strategy     string   `json:"strategy"`
	Duplicates   int      `json:"duplicates"`
	Ghosts       Lifetime `json:"ghosts"`
	Misses       Lifetime `json:"misses"`
	WrongHits    int      `json:"wrong_hits"`
	AOIFindings  int      `json:"aoi_findings"`
	NotTolerated int      `json:"not_tolerated"`
	Metrics      Metrics  `json:"metrics"`
}

// Lifetime sums up findings that last.
type Lifetime struct {
	Count    int `json:"count"`
	Ticks    int `json:"ticks"` // of them all
	Longest  int `json:"longest"`
	Unhealed int `json:"unhealed"` // when the run ended
}

// Compare runs doc under every strategy, with its seed and those that follow.
func Compare(doc *document.Document, seeds int, progress Progress) *Comparison {
	config := doc.Settings.Engine
	config.Oracle.Enabled, config.Net.Enabled = true, false
	c := &Comparison{
		name: doc.Name, Seeds: seeds, Ticks: doc.Steps(), Workers: config.Ranges.Workers,
		Simulated: config.Ranges.Schedule != ranges.Threads, Oracle: Full,
	}
	strategies := ranges.Strategies()
	for i, strategy := range strategies {
		score, costs := Score{Strategy: strategy.String()}, ranges.Costs{}
		for n := range seeds {
			config.Ranges.Strategy, config.Seed = strategy, doc.Settings.Engine.Seed+uint64(n)
			var open []oracle.Finding
			for t := range compute(doc, config, func(done, total int) { progress((i*seeds+n)*total+done, len(strategies)*seeds*total) }) {
				f := t.Engine.Frame()
				costs.Add(f.Range.Costs)
				score.Metrics.count(f)
				score.add(f.Oracle.Ended)
				if open = f.Oracle.Open; f.Oracle.Sampled {
					c.Oracle = Sampled
				}
			}
			score.add(open)
		}
		score.Metrics.spend(costs, config.Ranges.Schedule)
		score.Metrics.LongestGhost = score.Ghosts.Longest
		c.Strategies = append(c.Strategies, score)
	}
	return c
}

func (s *Score) add(findings []oracle.Finding) {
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

func (l Lifetime) String() string {
	if l.Count == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f / %d", float64(l.Ticks)/float64(l.Count), l.Longest)
}

// String writes the result as a table.
func (c *Comparison) String() string {
	var out textfmt.Page
	out.Line("%s: %s on %s, summed over %s", c.name, textfmt.Count(c.Ticks, "tick"), textfmt.Count(c.Workers, "worker"), textfmt.Count(c.Seeds, "seed"))
	out.Line("")

	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', tabwriter.AlignRight)
	row := func(name string, cell func(*Score) string) {
		fmt.Fprintf(table, "%-30s\t", name)
		for i := range c.Strategies {
			fmt.Fprint(table, cell(&c.Strategies[i]), "\t")
		}
		fmt.Fprintln(table)
	}
	count := func(name string, of func(*Score) int) {
		row(name, func(s *Score) string { return strconv.Itoa(of(s)) })
	}
	millis := func(name string, of func(*Times) int64) {
		row(name, func(s *Score) string { return fmt.Sprintf("%.2f", float64(of(s.Metrics.Measured))/1000) })
	}

	row("", func(s *Score) string { return s.Strategy })
	count("duplicates", func(s *Score) int { return s.Duplicates })
	count("ghosts", func(s *Score) int { return s.Ghosts.Count })
	row("  ticks, mean / longest", func(s *Score) string { return s.Ghosts.String() })
	count("misses", func(s *Score) int { return s.Misses.Count })
	row("  ticks, mean / longest", func(s *Score) string { return s.Misses.String() })
	count("still wrong at the end", func(s *Score) int { return s.Ghosts.Unhealed + s.Misses.Unhealed })
	count("wrong hits", func(s *Score) int { return s.WrongHits })
	count("aoi findings", func(s *Score) int { return s.AOIFindings })
	count("not tolerated", func(s *Score) int { return s.NotTolerated })
	count("relocations", func(s *Score) int { return s.Metrics.Relocations })
	if c.Simulated {
		count("spin, simulated turns", func(s *Score) int { return s.Metrics.Spin })
		count("executor wait, simulated turns", func(s *Score) int { return s.Metrics.ExecutorWait })
	} else {
		millis("relocation, measured ms", func(t *Times) int64 { return t.Relocation })
		millis("spin, measured ms", func(t *Times) int64 { return t.Spin })
		millis("executor wait, measured ms", func(t *Times) int64 { return t.ExecutorWait })
	}
	count("depot depth, at most", func(s *Score) int { return s.Metrics.DepotDepth })
	count("repeats suppressed", func(s *Score) int { return s.Metrics.Suppressed })
	count("pairs scanned", func(s *Score) int { return s.Metrics.ScanPairs })
	count("scan repairs", func(s *Score) int { return s.Metrics.ScanRepairs })
	table.Flush()

	out.Line("")
	if c.Oracle == Sampled {
		out.Line("Findings are of %d players at a time; raise oracle.full to count all.", oracle.SamplePlayers)
	}
	if c.Simulated {
		out.Line("These are counts from the simulated scheduler. For measured times, add --set sync.schedule=threads.")
	} else {
		out.Line("These are from real threads on this machine, and differ from run to run. Waits are summed over workers.")
		out.Line("With few moves a tick, threads seldom overlap: waits and races then stay near zero, and the rest is noise.")
	}
	return out.String()
}
