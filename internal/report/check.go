package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/replication"
	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/textfmt"
)

// Check is the report of the check command.
type Check struct {
	*check.Result
	Name string `json:"-"` // of the file
}

func (c Check) String() string {
	var out textfmt.Page
	line, m := out.Line, c.Metrics

	line("%s: %s, %s, strategy %s, hash %s", c.Name, textfmt.Count(c.Ticks, "tick"), textfmt.Count(c.Entities, "entity"), c.Strategy, c.Hash)
	line("  range    %d enter, %d leave, from %s", m.RangeEnters, m.RangeLeaves, textfmt.Count(m.Relocations, "relocation"))
	line("  aoi      %d enter, %d leave, from %s of %d candidates", m.AOIEnters, m.AOILeaves, textfmt.Count(m.PairsChecked, "check"), m.Candidates)
	if n := m.Network; n != nil {
		line("  client   %d enter, %d leave, %s, %s; revoked within %s",
			n.ClientEnters, n.ClientLeaves, textfmt.Count(n.Rewards, "reward"), textfmt.Count(n.Resyncs, "resync"), textfmt.Count(n.RevocationDelay, "tick"))
		line("  net      %s (per client per tick: p50 %s, p99 %s); %d sent, %d lost, %d held back; queue depth %d",
			textfmt.Bytes(n.Bytes), textfmt.Bytes(n.BytesP50), textfmt.Bytes(n.BytesP99), n.Sent, n.Lost, n.Held, n.QueueDepth)
		if n.WorstClient != "" {
			line("  busiest  %s, whose own p99 is %s per tick", n.WorstClient, textfmt.Bytes(n.BytesP99Worst))
		}
		if n.Refused > 0 {
			line("  REFUSED  %s; the first was %s", textfmt.Count(n.Refused, "durable event"), describeRefusal(n.FirstRefusal))
		}
	}
	if m.Attacks > 0 {
		line("  attacks  %d, of which %d landed", m.Attacks, m.Hits)
	}
	waits := fmt.Sprintf("spin %d and executor wait %d (simulated turns)", m.Spin, m.ExecutorWait)
	if t := m.Measured; t != nil {
		waits = fmt.Sprintf("spin %d µs and executor wait %d µs (measured), query time %d µs", t.Spin, t.ExecutorWait, t.Query)
	}
	line("  costs    %s, depot depth %d, suppressed %d, scan repairs %d", waits, m.DepotDepth, m.Suppressed, m.ScanRepairs)
	line("  oracle   %s", map[analysis.Coverage]string{
		analysis.Full:    "checked every pair on every tick" + textfmt.Either(m.Network != nil, ", and every client after a loss-free drain", ""),
		analysis.Sampled: fmt.Sprintf("checked %d players at a time; raise oracle.full to check all of them", oracle.SamplePlayers),
		analysis.Off:     "off, so nothing was checked against brute force",
	}[c.Oracle])

	if c.Differs != nil {
		line("  replay   first differs from the recording on tick %d", *c.Differs)
	}

	c.writeFailedRoutes(line)
	failing := c.writeFindings(line)
	if len(c.Failed) > 0 {
		line("")
	}
	writeFailedExpectations(&out, c.Name, c.Failed)

	line("")
	line("%s", c.summary(failing))
	return out.String()
}

// summary is the last line of the report, given how many findings fail the check.
func (c Check) summary(failing int) string {
	summary := verdict(c.OK, failing)
	if tolerated := len(c.Findings) - failing; tolerated > 0 {
		summary += fmt.Sprintf(", and %d that the strategy tolerates", tolerated)
	}
	if c.Expectations > 0 {
		summary += fmt.Sprintf("; %d of %s held", c.Expectations-len(c.Failed), textfmt.Count(c.Expectations, "expectation"))
	}
	return summary
}

// describeFailedRoutes describes the first few navigate steps that had no way to their targets. Each
// description is a list of clauses: the problem, and then where the entity stops.
func (c Check) describeFailedRoutes() (descriptions [][]string) {
	const listed = 12
	point := func(p [3]float64) string { return fmt.Sprintf("[%.9g, %.9g, %.9g]", p[0], p[1], p[2]) }
	for _, r := range c.FailedRoutes[:min(listed, len(c.FailedRoutes))] {
		var problem, where string
		switch r.Status {
		case engine.RouteSearchLimit:
			problem, where = "found no way to", "the search was too large and gave up; the nearest point that it found is"
		case engine.RouteBlocked:
			problem, where = "is blocked on its way to", "it is stuck at"
		default:
			problem, where = "has no way to", "the nearest point that it can reach is"
		}
		descriptions = append(descriptions, []string{
			fmt.Sprintf("%s: %s %s %s", tickRange(analysis.Finding{From: r.From, To: &r.To}), r.Entity, problem, point(r.Target)),
			fmt.Sprintf("%s %s, which is %s short", where, point(r.Nearest), textfmt.Distance(math.Round(100*r.Short))),
		})
	}
	if more := len(c.FailedRoutes) - listed; more > 0 {
		descriptions = append(descriptions, []string{fmt.Sprintf("… and %d more with no way, which --json lists", more)})
	}
	return descriptions
}

func (c Check) writeFailedRoutes(line func(string, ...any)) {
	if len(c.FailedRoutes) > 0 {
		line("")
	}
	for _, clauses := range c.describeFailedRoutes() {
		for i, clause := range clauses {
			line("%s%s", strings.Repeat("  ", i), clause)
		}
	}
}

// writeFindings lists the first few findings, with the tolerated findings last.
// It returns how many findings fail the check.
func (c Check) writeFindings(line func(string, ...any)) int {
	const listed = 12
	var failing, tolerated []analysis.Finding
	kinds := map[string]int{}
	for _, f := range c.Findings {
		if kinds[f.Layer+" "+f.Kind]++; f.Tolerated {
			tolerated = append(tolerated, f)
		} else {
			failing = append(failing, f)
		}
	}
	if len(c.Findings) > 0 {
		line("")
	}
	for _, f := range slices.Concat(failing, tolerated)[:min(listed, len(c.Findings))] {
		line("%s: %s %s %s%s", tickRange(f), f.Layer, f.Kind, f.Who, textfmt.Either(f.Tolerated, " (tolerated)", ""))
		line("  %s", f.Cause)
	}
	if len(c.Findings) > listed {
		var counts []string
		for _, kind := range slices.Sorted(maps.Keys(kinds)) {
			counts = append(counts, fmt.Sprint(kinds[kind], " ", kind))
		}
		line("… and %d more, which --json lists. In all: %s", len(c.Findings)-listed, strings.Join(counts, ", "))
	}
	return len(failing)
}

func describeRefusal(r analysis.Refusal) string {
	cause := "has no client, and has no owner with a client"
	if r.Full {
		cause = fmt.Sprintf("is at the limit of %d waiting events", replication.MaxEvents)
	}
	return fmt.Sprintf("the %v %q on tick %d: %s %s", r.Kind, r.Text, r.Tick, r.Client, cause)
}
