package poslog

import (
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
	"time"
)

// order is a way to read a date such as 01/02.
type order uint8

const (
	monthFirst order = iota
	dayFirst
	orders
)

// date is one date's text, read both ways. Most dates read the same in each.
type date struct {
	days     [orders]int64 // since 1970
	valid    [orders]bool
	yearless bool
	absent   bool // the time stands alone
}

var dateLayouts = func() (layouts [orders][]string) {
	either := []string{"2006 1 2", "20060102", "Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2 Jan 06", "Jan 2", "2 Jan"}
	layouts[monthFirst] = slices.Concat(either, []string{"1 2 2006", "1 2 06", "1 2"})
	layouts[dayFirst] = slices.Concat(either, []string{"2 1 2006", "2 1 06", "2 1"})
	return layouts
}()

func parseDate(text string) (date, bool) {
	words := strings.FieldsFunc(text, isPunctuation)
	if len(words) == 0 {
		return date{valid: [orders]bool{true, true}, absent: true}, true
	}
	if _, err := time.Parse("Mon", words[0][:min(3, len(words[0]))]); err == nil {
		words = words[1:]
	}
	var d date
	for o, layouts := range dateLayouts {
		for _, layout := range layouts {
			if t, err := time.Parse(layout, strings.Join(words, " ")); err == nil {
				d.days[o], d.valid[o], d.yearless = t.Unix()/(day/second), true, t.Year() == 0
				break
			}
		}
	}
	return d, d.valid[monthFirst] || d.valid[dayFirst]
}

// date returns the way from a stamp to microseconds. Of the two orders it takes the
// one that makes the log shorter, and says so if that mattered.
func (c *clock) date(stamps iter.Seq[int64]) (micros func(int64) int64, note string, err error) {
	spans := [orders]int64{c.span(monthFirst), c.span(dayFirst)}
	chosen := monthFirst
	if spans[dayFirst] < spans[monthFirst] {
		chosen = dayFirst
	}
	switch other := spans[1-chosen]; {
	case spans[chosen] == math.MaxInt64:
		return nil, "", errors.New("some dates have the day first and others the month; write them one way")
	case other != spans[chosen] && other != math.MaxInt64:
		note = "dates are read " + [...]string{"month", "day"}[chosen] + " first, which makes the log shorter"
	}

	micros = func(stamp int64) int64 {
		return c.dates[stamp>>dateShift].days[chosen]*day + stamp&(1<<dateShift-1)
	}
	if mended := unwrap(stamps, micros, c.dates[0].period()); mended != nil && c.dates[0].absent {
		return mended, "the times have no date, and are read as passing midnight", nil
	} else if mended != nil {
		return mended, "the dates have no year, and are read as passing New Year", nil
	}
	return micros, note, nil
}

// period returns how soon times with such a date start again, or 0 if they never do.
func (d date) period() int64 {
	switch {
	case d.absent:
		return day
	case d.yearless:
		return 366 * day
	}
	return 0
}

// span returns the days from the first date to the last, or the largest int64
// if some date cannot be read in that order.
func (c *clock) span(o order) int64 {
	first, last := c.dates[0].days[o], c.dates[0].days[o]
	for _, d := range c.dates {
		if !d.valid[o] {
			return math.MaxInt64
		}
		first, last = min(first, d.days[o]), max(last, d.days[o])
	}
	return last - first
}

// unwrap mends a log whose times start again after a period: one that has rows
// near both ends of it, and none in the middle half.
// It returns nil for any other.
func unwrap(stamps iter.Seq[int64], micros func(int64) int64, period int64) func(int64) int64 {
	if period == 0 {
		return nil
	}
	first, late := int64(math.MaxInt64), false
	for stamp := range stamps {
		first = min(first, micros(stamp))
	}
	for stamp := range stamps {
		since := micros(stamp) - first
		if late = late || since > period*3/4; since > period/4 && since <= period*3/4 {
			return nil
		}
	}
	if !late {
		return nil
	}
	return func(stamp int64) int64 {
		if t := micros(stamp); t-first > period/4 {
			return t
		}
		return micros(stamp) + period
	}
}
