package view

import (
	"fmt"
	"iter"
	"math"
	"time"

	"aoiviz/engine/world"
)

// HasClock reports whether the document gives a time for each tick.
func (snap *Snapshot) HasClock() bool { return snap.doc != nil && snap.doc.Clock != nil }

// TimeOf returns a tick's time by the log's own clock. With no clock, it returns the tick's number.
func (snap *Snapshot) TimeOf(tick world.Tick) string {
	if !snap.HasClock() {
		return fmt.Sprint(tick)
	}
	return snap.doc.TimeOf(tick)
}

// When names a tick for a sentence, such as "tick 185" or "10:03:12.250 (tick 185)".
func (snap *Snapshot) When(tick world.Tick) string {
	if !snap.HasClock() {
		return fmt.Sprint("tick ", tick)
	}
	return snap.doc.When(tick)
}

// RoundTimes yields at most about count round times of the log's clock that cover a Span, as
// ticks with their labels. The Snapshot must have a clock.
func (snap *Snapshot) RoundTimes(span Span, count float64) iter.Seq2[world.Tick, string] {
	const second, minute, hour = time.Second, time.Minute, time.Hour
	clock := snap.doc.Clock
	from, to := clock.Time(world.Tick(math.Floor(span.From))), clock.Time(world.Tick(math.Ceil(span.To)))
	shortest := max(to.Sub(from).Seconds()/max(count, 1), 1/clock.Rate)
	every := 24 * hour * time.Duration(math.Ceil(shortest/(24*hour).Seconds()))
	for _, d := range []time.Duration{6 * hour, hour, 30 * minute, 10 * minute, 5 * minute, minute, 30 * second, 10 * second, 5 * second, 2 * second, second, second / 2, second / 5, second / 10} {
		if d.Seconds() >= shortest {
			every = d
		}
	}
	layout := "15:04:05"
	if every < second {
		layout = "15:04:05.0"
	} else if every >= 6*hour {
		layout = "Jan 2 15:04"
	}
	return func(yield func(world.Tick, string) bool) {
		for t, n := from.Truncate(every), 0.0; !t.After(to) && n <= count+2; t, n = t.Add(every), n+1 {
			if !yield(clock.Tick(t), t.Format(layout)) {
				return
			}
		}
	}
}
