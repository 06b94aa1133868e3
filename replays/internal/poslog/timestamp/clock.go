// Package timestamp converts the times in a log to ticks.
//
// Conversion has two steps, because a date such as 01/02 can be read only when the
// other dates are known. [Clock.Parse] turns text into a stamp, which is an opaque
// integer. Then [Clock.Resolve], for a whole file, or [Clock.StreamTick], for a
// stream, turns stamps into ticks.
package timestamp

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"aoiviz/replays/internal/poslog/number"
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

// Clock parses the times of one log.
//
// For a numeric time, a stamp is microseconds. For a date-time, a stamp has an index into
// dates in its high bits, and the time of day in its low bits.
type Clock struct {
	numbers   number.Format
	unit      string // of numeric times
	dates     []date
	dateIndex map[string]int // from the text of a date to its index in dates
	numeric   bool           // the times are numbers, not date-times

	lastText  string // a cache: consecutive rows often have the same time, and parsing is slow
	lastStamp int64

	started       bool // StreamTick has been called
	first, latest int64
}

// dateShift is the number of low bits in a stamp. One day is added to the time of day, so
// that a time zone offset cannot make it negative.
const dateShift = 40

// NewClock returns a Clock for a column. The unit is "ms", "us" or "ns". Any other unit
// means seconds, except that "" lets the size of the first number decide.
func NewClock(n number.Format, unit string) *Clock {
	return &Clock{numbers: n, unit: unit, dateIndex: map[string]int{}}
}

var dateTime = regexp.MustCompile(`(?i)^\[?(?:(.*?)[T_ ,-]+)??(\d{1,2})[:.](\d\d)(?:[:.](\d\d)(?:[.,:](\d+))?)?` +
	` ?([AP]M)? ?(?:Z|UTC|GMT|(?:UTC|GMT)?([+-]\d\d?):?(\d\d)?(?: [A-Z]+)?)?\]?$`)

// Parse returns the stamp of a time. The first time decides whether the log has numbers or
// date-times, and Parse then rejects the other kind.
func (c *Clock) Parse(text string) (stamp int64, ok bool) {
	if text != c.lastText || text == "" {
		if stamp, ok = c.parseUncached(text); !ok {
			return 0, false
		}
		c.lastText, c.lastStamp = text, stamp
	}
	return c.lastStamp, true
}

func (c *Clock) parseUncached(text string) (stamp int64, ok bool) {
	if n, ok := c.numbers.Parse(text); ok {
		micros := math.Round(n * c.microsPerUnit(n))
		if len(c.dates) > 0 || math.Abs(micros) > 1<<61 {
			return 0, false
		}
		c.numeric = true
		return int64(micros), true
	}

	m := dateTime.FindStringSubmatch(text)
	if m == nil || c.numeric {
		return 0, false
	}
	sinceMidnight, ok := timeOfDay(m[2:])
	if !ok {
		return 0, false
	}
	i, seen := c.dateIndex[m[1]]
	if !seen {
		d, ok := parseDate(m[1])
		if !ok {
			return 0, false
		}
		i, c.dates = len(c.dates), append(c.dates, d)
		c.dateIndex[strings.Clone(m[1])] = i
	}
	return int64(i)<<dateShift + day + sinceMidnight, true
}

// microsPerUnit returns the size of the unit of numeric times. If the column gave no unit,
// the first number decides. It is in seconds, unless it is so large that it must be a Unix
// time in ms, us or ns.
func (c *Clock) microsPerUnit(n float64) float64 {
	if c.unit == "" {
		c.unit = [...]string{"s", "ms", "us", "ns"}[int(min(max(math.Log10(math.Abs(n))-8, 0)/3, 3))]
	}
	switch c.unit {
	case "ms":
		return 1e3
	case "us":
		return 1
	case "ns":
		return 1e-3
	}
	return 1e6
}

// timeOfDay converts the groups of the dateTime pattern that follow the date, to UTC.
func timeOfDay(groups []string) (micros int64, ok bool) {
	group := func(i int) int64 {
		n, _ := strconv.ParseInt(groups[i], 10, 64) // a missing group gives 0
		return n
	}
	h, m, s := group(0), group(1), group(2)
	if amPM := strings.ToUpper(groups[4]); amPM != "" {
		if h %= 12; amPM == "PM" {
			h += 12
		}
	}
	zone := group(5)*60 + group(6)
	if strings.HasPrefix(groups[5], "-") {
		zone -= 2 * group(6)
	}
	fraction, _ := strconv.ParseFloat("0."+groups[3], 64)
	micros = h*hour + (m-zone)*60*second + s*second + int64(math.Round(fraction*1e6))
	return micros, h < 24 && m < 60 && s <= 60 && zone > -24*60 && zone < 24*60
}

// Resolve returns a function that converts a stamp to its tick, where the earliest time is
// tick 0. It needs all of the stamps, and iterates over them several times. The note
// describes any guess that the user should know about.
func (c *Clock) Resolve(stamps iter.Seq[int64], rate float64) (tickOf func(int64) int64, note string, err error) {
	micros := func(stamp int64) int64 { return stamp }
	if !c.numeric {
		if micros, note, err = c.resolveDates(stamps); err != nil {
			return nil, "", err
		}
	}
	earliest, latest := int64(math.MaxInt64), int64(math.MinInt64)
	for stamp := range stamps {
		earliest, latest = min(earliest, micros(stamp)), max(latest, micros(stamp))
	}
	looksLikeMillis := c.numeric && latest > earliest
	for stamp := range stamps {
		if looksLikeMillis = looksLikeMillis && stamp%second == 0 && (stamp == earliest || stamp-earliest >= 10*second); !looksLikeMillis {
			break
		}
	}
	switch {
	case c.unit == "ms" || c.unit == "us" || c.unit == "ns":
		note = "times are read in " + c.unit
	case c.numeric && earliest > 36000*second && latest < 73000*second && latest-earliest < second:
		note = "times are read as seconds, but look like a spreadsheet's day numbers; export them as date-times"
	case looksLikeMillis:
		note = "times are read as seconds; if they are milliseconds, end the column's name in _ms"
	}
	if ticks(latest-earliest, rate) > MaxTick {
		return nil, "", fmt.Errorf("the times span more than the limit of %d ticks", int64(MaxTick))
	}
	return func(stamp int64) int64 { return int64(ticks(micros(stamp)-earliest, rate)) }, note, nil
}

func ticks(micros int64, rate float64) float64 {
	return math.Round(float64(micros) * rate / float64(second))
}

// StreamTick returns the tick of a stream's next stamp, where the first time is tick 0. An
// ambiguous date is read in the way that puts it nearest to the previous time.
func (c *Clock) StreamTick(stamp int64, rate float64) int64 {
	if !c.numeric {
		d, sinceMidnight, nearest := c.dates[stamp>>dateShift], stamp&(1<<dateShift-1), int64(math.MaxInt64)
		for o := range dateOrders {
			micros := d.days[o]*day + sinceMidnight
			if period := d.period(); period > 0 && c.started {
				micros += int64(math.Round(float64(c.latest-micros)/float64(period))) * period
			}
			if distance := max(micros-c.latest, c.latest-micros); d.valid[o] && distance < nearest {
				stamp, nearest = micros, distance
			}
		}
	}
	if c.latest = stamp; !c.started {
		c.first, c.started = stamp, true
	}
	return int64(min(max(ticks(stamp-c.first, rate), -MaxTick), MaxTick))
}
