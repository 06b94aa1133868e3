// Package audit holds the Enter and Leave events that a server logged against
// the positions that it logged.
//
// It accuses only where the log is proof. A pair that could have entered before
// the log began is unknown, and one with an entity whose position is not known
// can only be caught repeating itself.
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

// Finding is one on the reported layer, with what probably lies behind it.
type Finding struct {
	oracle.Finding
	Likely Cause
	Origin world.Tick // when that happened; at most From
	Line   int        // of the pair's last row before it, or 0
}

// Auditor follows a log from tick to tick.
type Auditor struct {
	log              settings.Log
	enterCm, leaveCm int32
	grid             ranges.Rule

	step                int // counted from 1, so that 0 is never
	numbers             map[string]int32
	entities            []entity
	bySlot              []int32
	dormant             map[key]pair // those that positions say nothing about
	serials             int
	rounding, teleports votes
	fit                 fit

	// Of the latest tick.
	Open, Ended []Finding
	Heard       []document.ServerEvent // the Enter and Leave rows of the layer that is judged
	frame       *engine.Frame
	has         document.Contents
	rows        []heard
	index       index
	places      []int32 // by entity: one more than where it is in the observer's pairs
}

type key struct{ observer, subject int32 }

// heard is an Enter or Leave row.
type heard struct {
	key
	enter bool
	line  int
}

func (h heard) isEnter() bool { return h.enter }

// New returns an Auditor that judges by these settings.
func New(s settings.Settings) *Auditor {
	return &Auditor{
		log: s.Log, enterCm: s.Engine.Interest.EnterCm, leaveCm: s.Engine.Interest.LeaveCm, grid: s.Engine.Rule(),
		numbers: map[string]int32{}, dormant: map[key]pair{},
	}
}

// Step judges the next tick, given where its commands left things and what its rows said.
func (a *Auditor) Step(f *engine.Frame, reports []document.ServerEvent, has document.Contents) {
	a.step++
	a.frame, a.has, a.Open, a.Ended, a.Heard, a.rows = f, has, a.Open[:0], a.Ended[:0], a.Heard[:0], a.rows[:0]
	layer := a.layer()
	for _, r := range reports {
		switch {
		case r.Kind == document.Spawn:
			a.entity(r.Subject).spawned = a.step
		case r.Kind == document.Despawn:
			e := a.entity(r.Subject)
			e.despawned, e.vanished = a.step, false
		case (r.Layer == document.NoLayer || r.Layer == layer) && r.Observer != r.Subject:
			a.Heard = append(a.Heard, r)
			a.rows = append(a.rows, heard{key{a.number(r.Observer), a.number(r.Subject)}, r.Kind == document.Enter, r.Line})
		}
	}
	slices.SortStableFunc(a.rows, func(x, y heard) int {
		return cmp.Or(cmp.Compare(x.observer, y.observer), cmp.Compare(x.subject, y.subject))
	})
	a.track()
	a.index.fill(a)

	a.places = append(a.places, make([]int32, len(a.entities)-len(a.places))...)
	rows := a.rows
	for o := range int32(len(a.entities)) {
		n := 0
		for n < len(rows) && rows[n].observer == o {
			n++
		}
		if e := &a.entities[o]; n > 0 || len(e.pairs) > 0 || e.present() {
			a.judge(o, rows[:n])
		}
		rows = rows[n:]
	}
}

// layer picks one, where the log is the events command's and has several.
func (a *Auditor) layer() document.Layer {
	wanted := []document.Layer{document.AOILayer, document.ClientLayer, document.RangeLayer}
	if a.log.Rule == settings.ByCells {
		wanted = []document.Layer{document.RangeLayer, document.AOILayer, document.ClientLayer}
	}
	return wanted[max(slices.IndexFunc(wanted, func(l document.Layer) bool { return a.has.Events[l] }), 0)]
}

// IDs returns how many distinct ids the log has named.
func (a *Auditor) IDs() int { return len(a.entities) }

// Accounts reports whether the log says, as of the latest tick, where an id is or that it is gone.
func (a *Auditor) Accounts(id string) bool {
	n, known := a.numbers[id]
	return known && a.entities[n].accounted()
}

// Stranded returns how many pairs were entered when one of them vanished, and have not been judged since.
func (a *Auditor) Stranded() (n int) {
	for _, p := range a.dormant {
		if p.stranded {
			n++
		}
	}
	return n
}

// Observes reports whether an id has been the observer in any row.
func (a *Auditor) Observes(id string) bool {
	n, known := a.numbers[id]
	return known && a.entities[n].observes
}

// Clone returns an Auditor that carries on from the same tick, independently.
func (a *Auditor) Clone() *Auditor {
	c := &Auditor{
		log: a.log, enterCm: a.enterCm, leaveCm: a.leaveCm, grid: a.grid, step: a.step, serials: a.serials,
		rounding: a.rounding, teleports: a.teleports, fit: a.fit.clone(),
		numbers: maps.Clone(a.numbers), entities: slices.Clone(a.entities), bySlot: slices.Clone(a.bySlot), dormant: maps.Clone(a.dormant),
	}
	for i := range c.entities {
		pairs := slices.Clone(c.entities[i].pairs)
		for j, p := range pairs {
			if p.wrong != nil {
				pairs[j].wrong = new(*p.wrong)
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
	return len(a.entities)*int(unsafe.Sizeof(entity{})+64) + pairs*int(unsafe.Sizeof(pair{}))
}
