package timestamp

import (
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"aoiviz/internal/textio"
)

// dateOrder is a way to read an ambiguous date such as 01/02.
type dateOrder uint8

const (
	monthFirst dateOrder = iota
	dayFirst
	dateOrders
)

// date is a date, parsed in both orders. For most dates, the two results are equal.
type date struct {
	days     [dateOrders]int64 // since 1970
	valid    [dateOrders]bool
	yearless bool
	absent   bool // the time has no date
}

var dateLayouts = func() (layouts [dateOrders][]string) {
	unambiguous := []string{"2006 1 2", "20060102", "Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2 Jan 06", "Jan 2", "2 Jan"}
	layouts[monthFirst] = slices.Concat(unambiguous, []string{"1 2 2006", "1 2 06", "1 2"})
	layouts[dayFirst] = slices.Concat(unambiguous, []string{"2 1 2006", "2 1 06", "2 1"})
	return layouts
}()

// IsDate reports whether text is a date, with or without a year.
func IsDate(text string) bool {
	d, ok := parseDate(text)
	return ok && !d.absent
}

func parseDate(text string) (date, bool) {
	words := textio.Words(text)
	if len(words) == 0 {
		return date{valid: [dateOrders]bool{true, true}, absent: true}, true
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

// resolveDates returns a function that converts a stamp to microseconds. It chooses the
// date order that makes the log shorter, and returns a note if both orders were possible.
func (c *Clock) resolveDates(stamps iter.Seq[int64]) (micros func(int64) int64, note string, err error) {
	spans := [dateOrders]int64{c.span(monthFirst), c.span(dayFirst)}
	chosen := monthFirst
	if spans[dayFirst] < spans[monthFirst] {
		chosen = dayFirst
	}
	switch other := spans[1-chosen]; {
	case spans[chosen] == math.MaxInt64:
		return nil, "", errors.New("some dates have the day first and others have the month first; write all dates in the same order")
	case other != spans[chosen] && other != math.MaxInt64:
		note = "dates are read " + [...]string{"month", "day"}[chosen] + " first, because that gives the shorter log"
	}

	micros = func(stamp int64) int64 {
		return c.dates[stamp>>dateShift].days[chosen]*day + stamp&(1<<dateShift-1)
	}
	if i := c.fullestDate(); slices.ContainsFunc(c.dates, func(d date) bool { return d.period() != c.dates[i].period() }) {
		return c.completeDates(stamps, micros, i), "some times lack the date or the year, which is taken from the other times", nil
	}
	if unwrapped := unwrapRollover(stamps, micros, c.dates[0].period()); unwrapped != nil && c.dates[0].absent {
		return unwrapped, "the times have no date, so the log is assumed to cross midnight", nil
	} else if unwrapped != nil {
		return unwrapped, "the dates have no year, so the log is assumed to cross into a new year", nil
	}
	return micros, note, nil
}

// fullestDate returns the index of the first date that lacks the least.
func (c *Clock) fullestDate() int {
	if i := slices.IndexFunc(c.dates, func(d date) bool { return d.period() == 0 }); i >= 0 {
		return i
	}
	return max(slices.IndexFunc(c.dates, func(d date) bool { return !d.absent }), 0)
}

// completeDates moves each time that lacks a date or a year next to a time on the date
// with the index full. The files of one log may write their times in different ways.
func (c *Clock) completeDates(stamps iter.Seq[int64], micros func(int64) int64, full int) func(int64) int64 {
	var anchor int64
	for stamp := range stamps {
		if anchor = micros(stamp); stamp>>dateShift == int64(full) {
			break
		}
	}
	return func(stamp int64) int64 { return c.dates[stamp>>dateShift].shiftNear(micros(stamp), anchor) }
}

// shiftNear moves a time on this date by whole days if there is no date, or by whole
// years if there is no year, so that it is as near as possible to another time.
func (d date) shiftNear(micros, other int64) int64 {
	switch {
	case d.absent:
		return micros + int64(math.Round(float64(other-micros)/float64(day)))*day
	case d.yearless:
		const meanYear = 365.2425 * float64(day)
		return time.UnixMicro(micros).UTC().AddDate(int(math.Round(float64(other-micros)/meanYear)), 0, 0).UnixMicro()
	}
	return micros
}

// period returns the interval after which times with such a date repeat: a day if there is
// no date, a year if there is no year, and otherwise 0.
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
func (c *Clock) span(o dateOrder) int64 {
	first, last := c.dates[0].days[o], c.dates[0].days[o]
	for _, d := range c.dates {
		if !d.valid[o] {
			return math.MaxInt64
		}
		first, last = min(first, d.days[o]), max(last, d.days[o])
	}
	return last - first
}

// unwrapRollover corrects a log whose times roll over, as from 23:59 to 00:00. Such a log
// has times near both ends of the period, and none in the middle half. For any other log,
// unwrapRollover returns nil.
func unwrapRollover(stamps iter.Seq[int64], micros func(int64) int64, period int64) func(int64) int64 {
	if period == 0 {
		return nil
	}
	first, nearEnd := int64(math.MaxInt64), false
	for stamp := range stamps {
		first = min(first, micros(stamp))
	}
	for stamp := range stamps {
		since := micros(stamp) - first
		if nearEnd = nearEnd || since > period*3/4; since > period/4 && since <= period*3/4 {
			return nil
		}
	}
	if !nearEnd {
		return nil
	}
	return func(stamp int64) int64 {
		if t := micros(stamp); t-first > period/4 {
			return t
		}
		return micros(stamp) + period
	}
}
