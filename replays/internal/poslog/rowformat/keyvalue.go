package rowformat

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-logfmt/logfmt"

	"aoiviz/internal/textfmt"
	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/timestamp"
)

// These columns come from the text around a line's key=value pairs.
const (
	LineTime   = "line_time"   // the date-time or the decimal number that starts the line
	LineNumber = "line_number" // the whole number that starts the line
	LineWord   = "line_word"   // the first event word, or else the last word before the first pair
)

// isKeyValue detects logfmt, and key=value pairs inside lines of other text. It rejects a
// table or JSON that has such pairs in one field or in a prefix.
func isKeyValue(in *input) bool {
	var pairs []pair
	sample := in.peek(sampleLines)
	withPairs, withKnownKeys, otherRows := 0, 0, 0
	for _, l := range sample {
		if isJSONRow(l.text) || isNumbersOnly(l.text) {
			otherRows++
			continue
		}
		if withKnownKeys == 0 && in.headerDelimiter(l.text) != 0 {
			return false
		}
		pairs, _ = appendLinePairs(pairs[:0], stripColours(l.text))
		if len(pairs) >= 3 {
			withPairs++
		}
		if withKnownKeys <= sampleLines/2 && !isComment(l.text) && countFunc(pairs, func(p pair) bool { return in.IsColumnName(p.key) }) >= 2 {
			withKnownKeys++
		}
	}
	return withKnownKeys > otherRows || 2*withPairs > len(sample)
}

var colourCode = regexp.MustCompile(`\x1b\[[\d;]*m`)

// stripColours removes the terminal's colour codes, which console loggers put around keys and whole lines.
func stripColours(text string) string {
	if strings.IndexByte(text, '\x1b') < 0 {
		return text
	}
	return colourCode.ReplaceAllString(text, "")
}

func isNumbersOnly(text string) bool { return !strings.ContainsFunc(text, unicode.IsLetter) }

