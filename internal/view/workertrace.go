package view

import (
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// WorkerTrace answers questions about the workers' steps in one tick. Its methods take a point
// in the tick as n, the number of steps taken so far. The last step taken is then Steps[n-1].
type WorkerTrace struct{ *ranges.Outcome }

// WorkerSteps returns how many worker steps the tick had.
func (snap *Snapshot) WorkerSteps() int { return len(snap.Workers.Steps) }

// CauseStep returns the number of the step that caused a finding, counted from 1. It returns 0
// if no step of this tick caused the finding.
func (snap *Snapshot) CauseStep(f *oracle.Finding) int {
	if f.From != snap.Tick || f.Layer != world.LayerRange || f.Kind == oracle.WrongHit {
		return 0
	}
	late := f.Race.Late
	for i, s := range slices.Backward(snap.Workers.Steps) {
		if s.Kind != ranges.Fire || s.Channel != f.Channel {
			continue
		}
		if f.Race.Happened() && s.Entity == late.Entity && s.SyncIndex == late.Synced {
			return i + 1
		}
		if !f.Race.Happened() && (s.Entity == f.Pair.Observer || s.Entity == f.Pair.Subject) {
			if fired, _ := snap.Workers.Fired(i + 1); slices.ContainsFunc(fired, func(e ranges.Event) bool { return e.Pair == f.Pair }) {
				return i + 1
			}
		}
	}
	return 0
}

// latest returns a worker's last step among the first n steps.
func (t WorkerTrace) latest(c ranges.Channel, worker, n int) (ranges.Step, bool) {
	for _, s := range slices.Backward(t.Steps[:n]) {
		if s.Channel == c && s.Worker == worker {
			return s, true
		}
	}
	return ranges.Step{}, false
}

// IndexRange returns the first and last Index of this tick's moves on a channel. If there are
// no moves, first is greater than last.
func (t WorkerTrace) IndexRange(c ranges.Channel) (first, last ranges.Index) {
	count := ranges.Index(0)
	for _, r := range t.Relocations {
		if r.Channel == c {
			last, count = max(last, r.Index), count+1
		}
	}
	if s, ok := t.latest(c, 0, len(t.Steps)); ok && count == 0 {
		last = s.SyncIndex
	}
	return last - count + 1, last
}

// SyncIndex returns a worker's SyncIndex after n steps.
func (t WorkerTrace) SyncIndex(c ranges.Channel, worker, n int) ranges.Index {
	if s, ok := t.latest(c, worker, n); ok {
		return s.SyncIndex
	}
	first, _ := t.IndexRange(c)
	return first - 1
}

// Unapplied returns, for each entity that is out of date in a replica, the first move that the
// replica has not applied. The From of that move is where the replica believes the entity is.
func (t WorkerTrace) Unapplied(c ranges.Channel, synced ranges.Index) (moves []ranges.Relocation) {
	seen := map[world.Slot]bool{}
	for _, r := range t.Relocations {
		if r.Channel == c && r.Index > synced && !seen[r.Entity] {
			moves, seen[r.Entity] = append(moves, r), true
		}
	}
	return moves
}

// Fired returns the events that step n fired, and the events that it suppressed.
func (t WorkerTrace) Fired(n int) (events, suppressed []ranges.Event) {
	s := t.Steps[n-1]
	before, _ := t.latest(s.Channel, s.Worker, n-1)
	own := func(events []ranges.Event) []ranges.Event {
		return slices.DeleteFunc(slices.Clone(events), func(e ranges.Event) bool { return e.Channel != s.Channel || int(e.Worker) != s.Worker })
	}
	return own(t.Events[before.Events:s.Events]), own(t.Suppressed[before.Suppressed:s.Suppressed])
}

// SlotState is the state of a slot in the DataDepot.
type SlotState uint8

// The states of a slot.
const (
	SlotUnused SlotState = iota
	SlotReserved
	SlotWritten
)

// Slot returns the state of a depot slot after n steps, and the step that put it in that
// state.
func (t WorkerTrace) Slot(c ranges.Channel, index ranges.Index, n int) (SlotState, ranges.Step) {
	for _, s := range slices.Backward(t.Steps[:n]) {
		if s.Channel == c && s.Index == index && s.Kind == ranges.Reserve {
			return SlotReserved, s
		} else if s.Channel == c && s.Index == index {
			return SlotWritten, s
		}
	}
	return SlotUnused, ranges.Step{}
}

// Replica describes one worker's copy of the world, at one point in a tick.
type Replica struct {
	Worker    int
	SyncIndex ranges.Index
	Unapplied []ranges.Relocation // see [WorkerTrace.Unapplied]
}

// Replica returns the replica to draw: that of the Mode's worker, or else of the worker
// that took the last step. A worker has never applied the move that it is still
// processing, so that move is left out of Unapplied.
func (s *Scene) Replica() Replica {
	trace := s.Snapshot.Workers
	n, step := len(trace.Steps), ranges.Step{Entity: world.Nobody}
	if taken := s.StepsTaken(); taken > 0 {
		n, step = taken, trace.Steps[taken-1]
	}
	worker, chosen := s.Mode.Worker()
	if !chosen {
		worker = step.Worker
	}
	synced := trace.SyncIndex(step.Channel, worker, n)
	return Replica{worker, synced, slices.DeleteFunc(trace.Unapplied(step.Channel, synced), func(r ranges.Relocation) bool {
		return r.Entity == step.Entity && worker == step.Worker
	})}
}
