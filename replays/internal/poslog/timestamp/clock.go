// Package timestamp converts the times in a log to ticks.
//
// Conversion has two steps, because a date such as 01/02 can be read only when the
// other dates are known. [Parser.Parse] turns text into a stamp, which is an opaque
// integer. Then [Clock.Resolve], for a whole file, or [Clock.StreamMicros] and
// [Clock.StreamTick], for a stream, turn stamps into ticks.
package timestamp

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"strings"
	"time"
)

// MaxTick is the largest absolute value of a tick. It keeps a tick exact in JSON, and
// keeps the difference of two ticks within an int64.
const MaxTick = 1 << 53

// Durations, in microseconds.
const (
	second = int64(time.Second / time.Microsecond)
	hour   = 3600 * second
	day    = 24 * hour
)

// Clock is the timeline of one log, which may have several files. Each file has a [Parser].
// The zero Clock is ready to use.
//
// The first time decides the form of all stamps. If it is a number, a stamp is
// microseconds. If it is a date-time, a stamp has an index into dates in its high bits, and
// the time of day in its low bits.
type Clock struct {
	kind       timeKind
	unit       string // of the first numeric time
	number     int64  // the first numeric time
	dates      []date
	dateIndex  map[string]int // from the text of a date to its index in dates
	zone       *time.Location // of the first date-time, or nil
	mismatched bool           // see [Parser.Mismatched]

	hasLatest, hasFirst bool
	latest, first       int64 // of a stream, in microseconds
}

type timeKind uint8

const (
	noTimes timeKind = iota
	numericTimes
	dateTimes
)

// dateShift is the number of low bits in a stamp. One day is added to the time of day, so
// that a time zone offset cannot make it negative.
const dateShift = 40

// isUnixTime reports whether a numeric time is late enough to count from 1970, and not
// from the start of a server.
func isUnixTime(micros int64) bool { return micros > 20*365*day }

func (c *Clock) stampOfNumber(micros int64, unit string) int64 {
	if c.kind == noTimes {
		c.kind, c.unit, c.number = numericTimes, unit, micros
	}
	if c.kind == numericTimes {
		return micros
	}
	c.mismatched = c.mismatched || !isUnixTime(micros)
	return c.stampOfTime(time.UnixMicro(micros).UTC())
}

// stampOfTime converts a time from a layout. As in package time, year 0 means that the layout has no year.
func (c *Clock) stampOfTime(t time.Time) int64 {
	var text string
	switch {
	case t.Year() > 0:
		text = t.Format(time.DateOnly)
	case t.YearDay() > 1:
		text = t.Format("Jan 2")
	}
	h, m, s := t.Clock()
	_, zone := t.Zone()
	c.noteZone(zone)
	stamp, _ := c.stampOfDate(text, int64(h*3600+m*60+s-zone)*second+int64(t.Nanosecond()/1000))
	return stamp
}

func (c *Clock) noteZone(seconds int) {
	if c.zone == nil {
		c.zone = time.FixedZone("", seconds)
	}
}

// Time converts the result of [Clock.StreamMicros] to a time in the log's own zone.
func (c *Clock) Time(micros int64) time.Time {
	return time.UnixMicro(micros).In(cmp.Or(c.zone, time.UTC))
}

func (c *Clock) stampOfDate(text string, sinceMidnight int64) (stamp int64, ok bool) {
	i, seen := c.dateIndex[text]
	if !seen {
		d, ok := parseDate(text)
		if !ok {
			return 0, false
		}
		if c.dateIndex == nil {
			c.dateIndex = map[string]int{}
		}
		i, c.dates = len(c.dates), append(c.dates, d)
		c.dateIndex[strings.Clone(text)] = i
	}
	if c.kind == noTimes {
		c.kind = dateTimes
	}
	if stamp = int64(i)<<dateShift + day + sinceMidnight; c.kind == dateTimes {
		return stamp, true
	}
	c.mismatched = c.mismatched || !isUnixTime(c.number)
	return c.nearest(stamp, c.number, true), true
}

