package audit

import (
	"math"
	"strconv"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// limits holds the ranges at which a pair enters and leaves, in cells or in centimetres.
type limits struct{ enter, leave int64 }

func (l limits) verdict(distance int64) Verdict {
	switch {
	case distance > l.leave:
		return Out
	case distance <= l.enter:
		return In
	}
	return Either
}

// withEnter returns limits that have another enter range and the same band.
func (l limits) withEnter(enter int64) limits { return limits{enter, enter + l.leave - l.enter} }

// ownRanges holds the ranges that log.ranges, log.range_column and log.seen_within give
// to single entities. A Rule embeds it.
type ownRanges struct {
	observers, subjects map[string]settings.OwnRange
	column              string
	unit                float64 // multiplies a range from the settings

	world  *world.World
	bySlot []ownRange // empty if no entity can have a range of its own
}

type ownRange struct {
	observer, subject       settings.OwnRange
	hasObserver, hasSubject bool
}

func newOwnRanges(s settings.Settings, unit float64) ownRanges {
	return ownRanges{observers: s.Log.Ranges.Entries(), subjects: s.Log.SeenWithin.Entries(), column: s.Log.RangeColumn, unit: unit}
}

func (r *ownRanges) BeginTick(w *world.World, columns Columns) {
	r.world, r.bySlot = w, r.bySlot[:0]
	if len(r.observers)+len(r.subjects) == 0 && r.column == "" {
		return
	}
	for s := range w.Entities {
		var own ownRange
		id := w.Entities[s].ID
		own.observer, own.hasObserver = r.observers[id]
		own.subject, own.hasSubject = r.subjects[id]
		if r.column != "" && !own.hasObserver {
			n, err := strconv.ParseFloat(columns(id, r.column), 64)
			own.observer.Enter, own.hasObserver = n, err == nil && n >= 0
		}
		r.bySlot = append(r.bySlot, own)
	}
}

func (r *ownRanges) apply(own settings.OwnRange, to limits) limits {
	scale := func(n float64) int64 { return int64(min(math.Round(n*r.unit), geom.LimitCm)) }
	if own.Leave > 0 {
		return limits{scale(own.Enter), scale(own.Leave)}
	}
	return to.withEnter(scale(own.Enter))
}

// asObserver returns an observer's own limits, or else the usual limits.
func (r *ownRanges) asObserver(s world.Slot, usual limits) limits {
	if len(r.bySlot) == 0 || s == world.Nobody || !r.bySlot[s].hasObserver {
		return usual
	}
	return r.apply(r.bySlot[s].observer, usual)
}

// asSubject returns a subject's own limits, or else the observer's limits.
func (r *ownRanges) asSubject(s world.Slot, observer limits) limits {
	if !r.hasSubjectRange(s) {
		return observer
	}
	return r.apply(r.bySlot[s].subject, observer)
}

func (r *ownRanges) hasSubjectRange(s world.Slot) bool {
	return len(r.bySlot) > 0 && s != world.Nobody && r.bySlot[s].hasSubject
}

func (r *ownRanges) columns() []Column {
	if r.column == "" {
		return nil
	}
	return []Column{{r.column, string(settings.LogRangeColumn)}}
}

// describeOwn returns a clause to add to the description of a Rule, or "".
func (r *ownRanges) describeOwn() (text string) {
	if r.column != "" {
		text += "; an observer's range is in the column " + r.column
	}
	if len(r.observers) > 0 {
		text += "; another range for " + textfmt.Count(len(r.observers), "observer")
	}
	if len(r.subjects) > 0 {
		text += "; another range for " + textfmt.Count(len(r.subjects), "subject")
	}
	return text
}