func countFunc[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

// keyValueDecoder reads lines of key=value pairs. Each key is a column. If a line has a
// key twice, the first value counts.
type keyValueDecoder struct {
	in     *input
	cols   []*Column
	byName map[string]*keyColumn
	start  keyColumn // its next is the first key of the previous line
	times  timestamp.Finder

	// The library reads the lines that are pure logfmt. It is nil if few lines are.
	strict     *logfmt.Decoder
	strictLine lineReader

	// The state of the current line.
	line     int
	previous *keyColumn
	values   []keyValue
	pairs    []pair
	sampling bool
}

type keyColumn struct {
	*Column
	next *keyColumn // the key that followed it last time, which saves a map lookup
	line int        // the last line that had it
}

type keyValue struct {
	column *Column
	text   string
}

// lineReader gives one line at a time to a logfmt.Decoder.
type lineReader struct{ rest string }

func (r *lineReader) Read(p []byte) (int, error) {
	n := copy(p, r.rest)
	if r.rest = r.rest[n:]; n < len(p) {
		p[n] = '\n'
		n++
	}
	return n, nil
}

func openKeyValue(in *input) (decoder, error) {
	d := &keyValueDecoder{in: in, byName: map[string]*keyColumn{}, sampling: true}
	sample, strictLines := in.peek(sampleLines), 0
	d.strict = logfmt.NewDecoder(&d.strictLine)
	for _, l := range sample {
		if d.decode(l) {
			strictLines++
		}
		for _, v := range d.values {
			v.column.Sample, v.column.SampleLines = append(v.column.Sample, v.text), append(v.column.SampleLines, l.number)
		}
	}
	if 2*strictLines < len(sample) {
		d.strict, in.hasProse = nil, true
	}
	d.sampling, in.columnsLine = false, sample[0].number
	return d, nil
}

func (d *keyValueDecoder) columns() []*Column { return d.cols }

func (d *keyValueDecoder) read(sink Sink, slots int) error {
	rows := newTextRows(sink, slots)
	for l, ok := d.in.next(); ok; l, ok = d.in.next() {
		known := len(d.cols)
		if d.decode(l); len(d.cols) > known {
			for _, v := range d.values {
				if v.column.Number > known {
					v.column.Sample = []string{strings.Clone(v.text)}
				}
			}
			sink.BindColumns(d.cols[known:])
		}
		if err := rows.addLine(l, d.values); err != nil {
			return err
		}
	}
	rows.finish()
	return d.in.err
}

// decode fills d.values from a line. It reports whether the line is pure logfmt.
func (d *keyValueDecoder) decode(l line) (isStrict bool) {
	d.line++
	d.values, d.previous = d.values[:0], &d.start
	if l.text = stripColours(l.text); isComment(l.text) {
		return false
	}
	if d.strict != nil && d.decodeStrict(l.text) {
		return true
	}
	d.line++
	d.values, d.previous = d.values[:0], &d.start
	d.decodeProse(l.text)
	return false
}

func (d *keyValueDecoder) decodeStrict(text string) bool {
	d.strictLine.rest = text
	known := len(d.cols)
	ok := d.strict.ScanRecord()
	for ok && d.strict.ScanKeyval() {
		key, value := d.strict.Key(), d.strict.Value()
		c := d.previous.next
		if c == nil || c.Name != string(key) {
			// Logfmt allows a key with no value, but here such a key is usually a word of prose.
			if ok = value != nil && !bytes.ContainsFunc(key, func(c rune) bool { return c < 0x80 && !isKeyByte(byte(c)) }); !ok {
				break
			}
			c = d.columnNamed(string(key))
		}
		if ok = len(value) > 0 && value[len(value)-1] != ',' && !isMessageWithPairs(key, value); ok && c != nil {
			if d.previous.next, d.previous = c, c; c.Slot != 0 || d.sampling || c.Number > known {
				d.add(c, string(value))
			}
		}
	}
	if d.strict.Err() != nil {
		d.strict, ok = logfmt.NewDecoder(&d.strictLine), false // a Decoder stops for good at its first error
	}
	return ok
}

// isMessageWithPairs detects msg="moved id=7 x=1 y=2", which a logger's Printf writes.
func isMessageWithPairs[T string | []byte](key, value T) bool {
	return (string(key) == "msg" || string(key) == "message") && strings.Contains(string(value), "=")
}

// appendLinePairs is appendPairs, but it replaces a message that has pairs with those pairs.
func appendLinePairs(pairs []pair, text string) (all []pair, rest string) {
	pairs, rest = appendPairs(pairs, text)
	if i := slices.IndexFunc(pairs, func(p pair) bool { return isMessageWithPairs(p.key, p.value) }); i >= 0 {
		message := pairs[i].value
		pairs, _ = appendPairs(slices.Delete(pairs, i, i+1), message)
	}
	return pairs, rest
}

func (d *keyValueDecoder) decodeProse(text string) {
	var rest string
	if d.pairs, rest = appendLinePairs(d.pairs[:0], text); len(d.pairs) == 0 {
		return
	}
	d.addLineStart(d.pairs[0].before)
	for _, p := range d.pairs {
		c := d.previous.next
		if c == nil || c.Name != p.key {
			c = d.columnNamed(p.key)
		}
		if c != nil {
			d.previous.next, d.previous = c, c
			d.add(c, strings.TrimSpace(p.value))
		}
	}
	if c := d.byName[LineWord]; c == nil || c.Slot != 0 || d.sampling {
		if word := d.lineWord(rest); word != "" {
			d.add(d.columnNamed(LineWord), word)
		}
	}
}

// addLineStart adds the time or the number with which a line starts.
func (d *keyValueDecoder) addLineStart(text string) {
	text = strings.TrimLeft(text, "[( \t")
	if stamp := d.times.Prefix(text); stamp != "" {
		d.add(d.columnNamed(LineTime), stamp)
		return
	}
	first := text[:max(strings.IndexAny(text, " \t]):|"), 0)]
	switch {
	case first != "" && first[0]-'0' <= 9 && number.Valid(first):
		d.add(d.columnNamed(textfmt.Either(strings.Contains(first, "."), LineTime, LineNumber)), first)
	case strings.Count(text, ":") >= 2: // the time may follow a level, as in "INFO 10:03:12"
		if _, after, ok := strings.Cut(text, " "); ok {
			if stamp := d.times.Prefix(strings.TrimLeft(after, "[( ")); stamp != "" {
				d.add(d.columnNamed(LineTime), stamp)
			}
		}
	}
}

// lineWord returns the value of the column [LineWord]. Rest is the text after the last pair.
func (d *keyValueDecoder) lineWord(rest string) (last string) {
	for i := 0; i <= len(d.pairs); i++ {
		text := rest
		if i < len(d.pairs) {
			text = d.pairs[i].before
		}
		for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return !unicode.IsLetter(c) && c != '_' }) {
			if d.in.IsEvent(word) {
				return word
			}
			if i == 0 && len(word) > 1 {
				last = word
			}
		}
	}
	return last
}

func (d *keyValueDecoder) add(c *keyColumn, text string) {
	if c != nil && c.line != d.line {
		c.line, d.values = d.line, append(d.values, keyValue{c.Column, text})
	}
}

// columnNamed returns the column of a key, and creates the column if necessary. It returns
// nil if there are too many keys.
func (d *keyValueDecoder) columnNamed(key string) *keyColumn {
	c := d.byName[key]
	if c == nil && len(d.cols) < maxKeys {
		c = &keyColumn{Column: &Column{Name: strings.Clone(key), Number: len(d.cols) + 1}}
		d.byName[c.Name], d.cols = c, append(d.cols, c.Column)
	}
	return c
}
