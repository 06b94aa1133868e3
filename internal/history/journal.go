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
	"aoiviz/internal/explain"
)

// A Timeline keeps about 48 MB of events, and as much of findings.
const (
	maxEvents   = 4_000_000
	maxFindings = 200_000
)

// On a tick with more message receipts than this, only a count for each client is kept.
const maxReceipts = 1000

// journal builds the Timeline, and keeps a filtered copy of it up to date.
type journal struct {
	all, filtered Timeline
	serialNames   []int32 // by Serial: the index of the id in Timeline.names
	slotNames     []int32 // likewise, by Slot
	nameIndex     map[string]int32
	checker       explain.Checker
}

func (j *journal) add(f *engine.Frame, a *audit.Auditor) {
	t := &j.all
	step := t.totalsBefore(len(t.Steps))
	step.Tick, step.Alive, step.Busy = f.Tick, f.Alive, len(f.Range.Relocations)+len(f.Range.Events) > 0
	step.QueryTime = f.QueryTime
	step.BytesP50, step.BytesP99 = percentiles(f.Net)
	if len(f.Net.Sent) > 0 {
		busiest := slices.MaxFunc(f.Net.Sent, func(a, b replication.Transmission) int { return len(a.Bytes) - len(b.Bytes) })
		step.BytesMax, step.BusiestClient = len(busiest.Bytes), busiest.Receiver.ID()
	}
	addEvents := func(kind Kind, observer, subject int32, count int) {
		for step.Events[kind] += count; count > 0 && len(t.events) < maxEvents; count -= math.MaxUint16 + 1 {
			t.events = append(t.events, packedEvent{observer, subject, kind, uint16(min(count-1, math.MaxUint16))})
		}
		t.Full = t.Full || count > 0
	}
	addEvent := func(kind Kind, observer, subject string) { addEvents(kind, j.intern(observer), j.intern(subject), 1) }
	j.internEntities(f)
	visitPairEvents(f, func(kind Kind, pair world.Pair) {
		addEvents(kind, j.slotNames[pair.Observer], j.slotNames[pair.Subject], 1)
	})
	for _, c := range f.Net.Changes {
		addEvent(ClientLeave+Kind(c.Kind), c.Client, cmp.Or(c.Subject, c.Client))
	}
	if a != nil {
		for _, event := range a.Events {
			addEvent(ReportedLeave+Kind(event.Kind), event.Observer, event.Subject)
		}
	}
	j.addReceipts(f, addEvents)

	ended := f.Oracle.Ended
	if a != nil {
		ended = slices.DeleteFunc(slices.Clone(ended), func(f oracle.Finding) bool {
			if !f.Tolerated || f.Layer != world.LayerReported {
				return false
			}
			step.lateEvents++
			return step.lateEvents > audit.MaxTolerated
		})
	}
	step.EndedFindings += len(ended)
	if room := maxFindings - len(t.Ended); len(ended) > room {
		ended, t.Full = ended[:room], true
	}
	t.Ended, t.Open = append(t.Ended, ended...), slices.Clone(f.Oracle.Open)
	step.events, step.ended = len(t.events), len(t.Ended)
	t.Steps = append(t.Steps, step)
}

// internEntities finds the name of every entity, so that a crowd's events need no hashing. It checks
// each slot, because the timeline can go back to a step at which a slot held another entity.
func (j *journal) internEntities(f *engine.Frame) {
	for slot := range f.World.Entities {
		e := &f.World.Entities[slot]
		if slot == len(j.slotNames) {
			j.slotNames = append(j.slotNames, j.intern(e.ID))
		} else if j.all.names[j.slotNames[slot]] != e.ID {
			j.slotNames[slot] = j.intern(e.ID)
		}
	}
	for _, s := range f.Spawned {
		serial := f.World.Entities[s].Serial
		j.serialNames = append(j.serialNames, make([]int32, max(int(serial)+1-len(j.serialNames), 0))...)
		j.serialNames[serial] = j.slotNames[s]
	}
}

