package rowformat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/timestamp"
)

// table is the decoder for CSV, TSV and other delimited or whitespace-separated text.
type table struct {
	in *input
	splitter
	cols     []*Column
	header   int  // the line number of the header, or 0
	comments bool // false if nearly all lines start like comments, because then they are data
}

// ErrEmpty is the error of a file that has no lines.
var ErrEmpty = errors.New("the file is empty")

func openTable(in *input) (decoder, error) {
	sample := in.peek(sampleLines)
	if len(sample) == 0 {
		return nil, in.place(1).Errorf("%w", ErrEmpty)
	}
	t := &table{in: in}
	commented := slices.DeleteFunc(slices.Clone(sample), func(l line) bool { return !isComment(l.text) })
	t.comments = len(commented) < len(sample)-1 || len(sample) < 3
	data := slices.DeleteFunc(slices.Clone(sample), t.isComment)

	var width int
	if t.splitter, width = detectSplitter(in.Options, data); width == 0 {
		in.hasProse = true
		return nil, in.place(sample[0].number).Errorf("%w", ErrUnknownFormat)
	}
	names := t.findHeader(sample, width)
	in.columnsLine = cmp.Or(t.header, data[0].number)
	for i := range max(width, len(names)) {
		t.cols = append(t.cols, &Column{Number: i + 1})
		if i < len(names) {
			t.cols[i].Name = names[i]
		}
	}
	t.takeSample(data)
	if t.cols[0].Sample == nil && t.header > 0 && t.header == sample[len(sample)-1].number {
		in.hasProse = slices.ContainsFunc(names, number.Valid) // each line names its values, as in "step 7 unit 3"
		return nil, in.place(t.header).Errorf("%w; the file has only a header", ErrUnknownFormat)
	}
	in.hasProse = t.hasProse(names)
	return t, t.finishColumns(len(names))
}

func (t *table) isComment(l line) bool { return t.comments && isComment(l.text) }

// findHeader returns the column names, and sets t.header. The header is the line above the
// data that has the most known column names, even if that line is a comment. If no line
// has known names, the header is the last line with the right number of fields.
func (t *table) findHeader(sample []line, width int) (names []string) {
	best := 0
	for _, l := range sample {
		fields := t.headerFields(l, width)
		knownNames := countFunc(fields, t.in.IsColumnName)
		if knownNames < 2 && t.in.isData(fields) && len(fields) == width && !t.isComment(l) {
			break
		}
		score := 0
		if knownNames >= 2 {
			score = 2 * knownNames
		}
		if len(fields) == width && fields[1] != "" && !slices.ContainsFunc(fields, number.Valid) && (score > 0 || !t.isComment(l)) {
			score++
		}
		if score > 0 && score >= best {
			names, t.header, best = slices.Clone(fields), l.number, score
		}
	}
	return names
}

// headerFields splits a line that may be the header. A header in a comment may be separated
// by spaces, whatever separates the rows.
func (t *table) headerFields(l line, width int) []string {
	text := strings.TrimLeft(l.text, "#/% ")
	fields, _ := t.split(text)
	if !t.isComment(l) || len(fields) == width {
		return fields
	}
	words := fields
	if t.delimiter != whitespace {
		words = strings.Fields(text)
	}
	if len(words) > width && strings.HasSuffix(words[0], ":") {
		words = words[1:] // # columns: tick id x y
	}
	if t.delimiter == whitespace || len(fields) == 1 && len(words) == width {
		return words
	}
	return fields
}

