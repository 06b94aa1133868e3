package explore

import (
	"context"
	"encoding/binary"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// Past these, trying every order is not worth starting.
const (
	mostMoves  = 12  // in a tick, on each channel
	mostStates = 256 // that differ after a tick
)

// exhaust tries every schedule, and reports false if there are too many.
//
// It goes a tick at a time. Replicas converge between ticks, so all that a
// schedule leaves behind is what the players were told; schedules that told
// them the same are carried on as one.
func (s *search) exhaust(ctx context.Context) bool {
	contested, feasible := s.survey(ctx)
	if !feasible {
		return false
	}
	s.result.Schedules = 1
	states := []*trial{{engine: engine.New(s.Config)}}
	for step := range s.Steps {
		var next merged
		for _, t := range states {
			if ctx.Err() != nil || s.spent > s.budget && len(states) > 1 {
				return false
			}
			if !contested[step] {
				s.advance(t, step, func(runnable []ranges.Pending) int { return runnable[0].Worker })
				s.judge(t, step)
				next.add(t, s.Config, len(states) > 1)
			} else if !s.branch(ctx, t, step, &next) {
				return false
			}
		}
		states = next.trials
		s.report(float64(step+1) / float64(s.Steps))
	}
	return true
}

// survey finds the ticks on which two workers have a move. That follows from
// positions alone, so it is the same under every schedule.
func (s *search) survey(ctx context.Context) (contested []bool, feasible bool) {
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
		if ctx.Err() != nil || contested[step] && len(f.Range.Relocations) > mostMoves*channels {
			return nil, false
		}
	}
	return contested, true
}

// branch runs one tick from one state in every order. Channels share nothing, so
// each has its orders tried alone, and not in every combination.
func (s *search) branch(ctx context.Context, from *trial, step int, next *merged) bool {
	s.result.Schedules-- // from becomes its branches
	for c := range s.Config.Ranges.Strategy.Channels() {
		if !s.walk(ctx, from, step, next, &orders{channel: ranges.Channel(c), prune: s.prune}) {
			return false
		}
	}
	return true
}

func (s *search) walk(ctx context.Context, from *trial, step int, next *merged, o *orders) bool {
	for more := true; more; more = o.backtrack() {
		t := &trial{engine: from.engine.Clone(), order: slices.Clip(from.order)}
		s.advance(t, step, o.choose)
		if s.spent += t.engine.Bytes(); !o.redundant {
			s.result.Schedules++
			s.judge(t, step)
			next.add(t, s.Config, true)
		}
		if ctx.Err() != nil || s.spent > s.budget || len(next.trials) > mostStates {
			return false
		}
	}
	return true
}

// merged holds one trial for each distinct state: the one with fewest switches.
type merged struct {
	trials []*trial
	index  map[string]int
}

func (m *merged) add(t *trial, config engine.Config, mayRepeat bool) {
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

// fingerprint is everything that a schedule can have changed about the future.
func fingerprint(e *engine.Engine, config engine.Config) string {
	var key []byte
	note := func(n int) { key = binary.AppendVarint(key, int64(n)) }
	noteAll := func(slots []world.Slot) {
		note(len(slots))
		for _, s := range slots {
			note(int(s))
		}
	}
	f := e.Frame()
	for player := range world.Slot(len(f.World.Bodies)) {
		for c := range config.Ranges.Strategy.Channels() {
			noteAll(e.Entered(ranges.Channel(c), player))
		}
		noteAll(e.Visible(player))
	}
	for _, open := range f.Oracle.Open {
		// Age matters only to what is tolerated for a while.
		if note(0); open.Tolerated {
			note(open.Ticks)
		}
	}
	return string(key)
}
