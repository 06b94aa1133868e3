package explore

import (
	"context"
	"encoding/binary"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Past these limits, there are too many orders to try them all.
const (
	maxMoves  = 12  // in a tick, on each channel
	maxStates = 256 // distinct states after a tick
)

// tryAll tries every schedule, and reports false if there are too many.
//
// It is a breadth-first search, one tick at a time, that merges equal states. Replicas
// converge between ticks, so the only lasting effect of a schedule is the events that
// the players received. Schedules that left the players in the same state continue as one.
func (s *search) tryAll(ctx context.Context) bool {
	contested, feasible := s.findContestedTicks(ctx)
	if !feasible {
		return false
	}
	s.result.Schedules = 1
	states := []*trial{{engine: engine.New(s.Config)}}
	for step := range s.Steps {
		var next stateSet
		for _, t := range states {
			if ctx.Err() != nil || s.spent > s.budget && len(states) > 1 {
				return false
			}
			if !contested[step] {
				s.advance(t, step, func(runnable []ranges.Pending) int { return runnable[0].Worker })
				s.recordFindings(t, step)
				next.add(t, s.Config, len(states) > 1)
			} else if !s.branch(ctx, t, step, &next) {
				return false
			}
		}
		states = next.trials
		s.reportProgress(float64(step+1) / float64(s.Steps))
	}
	return true
}

// findContestedTicks finds the ticks on which two workers have a move. These ticks
// depend only on positions, so they are the same under every schedule.
func (s *search) findContestedTicks(ctx context.Context) (contested []bool, feasible bool) {
	config := s.Config
	config.Oracle.Enabled = false
	e, channels := engine.New(config), len(config.Ranges.Strategy.Channels())
	contested = make([]bool, s.Steps)
	for step := range contested {
		tick, commands := s.Step(step)
		f := e.StepWith(tick, commands, ranges.Control{Choose: func(runnable []ranges.Pending) int {
			contested[step] = contested[step] || len(runnable) > 1
			return runnable[0].Worker
		}})
		if ctx.Err() != nil || contested[step] && len(f.Range.Relocations) > maxMoves*channels {
			return nil, false
		}
	}
	return contested, true
}

// branch runs one tick from one state in every order. Channels share no state, so
// the orders of each channel are tried separately, and not in every combination.
func (s *search) branch(ctx context.Context, from *trial, step int, next *stateSet) bool {
	s.result.Schedules-- // the schedule of from is replaced by its branches
	for c := range s.Config.Ranges.Strategy.Channels() {
		if !s.tryOrders(ctx, from, step, next, &orderTree{channel: ranges.Channel(c), prune: s.prune}) {
			return false
		}
	}
	return true
}

func (s *search) tryOrders(ctx context.Context, from *trial, step int, next *stateSet, o *orderTree) bool {
	for more := true; more; more = o.backtrack() {
		t := &trial{engine: from.engine.Clone(), order: slices.Clip(from.order)}
		s.advance(t, step, o.choose)
		if s.spent += t.engine.Bytes(); !o.redundant {
			s.result.Schedules++
			s.recordFindings(t, step)
			next.add(t, s.Config, true)
		}
		if ctx.Err() != nil || s.spent > s.budget || len(next.trials) > maxStates {
			return false
		}
	}
	return true
}

// stateSet holds one trial for each distinct state: the trial with the fewest switches of worker.
type stateSet struct {
	trials []*trial
	index  map[string]int
}

func (m *stateSet) add(t *trial, config engine.Config, mayRepeat bool) {
	if !mayRepeat {
		m.trials = append(m.trials, t)
		return
	}
	key := fingerprint(t.engine, config)
	if i, seen := m.index[key]; !seen {
		if m.index == nil {
			m.index = map[string]int{}
		}
		m.index[key], m.trials = len(m.trials), append(m.trials, t)
	} else if switches(t.order) < switches(m.trials[i].order) {
		m.trials[i] = t
	}
}

// fingerprint encodes all the state that a schedule can change and that affects later ticks.
func fingerprint(e *engine.Engine, config engine.Config) string {
	var key []byte
	put := func(n int) { key = binary.AppendVarint(key, int64(n)) }
	putSlots := func(slots []world.Slot) {
		put(len(slots))
		for _, s := range slots {
			put(int(s))
		}
	}
	f := e.Frame()
	for player := range world.Slot(len(f.World.Bodies)) {
		for c := range config.Ranges.Strategy.Channels() {
			putSlots(e.Entered(ranges.Channel(c), player))
		}
		putSlots(e.Visible(player))
	}
	for _, open := range f.Oracle.Open {
		// The age of a finding matters only while the finding is tolerated.
		if put(0); open.Tolerated {
			put(open.Ticks)
		}
	}
	return string(key)
}
