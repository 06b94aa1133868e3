package recording

import (
	"cmp"
	"maps"
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// beliefTracker works out what a server believed at the start of a slice. An audit does not
// judge a pair that may have entered before its log began, so without that belief a slice
// would hide every ghost that is older than itself.
//
// The belief is a list of rows, which are played on the slice's first tick: the Enter of every
// pair that was entered, and a Leave for each pair whose finding in the slice shows that it was not.
type beliefTracker struct {
	settings settings.Log
	step     int
	last     map[idPair][]earlierRow // each pair's last row of each layer, before the slice
	despawns map[string]earlierRow   // each id's last despawn row, before the slice

	started bool
	settled map[idPair]bool // pairs whose state is known from rows or from the slice's own events
	rows    []document.ServerEvent
}

type idPair struct{ observer, subject string }

type earlierRow struct {
	document.ServerEvent
	step int
}

func newBeliefTracker(s settings.Log) *beliefTracker {
	return &beliefTracker{settings: s, last: map[idPair][]earlierRow{}, despawns: map[string]earlierRow{}, settled: map[idPair]bool{}}
}

func isTransition(e document.ServerEvent) bool {
	return e.Kind == document.Enter || e.Kind == document.Leave
}

// skip reads the events of a tick before the slice.
func (b *beliefTracker) skip(events []document.ServerEvent) {
	b.step++
	for _, e := range events {
		row, pair := earlierRow{e, b.step}, idPair{e.Observer, e.Subject}
		if e.Kind == document.Despawn {
			b.despawns[e.Subject] = row
		}
		if !isTransition(e) {
			continue
		}
		switch rows, i := b.last[pair], slices.IndexFunc(b.last[pair], func(r earlierRow) bool { return r.Layer == e.Layer }); {
		case i < 0:
			b.last[pair] = append(rows, row)
		case rows[i].step == b.step && rows[i].Kind != e.Kind:
			// Threads may write a tick's rows in any order, so an Enter and a Leave together prove nothing.
			rows[i].Kind, rows[i].Line = document.Leave, e.Line
		default:
			rows[i] = row
		}
	}
}

// add reads a tick of the slice, with the audit's findings on that tick.
func (b *beliefTracker) add(v document.View, events []document.ServerEvent) {
	if !b.started {
		b.start(v, events)
	}
	report := &v.Frame().Oracle
	rows := map[idPair]int{}
	for _, e := range events {
		rows[idPair{e.Observer, e.Subject}]++
	}
	// A duplicate shows the pair's earlier state only if it has no other row of this tick to repeat.
	for _, f := range report.Ended {
		if pair := (idPair{f.Observer, f.Subject}); !f.Kind.Lasting() && rows[pair] == 1 {
			b.settleByFinding(&f)
		}
	}
	for pair := range rows {
		b.settled[pair] = true
	}
	for _, f := range report.Open {
		b.settleByFinding(&f)
	}
}

// start keeps the Enter rows that still hold on the slice's first tick.
func (b *beliefTracker) start(v document.View, events []document.ServerEvent) {
	b.started = true
	ended := map[document.ServerEvent]bool{} // a Leave on the first tick shows by itself that the pair was entered
	for _, e := range events {
		e.Line = 0
		ended[e] = true
	}
	gone := map[string]document.ServerEvent{}
	for pair, rows := range b.last {
		for _, row := range rows {
			leave := document.ServerEvent{Kind: document.Leave, Observer: row.Observer, Subject: row.Subject, Layer: row.Layer}
			if row.Kind != document.Enter || ended[leave] || b.endedByDespawn(row) {
				continue
			}
			b.rows, b.settled[pair] = append(b.rows, row.ServerEvent), true
			if _, alive := v.Lookup(row.Subject); !alive && b.despawns[row.Subject].step >= row.step {
				gone[row.Subject] = b.despawns[row.Subject].ServerEvent
			}
		}
	}
	b.rows = slices.AppendSeq(b.rows, maps.Values(gone))
}

// endedByDespawn reports whether a despawn ended an Enter with no need for a Leave. An
// Enter just after a despawn counts too, because it may be a late row of the old entity.
func (b *beliefTracker) endedByDespawn(enter earlierRow) bool {
	step := b.despawns[enter.Observer].step
	if b.settings.DespawnLeaves {
		step = max(step, b.despawns[enter.Subject].step)
	}
	return step > 0 && step+b.settings.Grace >= enter.step
}

// settleByFinding adds the row that a finding proves, if nothing else gives its pair's state.
func (b *beliefTracker) settleByFinding(f *oracle.Finding) {
	pair := idPair{f.Observer, f.Subject}
	if f.Layer != world.LayerReported || b.settled[pair] {
		return
	}
	row := document.ServerEvent{Kind: document.Leave, Observer: f.Observer, Subject: f.Subject}
	if f.Kind == oracle.Ghost || f.Kind == oracle.DuplicateEnter {
		row.Kind = document.Enter
	}
	for _, earlier := range b.last[pair] {
		row.Line = max(row.Line, earlier.Line)
	}
	b.rows, b.settled[pair] = append(b.rows, row), true
}

// belief returns the rows in the log's order.
func (b *beliefTracker) belief() []document.ServerEvent {
	slices.SortFunc(b.rows, func(x, y document.ServerEvent) int {
		return cmp.Or(cmp.Compare(x.Line, y.Line), cmp.Compare(x.Observer, y.Observer), cmp.Compare(x.Subject, y.Subject), cmp.Compare(x.Layer, y.Layer))
	})
	return b.rows
}
