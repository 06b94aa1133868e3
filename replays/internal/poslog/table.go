package poslog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"aoiviz/internal/textio"
)

// table is the format of CSV, TSV and whitespace-separated files.
type table struct {
	lines *lines
	splitter
	cols     []*column
	header   int  // its line, or 0
	comments bool // lines may start with a comment marker; if most do, it is data
}

func newTable(l *lines) (*table, error) {
	sample := l.ahead(sampleLines)
	if len(sample) == 0 {
		return nil, textio.Place{File: l.file, Line: 1}.Errorf("the file is empty")
	}
	t := &table{lines: l}
	marked := slices.DeleteFunc(slices.Clone(sample), func(l line) bool { return !isComment(l.text) })
	t.comments = len(marked) < len(sample)-1 || len(sample) < 3
	data := slices.DeleteFunc(slices.Clone(sample), t.isComment)

	var width int
	if t.delimiter, width = sniffDelimiter(data); width == 0 {
		return nil, textio.Place{File: l.file, Line: sample[0].number}.Errorf(
			"no row has a tick, an id, x and y, and this is no scenario either. It starts %s; "+
				"a log is JSON Lines, or a table with a number in each of its x and y columns", textio.Quote(sample[0].text))
	}
	names := t.findHeader(sample, width)
	l.start = cmp.Or(t.header, data[0].number)
	for i := range max(width, len(names)) {
		t.cols = append(t.cols, &column{number: i + 1})
		if i < len(names) {
			t.cols[i].name = names[i]
		}
	}
	t.sample(data)
	return t, t.nameTheRest(len(names))
}

func isComment(text string) bool {
	if text != "" && text[0] >= '0' {
		return false
	}
	text = strings.TrimLeft(text, " \t")
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "% ")
}

func (t *table) isComment(l line) bool { return t.comments && isComment(l.text) }

// findHeader returns the line above the data with the most usual names in it,
// even inside a comment. Failing that, it is the last one of the right width.
func (t *table) findHeader(sample []line, width int) (names []string) {
	best := 0
	for _, l := range sample {
		fields, _ := t.split(strings.TrimLeft(l.text, "#/% "))
		if len(fields) > width && t.isComment(l) && t.delimiter == whitespace && strings.HasSuffix(fields[0], ":") {
			fields = fields[1:] // # columns: tick id x y
		}
		usual := 0
		for _, field := range fields {
			if isUsualName(field) {
				usual++
			}
		}
		if usual < 2 && isData(fields) && len(fields) == width && !t.isComment(l) {
			break
		}
		score := 0
		if usual >= 2 {
			score = 2 * usual
		}
		if len(fields) == width && fields[1] != "" && !slices.ContainsFunc(fields, isNumber) && (score > 0 || !t.isComment(l)) {
			score++
		}
		if score > 0 && score >= best {
			names, t.header, best = slices.Clone(fields), l.number, score
		}
	}
	return names
}

func (t *table) sample(data []line) {
	for _, l := range data {
		if fields, _ := t.split(l.text); l.number > t.header && len(fields) <= len(t.cols) && (t.header > 0 || isData(fields)) {
			for i, c := range t.cols {
				c.sample = append(c.sample, "")
				if i < len(fields) {
					c.sample[len(c.sample)-1] = value(fields[i])
				}
			}
		}
	}
}

// nameTheRest gives a header's blanks their numbers. Data beyond the header is
// refused, because nothing says which field is the odd one.
func (t *table) nameTheRest(named int) error {
	if t.header == 0 {
		for len(t.cols) > 1 && t.cols[len(t.cols)-1].isEmpty() {
			t.cols = t.cols[:len(t.cols)-1] // each line ends in a delimiter
		}
		return nil
	}
	for i, c := range t.cols {
		if i >= named && !c.isEmpty() {
			return textio.Place{File: t.lines.file, Line: t.header}.Errorf(
				"the header names %d columns, but the rows have %d; name them all, and quote values that hold a %q",
				named, len(t.cols), t.delimiter)
		}
		if c.name == "" {
			c.name = fmt.Sprint(c.number)
		}
	}
	return nil
}

// value returns a field, or "" for the ways in which tables say "nothing".
func value(field string) string {
	switch field {
	case "-", "NA", "N/A", "n/a", "null", "NULL", "None", `\N`:
		return ""
	}
	return field
}

func (t *table) columns() []*column { return t.cols }

func (t *table) read(r *rows) error {
	var (
		rec     record
		heading string
	)
	for l, ok := t.lines.next(); ok; l, ok = t.lines.next() {
		fields := t.fieldsOf(l)
		switch extra := fields[min(len(fields), len(t.cols)):]; {
		case l.number == t.header:
			heading = l.text
		case l.text == heading: // again, where a file was rotated or two were joined
			r.heading = l.number
		case t.isComment(l):
			if isData(fields) {
				r.skip(l.number, "commented out")
			}
		case l.number < t.header:
			r.skip(l.number, "above the header")
		case len(extra) > 0 && strings.Join(extra, "") != "":
			r.skip(l.number, fmt.Sprintf("%d fields, where the others have %d", len(fields), len(t.cols)))
		default:
			if len(fields) < len(t.cols) {
				clear(rec[:]) // otherwise every role is written over
			}
			for i, field := range fields[:len(fields)-len(extra)] {
				if role := t.cols[i].role; role == roleID || role == roleObserver && field != "-" || role == roleSubject && field != "-" {
					rec[role] = field
				} else {
					rec.set(role, value(field))
				}
			}
			if err := r.add(l.number, &rec); err != nil {
				return err
			}
		}
	}
	return t.lines.err
}

// fieldsOf splits a line, with those after it if a quoted field runs on.
func (t *table) fieldsOf(l line) []string {
	const mostLines = 50
	fields, wellQuoted := t.split(l.text)
	if wellQuoted || t.isComment(l) || strings.Count(l.text, `"`)%2 == 0 {
		return fields
	}
	joined := []string{l.text}
	for i, more := range t.lines.ahead(mostLines) {
		joined = append(joined, more.text)
		if fields, wellQuoted = t.split(strings.Join(joined, "\n")); wellQuoted && len(fields) <= len(t.cols) {
			t.lines.queue = t.lines.queue[i+1:]
			return fields
		}
	}
	fields, _ = t.split(l.text)
	return fields
}