// nearest returns the microseconds of a date-time's stamp. It reads an ambiguous date in
// the way that is nearest to another time. If hasOther is set, it also takes a missing year
// or date from that time.
func (c *Clock) nearest(stamp, other int64, hasOther bool) (best int64) {
	d, sinceMidnight, least := c.dates[stamp>>dateShift], stamp&(1<<dateShift-1)-day, int64(math.MaxInt64)
	for o := range dateOrders {
		micros := d.days[o]*day + sinceMidnight
		if hasOther {
			micros = d.shiftNear(micros, other)
		}
		if distance := max(micros-other, other-micros); d.valid[o] && distance < least {
			best, least = micros, distance
		}
	}
	return best
}

// Timeline converts the stamps of a whole log.
type Timeline struct {
	// Micros converts a stamp to microseconds since the earliest time.
	Micros func(stamp int64) int64
	// Tick converts the result of Micros to a tick.
	Tick func(micros int64) int64
	// Start is the time of tick 0.
	Start time.Time
	// Note describes any guess that the user should know about.
	Note string
}

// Resolve needs all of the stamps, and iterates over them several times.
func (c *Clock) Resolve(stamps iter.Seq[int64], rate float64) (_ Timeline, err error) {
	numeric, note := c.kind != dateTimes, ""
	micros := func(stamp int64) int64 { return stamp }
	if !numeric {
		if micros, note, err = c.resolveDates(stamps); err != nil {
			return Timeline{}, err
		}
	}
	earliest, latest := int64(math.MaxInt64), int64(math.MinInt64)
	for stamp := range stamps {
		earliest, latest = min(earliest, micros(stamp)), max(latest, micros(stamp))
	}
	looksLikeMillis := numeric && latest > earliest
	for stamp := range stamps {
		if looksLikeMillis = looksLikeMillis && stamp%second == 0 && (stamp == earliest || stamp-earliest >= 10*second); !looksLikeMillis {
			break
		}
	}
	switch {
	case c.unit == "ms" || c.unit == "us" || c.unit == "ns":
		note = "times are read in " + c.unit
	case numeric && earliest > 36000*second && latest < 73000*second && latest-earliest < second:
		note = "times are read as seconds, but look like a spreadsheet's day numbers; export them as date-times"
	case looksLikeMillis:
		note = "times are read as seconds; if they are milliseconds, end the column's name in _ms"
	}
	if ticks(latest-earliest, rate) > MaxTick {
		return Timeline{}, fmt.Errorf("the times span more than the limit of %d ticks", int64(MaxTick))
	}
	start := earliest
	if !numeric {
		start -= day // see dateShift
	}
	return Timeline{
		Start:  c.Time(start),
		Micros: func(stamp int64) int64 { return micros(stamp) - earliest },
		Tick:   func(micros int64) int64 { return int64(ticks(micros, rate)) },
		Note:   note,
	}, nil
}

func ticks(micros int64, rate float64) float64 {
	return math.Round(float64(micros) * rate / float64(second))
}

// StreamMicros converts a stream's next stamp to microseconds. An ambiguous date is read in
// the way that puts it nearest to the previous time.
func (c *Clock) StreamMicros(stamp int64) int64 {
	if c.kind == dateTimes {
		stamp = c.nearest(stamp, c.latest, c.hasLatest)
	}
	c.latest, c.hasLatest = stamp, true
	return stamp
}

// StreamStart returns the time of a stream's tick 0.
func (c *Clock) StreamStart() time.Time { return c.Time(c.first) }

// StreamTick converts the result of StreamMicros to a tick. The first time is tick 0.
func (c *Clock) StreamTick(micros int64, rate float64) int64 {
	if !c.hasFirst {
		c.first, c.hasFirst = micros, true
	}
	return int64(min(max(ticks(micros-c.first, rate), -MaxTick), MaxTick))
}
