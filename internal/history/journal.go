package history

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
)

// About 48 MB of each.
const (
	maxMarks    = 4_000_000
	maxFindings = 200_000
)

// A tick with more news of messages than this keeps only a count for each client.
const maxReceipts = 1000

// journal builds the Timeline, and keeps a filtered one in step with it.
type journal struct {
	all, filtered Timeline
	ids           []string // by Serial
	nameOf        map[string]int32
}

func (j *journal) add(f *engine.Frame, a *audit.Auditor) {
	t := &j.all
	step := t.before(len(t.Steps))
	step.Tick, step.Alive, step.Busy = f.Tick, f.Alive, len(f.Range.Relocations)+len(f.Range.Events) > 0
	step.QueryTime = f.QueryTime
	step.BytesP50, step.BytesP99 = percentiles(f.Net)
	several := func(kind Kind, observer, subject string, count int) {
		for step.Events[kind] += count; count > 0 && len(t.marks) < maxMarks; count -= math.MaxUint16 + 1 {
			t.marks = append(t.marks, mark{j.name(observer), j.name(subject), kind, uint16(min(count-1, math.MaxUint16))})
		}
		t.Full = t.Full || count > 0
	}
	note := func(kind Kind, observer, subject string) { several(kind, observer, subject, 1) }
	for kind, pair := range events(f) {
		note(kind, f.ID(pair.Observer), f.ID(pair.Subject))
	}
	for _, c := range f.Net.Changes {
		note(ClientLeave+Kind(c.Kind), c.Client, cmp.Or(c.Subject, c.Client))
	}
	if a != nil {
		for _, event := range a.Events {
			note(ReportedLeave+Kind(event.Kind), event.Observer, event.Subject)
		}
	}
	j.mail(f, several)

	ended := f.Oracle.Ended
	step.Faults += len(ended)
	if room := maxFindings - len(t.Ended); len(ended) > room {
		ended, t.Full = ended[:room], true
	}
	t.Ended, t.Open = append(t.Ended, ended...), slices.Clone(f.Oracle.Open)
	step.marks, step.ended = len(t.marks), len(t.Ended)
	t.Steps = append(t.Steps, step)
}

// mail notes what became of a Frame's messages.
func (j *journal) mail(f *engine.Frame, note func(kind Kind, client, subject string, count int)) {
	for _, s := range f.Spawned {
		e := &f.World.Entities[s]
		j.ids = append(j.ids, make([]string, max(int(e.Serial)+1-len(j.ids), 0))...)
		j.ids[e.Serial] = e.ID
	}
	var counts [replication.Applied + 1]int
	receipts := f.Net.Receipts
	for i, receipt := range receipts {
		client := j.ids[receipt.Client]
		if len(receipts) <= maxReceipts {
			note(Sent+Kind(receipt.Fate), client, j.ids[receipt.Serial], 1)
			continue
		}
		// Each client's come together.
		if counts[receipt.Fate]++; i+1 == len(receipts) || receipts[i+1].Client != receipt.Client {
			for fate, count := range counts {
				note(Sent+Kind(fate), client, client, count)
			}
			clear(counts[:])
		}
	}
}

// events yields all that a Frame says of pairs. Its consumer never stops early.
func events(f *engine.Frame) func(func(Kind, world.Pair) bool) {
	return func(yield func(Kind, world.Pair) bool) {
		for _, e := range f.Range.Events {
			yield([...]Kind{ranges.Visual: RangeLeave, ranges.Combat: CombatLeave}[e.Channel]+Kind(e.Transition), e.Pair)
			if e.Reason == ranges.Repaired {
				yield(Repaired, e.Pair)
			}
		}
		for _, e := range f.Range.Suppressed {
			yield(Suppressed, e.Pair)
		}
		for _, a := range f.World.Attacks {
			kind := Failed
			if a.Landed {
				kind = Landed
			}
			yield(kind, a.Pair(f.World))
		}
		for _, e := range f.AOI {
			yield(AOILeave+Kind(e.Transition), e.Pair)
		}
	}
}

func (j *journal) name(id string) int32 {
	n, ok := j.nameOf[id]
	if !ok {
		if j.nameOf == nil {
			j.nameOf = map[string]int32{}
		}
		n, j.all.names = int32(len(j.all.names)), append(j.all.names, id)
		j.nameOf[id] = n
	}
	return n
}

func (j *journal) truncate(step int) {
	j.all.truncate(step)
	j.filtered.truncate(step)
}

// timeline filters only the steps that are new since it was last asked.
func (j *journal) timeline(only string) Timeline {
	if only == "" {
		return j.all
	}
	all, t := &j.all, &j.filtered
	if t.Only != only {
		*t = Timeline{Only: only}
	}
	name := j.name(only)
	involved := func(kept []oracle.Finding, findings []oracle.Finding) []oracle.Finding {
		for i := range findings {
			if f := &findings[i]; f.Observer == only || f.Subject == only {
				kept = append(kept, *f)
			}
		}
		return kept
	}

	for i := len(t.Steps); i < len(all.Steps); i++ {
		from, to, step := all.before(i), all.Steps[i], t.before(i)
		for _, m := range all.marks[from.marks:to.marks] {
			if m.observer == name || m.subject == name {
				t.marks = append(t.marks, m)
				step.Events[m.kind] += 1 + int(m.more)
			}
		}
		t.Ended = involved(t.Ended, all.Ended[from.ended:to.ended])
		step.Tick, step.Alive, step.Busy = to.Tick, to.Alive, to.Busy
		step.BytesP50, step.BytesP99, step.QueryTime = to.BytesP50, to.BytesP99, to.QueryTime
		step.marks, step.ended, step.Faults = len(t.marks), len(t.Ended), len(t.Ended)
		t.Steps = append(t.Steps, step)
	}
	t.Open, t.Full, t.names, t.Differs, t.Fit = involved(nil, all.Open), all.Full, all.names, all.Differs, all.Fit
	t.Checks = all.Checks
	return *t
}

// percentiles returns the median and the 99th percentile of the bytes sent to a client.
func percentiles(o *replication.Outcome) (p50, p99 int) {
	if len(o.Sent) == 0 {
		return 0, 0
	}
	sizes := make([]int, len(o.Sent))
	for i, t := range o.Sent {
		sizes[i] = len(t.Bytes)
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2], sizes[len(sizes)*99/100]
}
