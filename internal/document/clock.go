package document

import (
	"fmt"
	"math"
	"sort"
	"strconv"
	"strings"
	"time"

	"aoiviz/engine/world"
	"aoiviz/internal/textio"
)

// Clock converts between a log's ticks and the times that the log gives. Times that are
// seconds since the server started are read as that long after midnight.
type Clock struct {
	// Anchors has at least one element, and is sorted by tick and by time. The times are in
	// the log's own zone. A log that has times and no ticks needs only one Anchor.
	Anchors []Anchor
	Rate    float64 // ticks a second, after each Anchor
}

// Anchor is a tick whose time is known.
type Anchor struct {
	Tick world.Tick
	Time time.Time
}

// Time returns the time of a tick.
func (c *Clock) Time(tick world.Tick) time.Time {
	a := c.Anchors[max(sort.Search(len(c.Anchors), func(i int) bool { return c.Anchors[i].Tick > tick })-1, 0)]
	micros := math.Round(float64(tick-a.Tick) * 1e6 / c.Rate)
	return time.UnixMicro(a.Time.UnixMicro() + int64(micros)).In(a.Time.Location())
}

// Tick returns the tick that a row with a time belongs to.
func (c *Clock) Tick(t time.Time) world.Tick {
	next := sort.Search(len(c.Anchors), func(i int) bool { return c.Anchors[i].Time.After(t) })
	a := c.Anchors[max(next-1, 0)]
	tick := a.Tick + world.Tick(math.Round(float64(t.UnixMicro()-a.Time.UnixMicro())*c.Rate/1e6))
	if next < len(c.Anchors) {
		return min(tick, c.Anchors[next].Tick-1)
	}
	return tick
}

const day = 24 * time.Hour

// TimeOf returns a tick's time in the log, such as "10:03:12.250", or "" if the Document has no
// Clock. The date comes first if the run lasts a day or more.
func (d *Document) TimeOf(tick world.Tick) string {
	if d.Clock == nil {
		return ""
	}
	t := d.Clock.Time(tick).Round(time.Millisecond)
	if first, last := d.timeSpan(); last.Sub(first) >= day {
		return t.Format("2006-01-02T15:04:05.000")
	}
	return t.Format("15:04:05.000")
}

// When names a tick for a sentence: "tick 185", or with a Clock "10:03:12.250 (tick 185)".
func (d *Document) When(tick world.Tick) string {
	if d.Clock == nil {
		return fmt.Sprint("tick ", tick)
	}
	return fmt.Sprintf("%s (tick %d)", d.TimeOf(tick), tick)
}

// At is [Document.When] with its preposition: "on tick 185", or with a Clock "at 10:03:12.250 (tick 185)".
func (d *Document) At(tick world.Tick) string {
	if d.Clock == nil {
		return "on " + d.When(tick)
	}
	return "at " + d.When(tick)
}

// Period names a range of ticks: "ticks 185 to 190", or with a Clock "10:03:12.250 to 10:03:12.500 (ticks 185 to 190)".
func (d *Document) Period(from, to world.Tick) string {
	ticks := fmt.Sprintf("ticks %d to %d", from, to)
	if d.Clock == nil {
		return ticks
	}
	return fmt.Sprintf("%s to %s (%s)", d.TimeOf(from), d.TimeOf(to), ticks)
}

// DescribeSpan says where the run starts and ends, such as "tick 0 to 199".
func (d *Document) DescribeSpan() string {
	first, last := d.Tick(0), d.Tick(d.Steps()-1)
	if d.Clock == nil {
		return fmt.Sprintf("tick %d to %d", first, last)
	}
	return d.When(first) + " to " + d.When(last)
}

func (d *Document) timeSpan() (first, last time.Time) {
	return d.Clock.Time(d.Tick(0)), d.Clock.Time(d.Tick(d.Steps() - 1))
}

// ParseTick reads a tick number, or a time such as 10:03:12, 10:03:12.250 or
// 2026-12-25T10:03:12. The result may be outside the run.
func (d *Document) ParseTick(text string) (world.Tick, error) {
	text = strings.TrimSpace(text)
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return world.Tick(n), nil
	}
	zone := time.UTC
	if d.Clock != nil {
		zone = d.Clock.Anchors[0].Time.Location()
	}
	t, hasDate, ok := parseTime(text, zone)
	switch {
	case !ok:
		return 0, fmt.Errorf("expected a tick, or a time such as 10:03:12.250, found %s", textio.Quote(text))
	case d.Clock == nil:
		return 0, fmt.Errorf("%s has no times, so %s cannot be found; give a tick, from %s", d.Name, text, d.DescribeSpan())
	case !hasDate:
		t = d.nearestDay(t)
	}
	return d.Clock.Tick(t), nil
}

func parseTime(text string, zone *time.Location) (t time.Time, hasDate, ok bool) {
	for _, date := range []string{"", "2006-01-02T", "2006-01-02 "} {
		for _, clock := range []string{"15:04:05", "15:04:05Z07:00", "15:04"} {
			if t, err := time.ParseInLocation(date+clock, text, zone); err == nil {
				return t, date != "", true
			}
		}
	}
	return t, false, false
}

// nearestDay gives a time of day the first date on which it is in the run. If there is no such
// date, it gives the date that is nearest to the run.
func (d *Document) nearestDay(timeOfDay time.Time) time.Time {
	first, last := d.timeSpan()
	first = first.Add(-time.Millisecond) // TimeOf may round the first time down
	wait := time.Duration((timeOfDay.UnixMicro()-first.UnixMicro())%day.Microseconds()) * time.Microsecond
	t := first.Add((wait + day) % day)
	if before := t.Add(-day); first.Sub(before) < t.Sub(last) {
		return before
	}
	return t
}
