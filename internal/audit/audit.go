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
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// Finding is a finding on the reported layer, with its likely cause.
type Finding struct {
	oracle.Finding
	Likely Cause
	Origin world.Tick // when the cause happened; at most From
	Line   int        // of the pair's last row before the finding began, or 0
}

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
	rule     Rule
	traits   Traits
	grid     ranges.Rule // the cells that races are inferred from, whatever the Rule

	step       int // counts from 1, so that step 0 means never
	indexes    map[string]int32
	entities   []entity
	bySlot     []int32               // the index in entities of each world.Slot
	dormant    map[pairKey]pairState // pairs that need no check until they have an event or come near
	nextSerial int
	samples    eventSamples

	roundingVotes, teleportVotes votes

	// Scratch space for the latest Step.
	frame      *engine.Frame
	has        document.Contents
	rows       []eventRow
	neighbours neighbourGrid
	pairIndex  []int32 // by subject: its index in the current observer's pairs plus 1, or 0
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

// New returns an Auditor that judges by these settings.
func New(s settings.Settings) *Auditor {
	rule := NewRule(s)
	return &Auditor{
		settings: s, rule: rule, traits: rule.Traits(), grid: s.Engine.Rule(), neighbours: newNeighbourGrid(rule, s),
		indexes: map[string]int32{}, dormant: map[pairKey]pairState{},
	}
}

// Step judges the next tick. The Frame has the positions at the end of that tick.
func (a *Auditor) Step(f *engine.Frame, events []document.ServerEvent, has document.Contents) {
	a.step++
	a.frame, a.has, a.Open, a.Ended = f, has, a.Open[:0], a.Ended[:0]
	a.readEvents(events)
	a.updateEntities()
	a.neighbours.rebuild(f.World.Bodies, a.bySlot)

	a.pairIndex = append(a.pairIndex, make([]int32, len(a.entities)-len(a.pairIndex))...)
	rows := a.rows
	for o := range int32(len(a.entities)) {
		n := 0
		for n < len(rows) && rows[n].observer == o {
			n++
		}
		if e := &a.entities[o]; n > 0 || len(e.pairs) > 0 || e.present() {
			a.judgeObserver(o, rows[:n])
		}
		rows = rows[n:]
	}
}

// readEvents records a tick's spawns and despawns, and sorts its Enters and Leaves by pair.
func (a *Auditor) readEvents(events []document.ServerEvent) {
	a.Events, a.rows = a.Events[:0], a.rows[:0]
	layer := a.judgedLayer()
	for _, r := range events {
		switch {
		case r.Kind == document.Spawn:
			a.entity(r.Subject).spawned = a.step
		case r.Kind == document.Despawn:
			e := a.entity(r.Subject)
			e.despawned, e.vanished = a.step, false
		case (r.Layer == document.NoLayer || r.Layer == layer) && r.Observer != r.Subject:
			a.Events = append(a.Events, r)
			a.rows = append(a.rows, eventRow{pairKey{a.indexOf(r.Observer), a.indexOf(r.Subject)}, r.Kind == document.Enter, r.Line})
		}
	}
	slices.SortStableFunc(a.rows, func(x, y eventRow) int {
		return cmp.Or(cmp.Compare(x.observer, y.observer), cmp.Compare(x.subject, y.subject))
	})
}

// judgedLayer picks one layer, because a log from the events command may have several.
func (a *Auditor) judgedLayer() document.Layer {
	layers := a.traits.Layers
	return layers[max(slices.IndexFunc(layers, func(l document.Layer) bool { return a.has.Events[l] }), 0)]
}

// IDs returns how many distinct ids the log has named.
func (a *Auditor) IDs() int { return len(a.entities) }

// StateKnown reports whether, on the latest tick, the log gives the position of an
// id or says that it has despawned.
func (a *Auditor) StateKnown(id string) bool {
	n, ok := a.indexes[id]
	return ok && a.entities[n].stateKnown()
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
	n, ok := a.indexes[id]
	return ok && a.entities[n].hasObserved
}

// Clone returns an independent Auditor that continues from the same tick.
func (a *Auditor) Clone() *Auditor {
	c := New(a.settings)
	c.step, c.nextSerial, c.samples = a.step, a.nextSerial, a.samples.clone()
	c.roundingVotes, c.teleportVotes = a.roundingVotes, a.teleportVotes
	c.indexes, c.dormant = maps.Clone(a.indexes), maps.Clone(a.dormant)
	c.entities, c.bySlot = slices.Clone(a.entities), slices.Clone(a.bySlot)
	for i := range c.entities {
		pairs := slices.Clone(c.entities[i].pairs)
		for j, p := range pairs {
			if p.open != nil {
				pairs[j].open = new(*p.open)
			}
		}
		c.entities[i].pairs = pairs
	}
	return c
}

// Bytes estimates the memory of a Clone.
func (a *Auditor) Bytes() int {
	pairs := 2 * len(a.dormant)
	for i := range a.entities {
		pairs += len(a.entities[i].pairs)
	}
	return len(a.entities)*int(unsafe.Sizeof(entity{})+64) + pairs*int(unsafe.Sizeof(pairState{}))
}
