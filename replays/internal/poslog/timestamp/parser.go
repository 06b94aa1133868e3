package timestamp

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"aoiviz/replays/internal/poslog/number"
)

// Parser parses the times of one file into the stamps of a Clock.
type Parser struct {
	clock   *Clock
	numbers number.Format
	unit    string // of numeric times
	layout  string // the log.time_format setting
	kind    timeKind

	// A cache. Consecutive rows often have the same time, or the same time up to the seconds.
	lastText  string
	lastStamp int64
	minute    minute
}

// minute is a date-time that the regular expression has parsed, without its seconds.
type minute struct {
	before, after string // the text around the seconds and their fraction
	stamp         int64
}

// NewParser returns a Parser for a column. The unit is "ms", "us" or "ns". Any other unit
// means seconds, except that "" lets the size of the first number decide. A layout that is
// not empty is tried before the usual forms.
func (c *Clock) NewParser(n number.Format, unit, layout string) *Parser {
	return &Parser{clock: c, numbers: n, unit: unit, layout: layout}
}

var dateTime = regexp.MustCompile(`(?i)^\[?(?:(.*?)[T_ ,-]+)??(\d{1,2})[:.](\d\d)(?:[:.](\d\d)(?:[.,:](\d+))?)?` +
	` ?([AP]M)? ?(?:Z|UTC|GMT|(?:UTC|GMT)?([+-]\d\d?):?(\d\d)?(?: [A-Z]+)?)?\]?$`)

// Parse returns the stamp of a time. The first time decides whether the file has numbers
// or date-times, and Parse then rejects the other kind.
func (p *Parser) Parse(text string) (stamp int64, ok bool) {
	if text != p.lastText || text == "" {
		if stamp, ok = p.parseUncached(text); !ok {
			return 0, false
		}
		p.lastText, p.lastStamp = text, stamp
	}
	return p.lastStamp, true
}

// Mismatched reports whether the file's times cannot be compared with those of the Clock's
// other files, because some are date-times and others are numbers that are not Unix times.
func (p *Parser) Mismatched() bool { return p.kind != noTimes && p.clock.mismatched }

func (p *Parser) parseUncached(text string) (stamp int64, ok bool) {
	if stamp, ok := p.minute.parse(text); ok {
		return stamp, true
	}
	if t, ok := p.parseLayout(text); ok && p.kind != numericTimes {
		p.kind = dateTimes
		return p.clock.stampOfTime(t), true
	}
	if p.kind != dateTimes {
		if n, ok := p.numbers.Parse(text); ok {
			micros := math.Round(n * p.microsPerUnit(n))
			if math.Abs(micros) > 1<<61 {
				return 0, false
			}
			p.kind = numericTimes
			return p.clock.stampOfNumber(int64(micros), p.unit), true
		}
	}
	if p.kind == numericTimes || p.numbers.IsNumber(text) {
		return 0, false
	}
	return p.parseDateTime(text)
}

// parseLayout also accepts a colon before the fraction of a second, as Unreal writes it,
// although Go's layouts cannot describe that.
func (p *Parser) parseLayout(text string) (time.Time, bool) {
	if p.layout == "" {
		return time.Time{}, false
	}
	t, err := time.Parse(p.layout, text)
	if colon := strings.LastIndexByte(text, ':'); err != nil && colon >= 0 {
		t, err = time.Parse(strings.Replace(p.layout, "05:0", "05.0", 1), text[:colon]+"."+text[colon+1:])
	}
	return t, err == nil
}

func (p *Parser) parseDateTime(text string) (stamp int64, ok bool) {
	at := dateTime.FindStringSubmatchIndex(text)
	if at == nil {
		return 0, false
	}
	groups := make([]string, len(at)/2)
	for i := range groups {
		if at[2*i] >= 0 {
			groups[i] = text[at[2*i]:at[2*i+1]]
		}
	}
	sinceMidnight, zoneMinutes, ok := timeOfDay(groups[2:])
	if !ok {
		return 0, false
	}
	if stamp, ok = p.clock.stampOfDate(groups[1], sinceMidnight); !ok {
		return 0, false
	}
	p.clock.noteZone(int(zoneMinutes) * 60)
	const secondsGroup, fractionGroup = 4, 5
	if start, end := at[2*secondsGroup], max(at[2*secondsGroup+1], at[2*fractionGroup+1]); start >= 0 && p.layout == "" {
		if micros, ok := parseSeconds(text[start:end]); ok {
			p.minute = minute{before: text[:start], after: text[end:], stamp: stamp - micros}
		}
	}
	p.kind = dateTimes
	return stamp, true
}

// parse returns the stamp of a time in this minute.
func (m *minute) parse(text string) (stamp int64, ok bool) {
	seconds, hasPrefix := strings.CutPrefix(text, m.before)
	seconds, hasSuffix := strings.CutSuffix(seconds, m.after)
	if m.before == "" || !hasPrefix || !hasSuffix {
		return 0, false
	}
	micros, ok := parseSeconds(seconds)
	return m.stamp + micros, ok
}

// parseSeconds parses two digits and an optional fraction, such as "07" or "07:250".
func parseSeconds(text string) (micros int64, ok bool) {
	if len(text) < 2 || len(text) == 3 || text[0]-'0' > 5 || text[1]-'0' > 9 || len(text) > 2 && strings.IndexByte(".,:", text[2]) < 0 {
		return 0, false
	}
	micros = (int64(text[0]-'0')*10 + int64(text[1]-'0')) * second
	place := second
	for _, c := range []byte(text[min(3, len(text)):]) {
		digit := int64(c - '0')
		if digit > 9 {
			return 0, false
		}
		if place == 1 {
			micros += digit / 5 // round to the nearest microsecond
		}
		place /= 10
		micros += digit * place
	}
	return micros, true
}

// microsPerUnit returns the size of the unit of numeric times. If the column gave no unit,
// the first number decides. It is in seconds, unless it is so large that it must be a Unix
// time in ms, us or ns.
func (p *Parser) microsPerUnit(n float64) float64 {
	p.unit = cmp.Or(p.unit, [...]string{"s", "ms", "us", "ns"}[int(min(max(math.Log10(math.Abs(n))-8, 0)/3, 3))])
	switch p.unit {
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
// It also returns the zone, in minutes east of UTC.
func timeOfDay(groups []string) (micros, zone int64, ok bool) {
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
	zone = group(5)*60 + group(6)
	if strings.HasPrefix(groups[5], "-") {
		zone -= 2 * group(6)
	}
	fraction, _ := strconv.ParseFloat("0."+groups[3], 64)
	micros = h*hour + (m-zone)*60*second + s*second + int64(math.Round(fraction*1e6))
	return micros, zone, h < 24 && m < 60 && s <= 60 && zone > -24*60 && zone < 24*60
}