// hasProse reports whether the "table" is really sentences that happen to split evenly. It
// then has no real header, and it has two columns of words or a column of phrases.
func (t *table) hasProse(header []string) bool {
	if header != nil && (!slices.ContainsFunc(header, hasDigit) || 2*countFunc(header, t.in.IsColumnName) > len(header)) {
		return false
	}
	var times timestamp.Finder
	words := 0
	for _, c := range t.cols {
		isWords := func(v string) bool { return !isNumbersOnly(v[len(times.Prefix(v)):]) && !number.Valid(v) }
		if c.Any(func(v string) bool { return isWords(v) && strings.Contains(v, " ") && hasDigit(v) }) {
			return true
		}
		if c.Any(isWords) {
			words++
		}
	}
	return t.delimiter == whitespace && words >= 2
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func (t *table) takeSample(data []line) {
	for _, l := range data {
		if fields, _ := t.split(l.text); l.number > t.header && len(fields) <= len(t.cols) && (t.header > 0 || t.in.isData(fields)) {
			for i, c := range t.cols {
				c.Sample = append(c.Sample, "")
				if i < len(fields) {
					c.Sample[len(c.Sample)-1] = dropNull(fields[i])
				}
			}
		}
	}
}

// finishColumns names each unnamed column of a header by its number. It refuses rows that
// are wider than the header, because it cannot know which field is the extra one.
func (t *table) finishColumns(named int) error {
	if t.header == 0 {
		for len(t.cols) > 1 && t.cols[len(t.cols)-1].IsEmpty() {
			t.cols = t.cols[:len(t.cols)-1] // each line ends in a delimiter
		}
		return nil
	}
	for i, c := range t.cols {
		if i >= named && !c.IsEmpty() {
			return t.in.place(t.header).Errorf(
				"the header names %d columns, but the rows have %d; name them all, and quote values that contain a %q",
				named, len(t.cols), t.delimiter)
		}
		if c.Name == "" {
			c.Name = fmt.Sprint(c.Number)
		}
	}
	return nil
}

// dropNull returns "" for a null marker, and any other field unchanged.
func dropNull(field string) string {
	switch field {
	case "-", "NA", "N/A", "n/a", "null", "NULL", "None", `\N`:
		return ""
	}
	return field
}

func (t *table) columns() []*Column { return t.cols }

func (t *table) read(sink Sink, slots int) error {
	rec, headerText := make(Record, slots), ""
	for l, ok := t.in.next(); ok; l, ok = t.in.next() {
		fields := t.fieldsOf(l)
		switch extra := fields[min(len(fields), len(t.cols)):]; {
		case l.number == t.header:
			headerText = l.text
		case l.text == headerText:
			sink.RepeatedHeader(l.number)
		case t.isComment(l):
			if t.in.isData(fields) {
				sink.Skip(l.number, "commented out")
			}
		case l.number < t.header:
			sink.Skip(l.number, "above the header")
		case len(extra) > 0 && strings.Join(extra, "") != "":
			sink.Skip(l.number, fmt.Sprintf("%d fields, but the other rows have %d", len(fields), len(t.cols)))
		default:
			t.fill(rec, fields[:len(fields)-len(extra)])
			if err := sink.Add(l.number, rec); err != nil {
				return err
			}
		}
	}
	return t.in.err
}

func (t *table) fill(rec Record, fields []string) {
	if len(fields) < len(t.cols) {
		clear(rec) // a full row overwrites every bound slot, so it needs no clearing
	}
	for i, field := range fields {
		rec.setField(t.cols[i].Binding, field)
	}
}

// fieldsOf splits a line. If a quoted field contains line breaks, it consumes the
// following lines too.
func (t *table) fieldsOf(l line) []string {
	const maxLines = 50
	fields, wellQuoted := t.split(l.text)
	if wellQuoted || t.isComment(l) || strings.Count(l.text, `"`)%2 == 0 {
		return fields
	}
	joined := []string{l.text}
	for i, more := range t.in.peek(maxLines) {
		joined = append(joined, more.text)
		if fields, wellQuoted = t.split(strings.Join(joined, "\n")); wellQuoted && len(fields) <= len(t.cols) {
			t.in.discard(i + 1)
			return fields
		}
	}
	fields, _ = t.split(l.text)
	return fields
}

// isData reports whether fields could be a position row, or an Enter or a Leave.
func (o Options) isData(fields []string) bool {
	if len(fields) < 3 {
		return false
	}
	count := 0
	for _, field := range fields {
		if number.Valid(field) {
			count++
		} else if number.IsTuple(field) && !isDigit(field[0]) {
			count += 2
		}
		if count >= 2 {
			return true
		}
	}
	return len(fields) >= 4 && slices.ContainsFunc(fields, o.IsPairEvent)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

var delimiters = []rune{'\t', ';', ',', '|', whitespace}

// detectSplitter returns the splitter that splits the most lines into the same number of
// fields, and that number. The number is 0 if no line looks like data or like a header.
func detectSplitter(o Options, sample []line) (chosen splitter, width int) {
	best, hasTuples := 0, slices.ContainsFunc(sample, func(l line) bool { return hasUnquotedTuple(l.text) })
	for _, d := range delimiters {
		s := splitter{delimiter: d, hasTuples: hasTuples}
		counts := map[int]int{}
		for _, l := range sample {
			if fields, _ := s.split(l.text); o.isData(fields) {
				if counts[len(fields)]++; counts[len(fields)] > best {
					chosen, width, best = s, len(fields), counts[len(fields)]
				}
			}
		}
	}
	// A table of events or of sets may have no numbers at all, and then only its header shows its form.
	for _, l := range sample[:min(len(sample), 10)] {
		if d := o.headerDelimiter(l.text); d != 0 && (width == 0 || chosen.delimiter == whitespace && d != whitespace && d != '\t') {
			s := splitter{delimiter: d, hasTuples: hasTuples}
			fields, _ := s.split(l.text)
			return s, len(fields)
		}
	}
	return chosen, width
}

// headerDelimiter returns the delimiter of a line that is mostly known column names, or else 0.
func (o Options) headerDelimiter(text string) rune {
	if strings.ContainsAny(text, "={") {
		return 0
	}
	for _, d := range delimiters {
		fields, _ := (&splitter{delimiter: d}).split(text)
		if len(fields) < 3 || slices.ContainsFunc(fields, number.Valid) {
			continue
		}
		if known := countFunc(fields, o.IsColumnName); known >= 3 && (d != whitespace || 2*known > len(fields)) {
			return d
		}
	}
	return 0
}
