package auditrun

import (
	"context"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/logrows"
)

// ErrNotTrimmed is returned by [Result.TrimLog] if no log that it can write shows the finding.
var ErrNotTrimmed = fmt.Errorf("%w: no part of the log shows it again", ErrNoRepro)

// cut is a part of a log.
type cut struct {
	first, last int // steps
	scope       scope
}

// scope says which entities a cut keeps.
type scope uint8

const (
	pairOnly scope = iota
	// pairAndWitness adds one subject of the observer's events. A pair that is missed may have no
	// events of its own, and a log with no events proves nothing.
	pairAndWitness
	everyone
)

// TrimLog returns a short log, as JSON Lines in a dialect, in which an audit has the same finding.
//
// It tries the finding's two entities first, and last all entities, which a cap or shared vision
// needs. It proves each attempt by opening it with read, and auditing it under the Result's settings.
func (r *Result) TrimLog(ctx context.Context, f *audit.Finding, dialect logrows.Dialect, read func([]byte) (*document.Document, error)) ([]byte, error) {
	if f.Tolerated {
		return nil, fmt.Errorf("%w: that finding is tolerated, so a log of it would not fail", ErrNoRepro)
	}
	// A finding fails only after the grace. The steps just after a log's start are not judged either.
	margin := r.Settings.Log.Grace + ticksBeforeOrigin
	short := cut{first: max(r.lastEventBefore(f)-margin, 0), last: min(f.Step+margin+ticksAfter, r.Ticks-1)}
	end := min(max(r.doc.StepAt(f.To)+1, short.last), r.Ticks-1)
	recent := cut{first: max(f.Step-margin, 0), last: short.last, scope: pairOnly}
	for _, c := range slices.Compact([]cut{
		recent, short, {short.first, short.last, pairAndWitness}, {0, end, pairAndWitness},
		{short.first, short.last, everyone}, {0, end, everyone}, {0, r.Ticks - 1, everyone},
	}) {
		rows, farthest := r.writeCut(c, f)
		text, err := dialect.Rewrite(rows)
		if err != nil {
			return nil, err
		}
		if doc, err := read(text); err == nil && r.shows(doc, f, farthest) {
			return text, nil
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return nil, ErrNotTrimmed
}

// lastEventBefore returns the step of the pair's last event before its finding, or else the finding's own step.
func (r *Result) lastEventBefore(f *audit.Finding) int {
	for step := f.Step - 1; step >= 0; step-- {
		if slices.ContainsFunc(r.log.Events(step), func(e document.ServerEvent) bool { return e.Observer == f.Observer && e.Subject == f.Subject }) {
			return step
		}
	}
	return f.Step
}

// witness returns the subject of the observer's last event in a cut, or "" if the cut has no witness.
func (r *Result) witness(c cut, f *audit.Finding) string {
	for step := c.last; step >= c.first && c.scope == pairAndWitness; step-- {
		for _, e := range r.log.Events(step) {
			if e.Observer == f.Observer && e.Subject != f.Observer {
				return e.Subject
			}
		}
	}
	return ""
}

// writeCut returns the rows of a cut, and the greatest coordinate in them.
func (r *Result) writeCut(c cut, f *audit.Finding) (rows []byte, farthestCm int32) {
	witness := r.witness(c, f)
	keeps := func(id string) bool {
		return c.scope == everyone || id == f.Observer || id == f.Subject || id == witness
	}
	columns := map[string]map[string]string{} // by entity and then by name: the values that expressions can read
	if r.Has.FromStart && c.first == 0 {
		// An empty tick comes first. Otherwise an audit must assume that the entities existed before the log began.
		before := r.doc.Tick(0) - 1
		rows = logrows.AddColumns(fmt.Appendf(nil, `{"tick":%d,"event":"ignore"}`+"\n", before), r.timeColumn(before))
	}
	var w logrows.Writer
	for step, frame := range analysis.PositionFrames(r.doc) {
		if step > c.last {
			break
		}
		w.BeginTick(frame)
		r.updateColumns(columns, step, keeps)
		if step < c.first {
			continue
		}
		var tickRows, pairRows []byte
		for _, e := range r.log.Events(step) {
			switch {
			case !keeps(e.Subject):
			case e.Kind == document.Spawn || e.Kind == document.Despawn:
				tickRows = appendEvent(tickRows, frame.Tick, e)
			case keeps(e.Observer):
				pairRows = appendEvent(pairRows, frame.Tick, e)
			}
		}
		for i, b := range frame.World.Bodies {
			if s := world.Slot(i); b.Alive && keeps(frame.ID(s)) {
				tickRows = append(tickRows, logrows.AddColumns(w.AppendPosition(nil, s), columns[frame.ID(s)])...)
			}
		}
		rows = append(rows, logrows.AddColumns(append(tickRows, pairRows...), r.timeColumn(frame.Tick))...)
		farthestCm = max(farthestCm, farthestCoordinate(frame, keeps))
	}
	return rows, farthestCm
}

func (r *Result) timeColumn(tick world.Tick) map[string]string {
	if r.doc.Clock == nil {
		return nil
	}
	return map[string]string{"time": r.doc.Clock.Time(tick).Format("2006-01-02T15:04:05.000Z07:00")}
}

func appendEvent(rows []byte, tick world.Tick, e document.ServerEvent) []byte {
	kind := [...]string{document.Leave: "leave", document.Enter: "enter", document.Spawn: "spawn", document.Despawn: "despawn"}[e.Kind]
	if rows = fmt.Appendf(rows, `{"tick":%d,"event":"%s"`, tick, kind); e.Observer == "" {
		return fmt.Appendf(rows, `,"id":%s}`+"\n", logrows.Quote(e.Subject))
	}
	if e.Layer != document.NoLayer {
		rows = fmt.Appendf(rows, `,"layer":"%s"`, [...]string{document.RangeLayer: "range", document.AOILayer: "aoi", document.ClientLayer: "client"}[e.Layer])
	}
	return fmt.Appendf(rows, `,"observer":%s,"subject":%s}`+"\n", logrows.Quote(e.Observer), logrows.Quote(e.Subject))
}

func (r *Result) updateColumns(columns map[string]map[string]string, step int, keeps func(id string) bool) {
	log, ok := r.log.(document.ColumnLog)
	if !ok {
		return
	}
	for _, change := range log.ColumnChanges(step) {
		if !keeps(change.Entity) {
			continue
		}
		if columns[change.Entity] == nil {
			columns[change.Entity] = map[string]string{}
		}
		columns[change.Entity][change.Column] = change.Value
	}
}

func farthestCoordinate(f *engine.Frame, keeps func(id string) bool) (cm int32) {
	for s, b := range f.World.Bodies {
		if b.Alive && keeps(f.ID(world.Slot(s))) {
			cm = max(cm, b.Pos.X, -b.Pos.X, b.Pos.Y, -b.Pos.Y)
		}
	}
	return cm
}

// shows reports whether a trimmed log fails in the same way as the finding. It also compares
// the greatest coordinate, because a log that is read in the wrong unit may fail by accident.
func (r *Result) shows(doc *document.Document, want *audit.Finding, farthestCm int32) bool {
	log, ok := doc.EventLog()
	if !ok || !doc.HasServerEvents() {
		return false
	}
	same := func(f audit.Finding) bool {
		return !f.Tolerated && f.Kind == want.Kind && f.Observer == want.Observer && f.Subject == want.Subject
	}
	a, found, cm := audit.New(r.Settings), false, int32(0)
	for step, frame := range analysis.PositionFrames(doc) {
		a.StepLog(frame, log, step)
		found, cm = found || slices.ContainsFunc(a.Ended, same), max(cm, farthestCoordinate(frame, func(string) bool { return true }))
	}
	return a.Err() == nil && cm == farthestCm && (found || slices.ContainsFunc(a.Open, same))
}
