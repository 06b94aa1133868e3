package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"aoiviz/engine/oracle"
	"aoiviz/internal/textfmt"
)

// String writes the result for people.
func (c *Check) String() string {
	var out textfmt.Page
	line, m := out.Line, c.Metrics

	line("%s: %s, %s, strategy %s, hash %s", c.name, textfmt.Count(c.Ticks, "tick"), textfmt.Count(c.Entities, "entity"), c.Strategy, c.Hash)
	line("  range    %d enter, %d leave, from %s", m.RangeEnters, m.RangeLeaves, textfmt.Count(m.Relocations, "relocation"))
	line("  aoi      %d enter, %d leave, from %s of %d candidates", m.AOIEnters, m.AOILeaves, textfmt.Count(m.PairsChecked, "check"), m.Candidates)
	if n := m.Network; n != nil {
		line("  client   %d enter, %d leave, %s, %s; revoked within %s",
			n.ClientEnters, n.ClientLeaves, textfmt.Count(n.Rewards, "reward"), textfmt.Count(n.Resyncs, "resync"), textfmt.Count(n.RevocationDelay, "tick"))
		line("  net      %d bytes (a client a tick: p50 %d, p99 %d); %d sent, %d lost, %d held back; queue depth %d",
			n.Bytes, n.BytesP50, n.BytesP99, n.Sent, n.Lost, n.Held, n.QueueDepth)
		if n.Refused > 0 {
			line("  REFUSED  %s; the first was %s", textfmt.Count(n.Refused, "durable event"), n.firstRefusal)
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
	line("  oracle   %s", map[Coverage]string{
		Full:    "checked every pair on every tick" + textfmt.Either(m.Network != nil, ", and every client after a loss-free drain", ""),
		Sampled: fmt.Sprintf("followed %d players at a time; raise oracle.full to check all", oracle.SamplePlayers),
		Off:     "off, so nothing was checked against brute force",
	}[c.Oracle])

	if c.Differs != nil {
		line("  replay   first differs from the recording on tick %d", *c.Differs)
	}

	faults := c.writeFindings(line)
	if len(c.Failed) > 0 {
		line("")
	}
	for _, x := range c.Failed {
		line("%s", x.describe(c.name))
	}

	verdict := textfmt.Either(c.OK, "ok", "FAILED") + ": " + textfmt.Count(faults, "finding")
	if tolerated := len(c.Findings) - faults; tolerated > 0 {
		verdict += fmt.Sprintf(", and %d that the strategy tolerates", tolerated)
	}
	if c.Expectations > 0 {
		verdict += fmt.Sprintf("; %d of %s held", c.Expectations-len(c.Failed), textfmt.Count(c.Expectations, "expectation"))
	}
	line("")
	line("%s", verdict)
	return out.String()
}

// writeFindings lists the first findings, those that fail the check before the
// tolerated ones, and returns how many fail it.
func (c *Check) writeFindings(line func(string, ...any)) (faults int) {
	const listed = 12
	var failing, tolerated []Finding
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
		f.write(line)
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

func (f Finding) write(line func(string, ...any)) {
	line("%s: %s %s %s%s", f.span(), f.Layer, f.Kind, f.who, textfmt.Either(f.Tolerated, " (tolerated)", ""))
	line("  %s", f.Cause)
}

func (f Finding) span() string {
	switch {
	case f.To == nil:
		return fmt.Sprintf("tick %d to the end", f.From)
	case *f.To == f.From:
		return fmt.Sprintf("tick %d", f.From)
	}
	return fmt.Sprintf("ticks %d to %d", f.From, *f.To)
}
