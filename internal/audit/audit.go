// Package audit checks the Enter and Leave events that a server logged against
// the positions that it logged. A [Rule] says which pairs should be entered.
//
// The audit reports a finding only where the log proves it. A pair that could have
// entered before the log began is not judged. A pair with an entity whose position
// is unknown is checked only for duplicate events.
//
// In this package, o is an observer and s is a subject.
package audit

import (
	"cmp"
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// Finding is a finding on the reported layer, with its likely cause.
type Finding struct {
	oracle.Finding
	Likely Cause // a cause that this finding shows by itself; package incident infers the others
	Line   int   // of the pair's last row before the finding began, or 0
	Step   int   // on which it began, counted from 0
	// Onset describes the tick on which the finding began. A duplicate that follows
	// from an earlier finding of its pair has the Onset of that finding.
	Onset Onset
	// Capped is set if the observer has a cap, so that the fault may lie with another of its subjects.
	Capped bool

	provenTicks int  // how many of its ticks log.tolerance does not excuse
	far         bool // it began with an Enter for a pair that was nowhere near, and has not been near since
	// For its observer and its subject: the position on its first tick was an old one.
	oldPosition [2]bool
}

// MaxTolerated is how many tolerated findings are worth listing. A log whose events lag has a
// tolerated finding for every event.
const MaxTolerated = 10_000

// AppendFindings appends findings to a list of the oracle's findings.
func AppendFindings(list []oracle.Finding, findings []Finding) []oracle.Finding {
	list = slices.Grow(list, len(findings))
	for i := range findings {
		list = append(list, findings[i].Finding)
	}
	return list
}

// Auditor judges a log one tick at a time.
type Auditor struct {
	// The results of the latest Step. They are valid until the next Step.
	Open, Ended []Finding
	Events      []document.ServerEvent // the Enter and Leave rows of the layer that is judged

	settings settings.Settings
	times    *document.Document // names the ticks in a finding's cause
	rule     Rule
	traits   Traits
	grid     gridRule // the Rule's cells, or the default cells if it has none
	columns  columnValues
	judge    rangeJudge

	step       int // counts from 1, so that step 0 means never
	entities   entityTable
	dormant    map[pairKey]pairState // pairs that need no check until they have an event or come near
	nextSerial int
	samples    eventSamples

	roundingVotes votes
	self          SelfEvents

	// Scratch space for the latest Step.
	frame     *engine.Frame
	has       document.Contents
	rows      []eventRow
	pairIndex []int32 // by subject: its index in the current observer's pairs plus 1, or 0
}

// pairKey holds two indexes in Auditor.entities.
type pairKey struct{ observer, subject int32 }

// eventRow is an Enter or Leave row.
type eventRow struct {
	pairKey
	enter bool
	line  int
}

func (r eventRow) isEnter() bool { return r.enter }

// SelfEvents describes the rows in which an entity is its own subject. They are not judged.
type SelfEvents struct {
	Enters   int
	From, To world.Tick
}

// New returns an Auditor that judges by these settings.
func New(s settings.Settings) *Auditor {
	rule := NewRule(s)
	a := &Auditor{
		settings: s, times: &document.Document{}, rule: rule, traits: rule.Traits(),
		entities: entityTable{indexes: map[string]int32{}}, dormant: map[pairKey]pairState{}, columns: newColumnValues(rule),
	}
	a.judge = newRangeJudge(rule, s, &a.entities)
	if a.grid, _ = rule.(gridRule); a.grid == nil {
		a.grid = noCells{gridOf(s)}
	}
	return a
}

// WithClockOf makes the causes of findings give times by a log's own clock. It returns a.
func (a *Auditor) WithClockOf(log *document.Document) *Auditor {
	a.times = log
	return a
}

// Err returns why the rule could not be applied, such as a mistake in an expression.
func (a *Auditor) Err() error {
	if rule, ok := a.rule.(failingRule); ok {
		return rule.Err()
	}
	return nil
}

// SelfEvents returns what the log has shown so far of entities that are entered for themselves.
func (a *Auditor) SelfEvents() SelfEvents { return a.self }

// StepLog is Step for a step of a log. It also gives the rule the columns of that step's rows.
func (a *Auditor) StepLog(f *engine.Frame, log document.EventLog, step int) {
	a.columns.read(log, step)
	a.Step(f, log.Events(step), log.Summary().Has)
}

// Step judges the next tick. The Frame has the positions at the end of that tick.
func (a *Auditor) Step(f *engine.Frame, events []document.ServerEvent, has document.Contents) {
	a.step++
	a.frame, a.has, a.Open, a.Ended = f, has, a.Open[:0], a.Ended[:0]
	a.readEvents(events)
	a.updateEntities()
	a.rule.BeginTick(f.World, a.columns.get)
	a.judge.beginTick(f, a.step)

	a.pairIndex = append(a.pairIndex, make([]int32, len(a.entities.all)-len(a.pairIndex))...)
	rows := a.rows
	for o := range int32(len(a.entities.all)) {
		n := 0
		for n < len(rows) && rows[n].observer == o {
			n++
		}
		if e := &a.entities.all[o]; n > 0 || len(e.pairs) > 0 || e.present() {
			a.judgeObserver(o, rows[:n])
		}
		rows = rows[n:]
	}
}

// readEvents records a tick's spawns and despawns, and sorts its Enters and Leaves by pair.
func (a *Auditor) readEvents(events []document.ServerEvent) {
	a.Events, a.rows = a.Events[:0], a.rows[:0]
	layer := a.traits.JudgedLayer(a.has)
	for _, r := range events {
		switch {
		case r.Kind == document.Spawn:
			a.entities.get(r.Subject).spawned = a.step
		case r.Kind == document.Despawn:
			e := a.entities.get(r.Subject)
			e.despawned, e.vanished = a.step, false
		case r.Layer != document.NoLayer && r.Layer != layer:
		case r.Observer == r.Subject && r.Kind == document.Enter:
			if a.self.Enters++; a.self.Enters == 1 {
				a.self.From = a.frame.Tick
			}
			a.self.To = a.frame.Tick
		case r.Observer != r.Subject:
			a.Events = append(a.Events, r)
			a.rows = append(a.rows, eventRow{pairKey{a.entities.indexOf(r.Observer), a.entities.indexOf(r.Subject)}, r.Kind == document.Enter, r.Line})
		}
	}
	slices.SortStableFunc(a.rows, func(x, y eventRow) int {
		return cmp.Or(cmp.Compare(x.observer, y.observer), cmp.Compare(x.subject, y.subject))
	})
}

// IDs returns how many distinct ids the log has named.
func (a *Auditor) IDs() int { return len(a.entities.all) }

// StateKnown reports whether, on the latest tick, the log gives the position of an
// id or says that it has despawned.
func (a *Auditor) StateKnown(id string) bool {
	n, ok := a.entities.indexes[id]
	return ok && a.entities.all[n].stateKnown()
}

// UnjudgedPairs returns how many pairs were entered when one of their entities
// vanished, and have not been judged since.
func (a *Auditor) UnjudgedPairs() (n int) {
	for _, p := range a.dormant {
		if p.unjudged {
			n++
		}
	}
	return n
}

// HasObserved reports whether an id has been the observer in any row.
func (a *Auditor) HasObserved(id string) bool {
	n, ok := a.entities.indexes[id]
	return ok && a.entities.all[n].hasObserved
}

// Clone returns an independent Auditor that continues from the same tick.
func (a *Auditor) Clone() *Auditor {
	c := New(a.settings).WithClockOf(a.times)
	c.step, c.nextSerial, c.samples = a.step, a.nextSerial, a.samples.clone()
	c.roundingVotes, c.self = a.roundingVotes, a.self
	c.entities.indexes, c.dormant = maps.Clone(a.entities.indexes), maps.Clone(a.dormant)
	c.columns = a.columns.clone()
	c.entities.all, c.entities.bySlot = slices.Clone(a.entities.all), slices.Clone(a.entities.bySlot)
	for i := range c.entities.all {
		pairs := slices.Clone(c.entities.all[i].pairs)
		for j, p := range pairs {
			if p.open != nil {
				pairs[j].open = new(*p.open)
			}
		}
		c.entities.all[i].pairs = pairs
	}
	return c
}

// Bytes estimates the memory of a Clone.
func (a *Auditor) Bytes() int {
	pairs := 2 * len(a.dormant)
	for i := range a.entities.all {
		pairs += len(a.entities.all[i].pairs)
	}
	return len(a.entities.all)*int(unsafe.Sizeof(entity{})+64) + pairs*int(unsafe.Sizeof(pairState{}))
}
