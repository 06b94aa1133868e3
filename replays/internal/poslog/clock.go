package poslog

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	second = int64(time.Second / time.Microsecond)
	hour   = 3600 * second
	day    = 24 * hour
)

// clock turns a log's times into microseconds.
//
// A date such as 01/02 cannot be read until all are known. So a stamp holds
// the index of its date above its time of day, and calendar.go settles them.
type clock struct {
	numbers numbers
	unit    string // of plain numbers, if the column's name gives one
	dates   []date
	index   map[string]int // of dates, by their text
	plain   bool           // a time has been read as a number

	lastText  string // rows of one tick come together, and a date-time is slow to read
	lastStamp int64

	started       bool // a stream
	first, latest int64
}

// A stamp's time of day is kept a day ahead, so that no zone makes it negative.
const dateShift = 40

func newClock(n numbers, unit string) *clock {
	return &clock{numbers: n, unit: unit, index: map[string]int{}}
}

var dateTime = regexp.MustCompile(`(?i)^\[?(?:(.*?)[T_ ,-]+)??(\d{1,2})[:.](\d\d)(?:[:.](\d\d)(?:[.,:](\d+))?)?` +
	` ?([AP]M)? ?(?:Z|UTC|GMT|(?:UTC|GMT)?([+-]\d\d?):?(\d\d)?(?: [A-Z]+)?)?\]?$`)

// parse returns a stamp. A file has either numbers or date-times, whichever
// came first.
func (c *clock) parse(text string) (stamp int64, ok bool) {
	if text != c.lastText || text == "" {
		if stamp, ok = c.read(text); !ok {
			return 0, false
		}
		c.lastText, c.lastStamp = text, stamp
	}
	return c.lastStamp, true
}

func (c *clock) read(text string) (stamp int64, ok bool) {
	if n, ok := c.numbers.parse(text); ok {
		micros := math.Round(n * c.microsPerUnit(n))
		if len(c.dates) > 0 || math.Abs(micros) > 1<<61 {
			return 0, false
		}
		c.plain = true
		return int64(micros), true
	}

	m := dateTime.FindStringSubmatch(text)
	if m == nil || c.plain {
		return 0, false
	}
	ofDay, ok := timeOfDay(m[2:])
	if !ok {
		return 0, false
	}
	i, seen := c.index[m[1]]
	if !seen {
		d, ok := parseDate(m[1])
		if !ok {
			return 0, false
		}
		i, c.dates = len(c.dates), append(c.dates, d)
		c.index[strings.Clone(m[1])] = i
	}
	return int64(i)<<dateShift + day + ofDay, true
}

// microsPerUnit takes a number for seconds, unless its column says otherwise or
// it is too large to be: then it counts from 1970 in a finer unit.
func (c *clock) microsPerUnit(n float64) float64 {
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

// timeOfDay reads the groups of dateTime that follow the date.
func timeOfDay(groups []string) (micros int64, ok bool) {
	number := func(i int) int64 {
		n, _ := strconv.ParseInt(groups[i], 10, 64) // one that is absent is 0
		return n
	}
	h, m, s := number(0), number(1), number(2)
	if half := strings.ToUpper(groups[4]); half != "" {
		if h %= 12; half == "PM" {
			h += 12
		}
	}
	zone := number(5)*60 + number(6)
	if strings.HasPrefix(groups[5], "-") {
		zone -= 2 * number(6)
	}
	fraction, _ := strconv.ParseFloat("0."+groups[3], 64)
	micros = h*hour + (m-zone)*60*second + s*second + int64(math.Round(fraction*1e6))
	return micros, h < 24 && m < 60 && s <= 60 && zone > -24*60 && zone < 24*60
}

// settle returns the way from a stamp to its tick, given every stamp, and
// describes any reading that the user should know of.
func (c *clock) settle(stamps iter.Seq[int64], rate float64) (tickOf func(int64) int64, note string, err error) {
	micros := func(stamp int64) int64 { return stamp }
	if !c.plain {
		if micros, note, err = c.date(stamps); err != nil {
			return nil, "", err
		}
	}
	earliest, latest := int64(math.MaxInt64), int64(math.MinInt64)
	for stamp := range stamps {
		earliest, latest = min(earliest, micros(stamp)), max(latest, micros(stamp))
	}
	coarse := c.plain && latest > earliest
	for stamp := range stamps {
		if coarse = coarse && stamp%second == 0 && (stamp == earliest || stamp-earliest >= 10*second); !coarse {
			break
		}
	}
	switch {
	case c.unit == "ms" || c.unit == "us" || c.unit == "ns":
		note = "times are read in " + c.unit
	case c.plain && earliest > 36000*second && latest < 73000*second && latest-earliest < second:
		note = "times are read as seconds, but look like a spreadsheet's day numbers; export them as date-times"
	case coarse:
		note = "times are read as seconds; if they are milliseconds, end the column's name in _ms"
	}
	if ticks(latest-earliest, rate) > maxTick {
		return nil, "", fmt.Errorf("the times span more than the limit of %d ticks", int64(maxTick))
	}
	return func(stamp int64) int64 { return int64(ticks(micros(stamp)-earliest, rate)) }, note, nil
}

func ticks(micros int64, rate float64) float64 {
	return math.Round(float64(micros) * rate / float64(second))
}

// running is settle for a stream, whose first time stands for its earliest. A
// date is read in whichever way is nearest to the time before.
func (c *clock) running(stamp int64, rate float64) int64 {
	if !c.plain {
		d, ofDay, nearest := c.dates[stamp>>dateShift], stamp&(1<<dateShift-1), int64(math.MaxInt64)
		for o := range orders {
			micros := d.days[o]*day + ofDay
			if period := d.period(); period > 0 && c.started {
				micros += int64(math.Round(float64(c.latest-micros)/float64(period))) * period
			}
			if apart := max(micros-c.latest, c.latest-micros); d.valid[o] && apart < nearest {
				stamp, nearest = micros, apart
			}
		}
	}
	if c.latest = stamp; !c.started {
		c.first, c.started = stamp, true
	}
	return int64(min(max(ticks(stamp-c.first, rate), -maxTick), maxTick))
}