// addReceipts records what happened to each of a Frame's messages.
func (j *journal) addReceipts(f *engine.Frame, addEvents func(kind Kind, client, subject int32, count int)) {
	var counts [replication.Applied + 1]int
	receipts := f.Net.Receipts
	for i := range receipts {
		receipt := &receipts[i]
		client := j.serialNames[receipt.Client]
		if len(receipts) <= maxReceipts {
			addEvents(Sent+Kind(receipt.Fate), client, j.serialNames[receipt.Serial], 1)
			continue
		}
		// The receipts of one client are adjacent.
		if counts[receipt.Fate]++; i+1 == len(receipts) || receipts[i+1].Client != receipt.Client {
			for fate, count := range counts {
				addEvents(Sent+Kind(fate), client, client, count)
			}
			clear(counts[:])
		}
	}
}

// visitPairEvents calls visit for each range event, attack and aoi event of a Frame.
func visitPairEvents(f *engine.Frame, visit func(Kind, world.Pair)) {
	for _, e := range f.Range.Events {
		visit([...]Kind{ranges.Visual: RangeLeave, ranges.Combat: CombatLeave}[e.Channel]+Kind(e.Transition), e.Pair)
		if e.Reason == ranges.Repaired {
			visit(Repaired, e.Pair)
		}
	}
	for _, e := range f.Range.Suppressed {
		visit(Suppressed, e.Pair)
	}
	for _, a := range f.World.Attacks {
		kind := Failed
		if a.Landed {
			kind = Landed
		}
		visit(kind, a.Pair(f.World))
	}
	for _, e := range f.AOI {
		visit(AOILeave+Kind(e.Transition), e.Pair)
	}
}

// intern returns the index of an id in Timeline.names, and adds the id if it is new.
func (j *journal) intern(id string) int32 {
	n, ok := j.nameIndex[id]
	if !ok {
		if j.nameIndex == nil {
			j.nameIndex = map[string]int32{}
		}
		n, j.all.names = int32(len(j.all.names)), append(j.all.names, id)
		j.nameIndex[id] = n
	}
	return n
}

func (j *journal) truncate(step int) {
	if step < len(j.all.Steps) {
		j.checker.Rewind(j.all.Steps[step].Tick)
		j.all.Checks = j.checker.Checks()
	}
	j.all.truncate(step)
	j.filtered.truncate(step)
}

// timeline returns the Timeline, filtered by an id if only is not empty. It filters
// only the steps that were added since the last call.
func (j *journal) timeline(only string) Timeline {
	if only == "" {
		return j.all
	}
	all, t := &j.all, &j.filtered
	if t.Only != only {
		*t = Timeline{Only: only}
	}
	name := j.intern(only)
	involved := func(kept []oracle.Finding, findings []oracle.Finding) []oracle.Finding {
		for i := range findings {
			if f := &findings[i]; f.Observer == only || f.Subject == only {
				kept = append(kept, *f)
			}
		}
		return kept
	}

	for i := len(t.Steps); i < len(all.Steps); i++ {
		from, to, step := all.totalsBefore(i), all.Steps[i], t.totalsBefore(i)
		for _, e := range all.events[from.events:to.events] {
			if e.observer == name || e.subject == name {
				t.events = append(t.events, e)
				step.Events[e.kind] += 1 + int(e.extra)
			}
		}
		t.Ended = involved(t.Ended, all.Ended[from.ended:to.ended])
		step.Tick, step.Alive, step.Busy = to.Tick, to.Alive, to.Busy
		step.BytesP50, step.BytesP99, step.QueryTime = to.BytesP50, to.BytesP99, to.QueryTime
		step.BytesMax, step.BusiestClient = to.BytesMax, to.BusiestClient
		step.events, step.ended, step.EndedFindings = len(t.events), len(t.Ended), len(t.Ended)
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
