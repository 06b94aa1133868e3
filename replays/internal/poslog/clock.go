package poslog

import (
	"slices"
	"time"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/role"
)

// findTickTimes looks for a time column in a file that is read by its ticks. Such a column
// does not place the rows, but it gives the log its [document.Clock].
func (p *rowParser) findTickTimes() {
	best := role.BestCandidates(p.file.Columns(), role.Time)
	if len(best) == 0 || p.requested[role.Time] != "" {
		return
	}
	c := best[0]
	if c.Slot == 0 {
		role.Bind(c, role.Time)
	}
	p.tickTimes, p.tickTimeSlot = p.clock.NewParser(role.DetectNumbers(c), role.UnitOf(c.Name), p.settings.Log.TimeFormat), c.Slot
}

// noteTickTime takes the time of a tick from its first row. It adds an anchor only if the
// earlier anchors do not predict that time.
func (p *rowParser) noteTickTime(tick world.Tick, rec record) {
	n := len(p.anchors)
	if p.tickTimes == nil || n > 0 && tick <= p.lastTimedTick {
		return
	}
	stamp, ok := p.tickTimes.Parse(rec[p.tickTimeSlot])
	if !ok {
		return
	}
	t := p.clock.Time(p.clock.StreamMicros(stamp))
	p.lastTimedTick = tick
	if n == 0 || t.After(p.anchors[n-1].Time) && t.Sub(p.documentClock().Time(tick)).Abs() >= time.Millisecond {
		p.anchors = append(p.anchors, document.Anchor{Tick: tick, Time: t})
	}
}

// documentClock returns the log's Clock so far, or nil if no row has had a time.
func (s *logState) documentClock() *document.Clock {
	if len(s.anchors) == 0 {
		return nil
	}
	return &document.Clock{Anchors: slices.Clip(s.anchors), Rate: s.settings.Engine.Rate}
}
