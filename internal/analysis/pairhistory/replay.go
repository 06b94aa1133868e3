package pairhistory

import (
	"context"
	"fmt"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// step is one step of a log. It is valid until the next step.
type step struct {
	index int
	frame *engine.Frame
	rule  *audit.LogRule
	log   document.EventLog
	layer document.Layer        // that the rule judges
	slots map[string]world.Slot // of the live entities
}

// replay calls visit for each step of a log, up to and including last.
func replay(ctx context.Context, doc *document.Document, last int, visit func(*step)) error {
	log, ok := doc.EventLog()
	if !ok {
		return fmt.Errorf("%s is not a log, so it has no server events", doc.Name)
	}
	s := step{rule: audit.NewLogRule(doc.Settings, log), log: log, slots: map[string]world.Slot{}}
	s.layer = s.rule.Traits().JudgedLayer(log.Summary().Has)
	for s.index, s.frame = range analysis.PositionFrames(doc) {
		if s.index > last || ctx.Err() != nil {
			break
		}
		for _, slot := range s.frame.Despawned {
			delete(s.slots, s.frame.ID(slot))
		}
		for _, slot := range s.frame.Spawned {
			s.slots[s.frame.ID(slot)] = slot
		}
		s.rule.Step(s.frame, s.index)
		visit(&s)
	}
	return ctx.Err()
}

// transitions yields the step's Enters and Leaves that an audit judges.
func (s *step) transitions(yield func(document.ServerEvent) bool) {
	for _, e := range s.log.Events(s.index) {
		judged := e.Kind <= document.Enter && e.Observer != e.Subject && (e.Layer == document.NoLayer || e.Layer == s.layer)
		if judged && !yield(e) {
			return
		}
	}
}

// pair reports false unless both entities are alive.
func (s *step) pair(observer, subject string) (audit.Pair, bool) {
	observerSlot, hasObserver := s.slots[observer]
	subjectSlot, hasSubject := s.slots[subject]
	if !hasObserver || !hasSubject {
		return audit.Pair{}, false
	}
	return audit.PairIn(s.frame.World, observerSlot, subjectSlot), true
}
