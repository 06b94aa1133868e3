// Package pairhistory follows pairs through a server's log. [Trace] gives one pair's distance
// over time, and [Scatter] gives where the Enters and Leaves of all pairs fired.
package pairhistory

import (
	"cmp"
	"context"
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// A History has at most about this many samples, and this many raw lines of events.
const maxSamples, maxEventRows = 2000, 200

// Query says which pair to follow, and for how long.
type Query struct {
	Observer, Subject string
	First, Last       int // steps, both included
	// Findings are the findings of the log's audit. Those of other pairs are ignored.
	Findings []*oracle.Finding
}

// History is what happened to one pair.
type History struct {
	Observer, Subject string
	From, To          world.Tick
	Samples           []Sample         // by tick
	Marks             []Mark           // by tick
	Wrong             []oracle.Finding // the pair's findings that fail, and that overlap From to To
	// Rows has the pair's latest events up to To, and the positions on both sides of the tick on which
	// each wrong stretch began. It is empty unless the log is a [document.RawLog].
	Rows []document.RawRow
}

// Sample is the pair on one tick.
type Sample struct {
	Tick    world.Tick
	Present bool // both entities are in the world; otherwise the other fields are 0
	// DistanceCm is on the ground. The limits are in the subject's direction, and
	// each may be [audit.NoLimit]. See [audit.Distances].
	DistanceCm, EnterCm, LeaveCm float64
}

// Mark is an Enter or a Leave that the server fired for the pair.
type Mark struct {
	document.ServerEvent
	Sample
}

// Trace follows a pair through a log, and judges it by the Document's settings.
func Trace(ctx context.Context, doc *document.Document, q Query) (*History, error) {
	q.First, q.Last = max(q.First, 0), min(q.Last, doc.Steps()-1)
	h := &History{Observer: q.Observer, Subject: q.Subject, From: doc.Tick(q.First), To: doc.Tick(q.Last)}
	stride := (q.Last-q.First)/maxSamples + 1
	err := replay(ctx, doc, q.Last, func(s *step) {
		if s.index < q.First {
			return
		}
		marks := len(h.Marks)
		for event := range s.transitions {
			if event.Observer == q.Observer && event.Subject == q.Subject {
				h.Marks = append(h.Marks, Mark{event, h.sample(s)})
			}
		}
		if (s.index-q.First)%stride == 0 || len(h.Marks) > marks {
			h.Samples = append(h.Samples, h.sample(s))
		}
	})
	if err != nil {
		return nil, err
	}
	for _, f := range q.Findings {
		if f.Observer == q.Observer && f.Subject == q.Subject && !f.Tolerated && f.To >= h.From && f.From <= h.To {
			h.Wrong = append(h.Wrong, *f)
		}
	}
	if log, ok := doc.Source.(document.RawLog); ok {
		h.readRows(doc, log, q.Last)
	}
	return h, nil
}

func (h *History) sample(s *step) Sample {
	sample := Sample{Tick: s.frame.Tick}
	if pair, ok := s.pair(h.Observer, h.Subject); ok {
		sample.Present = true
		sample.DistanceCm, sample.EnterCm, sample.LeaveCm = audit.Distances(s.rule.Rule, pair)
	}
	return sample
}

func (h *History) readRows(doc *document.Document, log document.RawLog, last int) {
	const maxStretches, maxMoveRows = 10, 12
	query := document.RowQuery{Observer: h.Observer, Subject: h.Subject, SkipMoves: true, Last: last, Limit: maxEventRows}
	h.Rows = log.Rows(query)
	for _, f := range h.Wrong[:min(len(h.Wrong), maxStretches)] {
		began := doc.StepAt(f.From)
		query.SkipMoves, query.First, query.Last, query.Limit = false, max(began-1, 0), began, maxMoveRows
		h.Rows = append(h.Rows, log.Rows(query)...)
	}
	slices.SortFunc(h.Rows, func(a, b document.RawRow) int {
		return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	h.Rows = slices.Compact(h.Rows)
}
