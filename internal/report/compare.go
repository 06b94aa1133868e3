package report

import (
	"fmt"
	"strconv"
	"text/tabwriter"

	"aoiviz/engine/oracle"
	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/compare"
	"aoiviz/internal/textfmt"
)

// Compare is the report of the compare command.
type Compare struct {
	*compare.Result
	Name string `json:"-"` // of the file
}

func meanAndLongest(l compare.Lifetime) string {
	if l.Count == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f / %d", float64(l.Ticks)/float64(l.Count), l.Longest)
}

func (c Compare) String() string {
	var out textfmt.Page
	out.Line("%s: %s on %s, summed over %s", c.Name, textfmt.Count(c.Ticks, "tick"), textfmt.Count(c.Workers, "worker"), textfmt.Count(c.Seeds, "seed"))
	out.Line("")

	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', tabwriter.AlignRight)
	row := func(name string, cell func(*compare.Totals) string) {
		fmt.Fprintf(table, "%-30s\t", name)
		for i := range c.Strategies {
			fmt.Fprint(table, cell(&c.Strategies[i]), "\t")
		}
		fmt.Fprintln(table)
	}
	count := func(name string, of func(*compare.Totals) int) {
		row(name, func(s *compare.Totals) string { return strconv.Itoa(of(s)) })
	}
	millis := func(name string, of func(*analysis.Times) int64) {
		row(name, func(s *compare.Totals) string { return fmt.Sprintf("%.2f", float64(of(s.Metrics.Measured))/1000) })
	}

	row("", func(s *compare.Totals) string { return s.Strategy })
	count("duplicates", func(s *compare.Totals) int { return s.Duplicates })
	count("ghosts", func(s *compare.Totals) int { return s.Ghosts.Count })
	row("  ticks, mean / longest", func(s *compare.Totals) string { return meanAndLongest(s.Ghosts) })
	count("misses", func(s *compare.Totals) int { return s.Misses.Count })
	row("  ticks, mean / longest", func(s *compare.Totals) string { return meanAndLongest(s.Misses) })
	count("still wrong at the end", func(s *compare.Totals) int { return s.Ghosts.Unhealed + s.Misses.Unhealed })
	count("wrong hits", func(s *compare.Totals) int { return s.WrongHits })
	count("aoi findings", func(s *compare.Totals) int { return s.AOIFindings })
	count("not tolerated", func(s *compare.Totals) int { return s.NotTolerated })
	count("relocations", func(s *compare.Totals) int { return s.Metrics.Relocations })
	if c.Simulated {
		count("spin, simulated turns", func(s *compare.Totals) int { return s.Metrics.Spin })
		count("executor wait, simulated turns", func(s *compare.Totals) int { return s.Metrics.ExecutorWait })
	} else {
		millis("relocation, measured ms", func(t *analysis.Times) int64 { return t.Relocation })
		millis("spin, measured ms", func(t *analysis.Times) int64 { return t.Spin })
		millis("executor wait, measured ms", func(t *analysis.Times) int64 { return t.ExecutorWait })
	}
	count("depot depth, at most", func(s *compare.Totals) int { return s.Metrics.DepotDepth })
	count("repeats suppressed", func(s *compare.Totals) int { return s.Metrics.Suppressed })
	count("pairs scanned", func(s *compare.Totals) int { return s.Metrics.ScanPairs })
	count("scan repairs", func(s *compare.Totals) int { return s.Metrics.ScanRepairs })
	table.Flush()

	out.Line("")
	if c.Oracle == analysis.Sampled {
		out.Line("The oracle checked only %d players at a time. Raise oracle.full to count every finding.", oracle.SamplePlayers)
	}
	if c.Simulated {
		out.Line("These are counts from the simulated scheduler. For measured times, add --set sync.schedule=threads.")
	} else {
		out.Line("These figures are from real threads on this machine, and differ from run to run. Waits are summed over workers.")
		out.Line("If a tick has few moves, the threads seldom overlap. Waits and races then stay near zero, and the other times are noise.")
	}
	return out.String()
}
