package serverproc

import (
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/logrows"
)

// answer is what a log would hold for one step.
type answer struct {
	events  []document.ServerEvent // the despawns and spawns, and then the program's events
	columns []document.ColumnChange
}

// session plays one run into one process.
type session struct {
	process *process
	reader  *rowReader
	writer  logrows.Writer
	columns columnTracker // nil unless the rule reads columns
	rows    []byte        // scratch space

	engine     *engine.Engine // it computes only the positions
	beforeLast *engine.Engine // a clone from before the last step
	last       answer
	repeating  bool // the next step is the last step again, with other positions
}

func newSession(p *process, config engine.Config) *session {
	return &session{process: p, reader: newRowReader(p.stdout), engine: engine.New(config)}
}

// repeatLastStep makes the next step a correction of the last step. A program cannot go back in
// time, so it is sent the same tick again with the new positions. A drag on a paused tick
// then costs one exchange for each move of the pointer, and not a replay of the whole run.
func (s *session) repeatLastStep() { s.engine, s.repeating = s.beforeLast, true }

// step sends a tick's moves, and waits for the answer.
func (s *session) step(tick world.Tick, commands []engine.Command) (answer, error) {
	s.beforeLast = s.engine.Clone()
	f := s.engine.StepPositions(tick, commands)
	s.writer.BeginTick(f)
	s.rows = s.rows[:0]
	if !s.repeating {
		s.rows = s.writer.AppendSpawns(s.rows)
		for _, slot := range f.Despawned {
			s.reader.forgetObserver(f.ID(slot))
		}
	}
	s.rows = fmt.Appendf(s.writer.AppendPositions(s.rows), `{"tick":%d,"event":"end"}`+"\n", tick)

	var events []document.ServerEvent
	maxRows := maxAnswerRows(len(f.World.Bodies))
	err := s.process.exchange(tick, s.rows, func() (err error) {
		events, err = s.reader.readAnswer(maxRows)
		return err
	})
	switch {
	case err != nil:
		return answer{}, err
	case s.repeating:
		s.last.events, s.repeating = mergeEvents(s.last.events, events), false
	default:
		s.last = answer{slices.Concat(spawnEvents(f), events), s.columns.changes(s.rows)}
	}
	return s.last, nil
}

// maxAnswerRows returns the number of rows beyond which an answer is a flood. It allows
// every pair to leave and enter twice, as long as that fits in memory.
func maxAnswerRows(entities int) int {
	return int(min(100_000+4*int64(entities)*int64(entities), 10_000_000))
}

func spawnEvents(f *engine.Frame) (events []document.ServerEvent) {
	for _, s := range f.Despawned {
		events = append(events, document.ServerEvent{Kind: document.Despawn, Subject: f.ID(s)})
	}
	for _, s := range f.Spawned {
		events = append(events, document.ServerEvent{Kind: document.Spawn, Subject: f.ID(s)})
	}
	return events
}

// mergeEvents joins two answers to the same tick. A later event that undoes an earlier event removes it.
func mergeEvents(earlier, later []document.ServerEvent) []document.ServerEvent {
	merged := slices.Clone(earlier)
	for _, event := range later {
		undone := slices.IndexFunc(merged, func(e document.ServerEvent) bool {
			return e.Observer == event.Observer && e.Subject == event.Subject && e.Kind != event.Kind
		})
		if undone >= 0 {
			merged = slices.Delete(merged, undone, undone+1)
		} else {
			merged = append(merged, event)
		}
	}
	return merged
}
