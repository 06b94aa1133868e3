package poslog

import (
	"bufio"
	"encoding/csv"
	"slices"
	"strings"
)

// whitespace is the delimiter that stands for any run of spaces and tabs.
const whitespace = ' '

// splitter cuts lines into fields.
type splitter struct {
	delimiter rune
	fields    []string
	buffer    *bufio.Reader // so that a csv.Reader for each quoted line is cheap
}

// split returns the fields of text, trimmed. They are valid until the next
// split. It reports false if a quote is out of place or still open.
func (s *splitter) split(text string) (fields []string, wellQuoted bool) {
	if s.delimiter != whitespace && s.plain(text) {
		return s.fields, true
	}
	s.fields, wellQuoted = s.fields[:0], true
	switch {
	case strings.Contains(text, `"`):
		if wellQuoted = s.quoted(text, false); !wellQuoted {
			s.quoted(text, true)
		}
	case s.delimiter == whitespace:
		for field := range strings.FieldsSeq(text) {
			s.fields = append(s.fields, field)
		}
	default:
		s.fields = slices.AppendSeq(s.fields, strings.SplitSeq(text, string(s.delimiter)))
	}
	for i, field := range s.fields {
		s.fields[i] = strings.TrimSpace(field)
	}
	if s.delimiter == whitespace {
		s.joinDateAndTime()
	}
	return s.fields, wellQuoted
}

// plain is split for a line with nothing to unquote or trim, which is nearly all of them.
func (s *splitter) plain(text string) bool {
	fields, start, delimiter := s.fields[:0], 0, byte(s.delimiter)
	for i := range len(text) {
		if c := text[i]; c == delimiter {
			fields, start = append(fields, text[start:i]), i+1
		} else if c-'#' > '~'-'#' && (c == '"' || i == start || i+1 == len(text) || text[i+1] == delimiter) {
			return false
		}
	}
	fields = append(fields, text[start:])
	s.fields = fields
	return true
}

func (s *splitter) quoted(text string, lazy bool) bool {
	if s.delimiter == whitespace {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	if s.buffer == nil {
		s.buffer = bufio.NewReader(nil)
	}
	s.buffer.Reset(strings.NewReader(strings.TrimRight(text, " ")))
	r := csv.NewReader(s.buffer)
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = s.delimiter, lazy, s.delimiter != '\t'
	fields, err := r.Read()
	if s.fields = append(s.fields[:0], fields...); lazy {
		for i, field := range s.fields {
			if before, spaced := strings.CutSuffix(strings.TrimSpace(field), `"`); spaced && i == len(fields)-1 {
				s.fields[i] = before
			}
		}
	}
	return err == nil
}

// joinDateAndTime puts back together what the space in a date-time parted.
func (s *splitter) joinDateAndTime() {
	for i := 1; i < len(s.fields); i++ {
		date, clock := s.fields[i-1], s.fields[i]
		if strings.Count(clock, ":") < 2 || isNumber(date) {
			continue
		}
		if d, ok := parseDate(date); ok && !d.absent {
			s.fields[i-1] = date + " " + clock
			s.fields = append(s.fields[:i], s.fields[i+1:]...)
			return
		}
	}
}

// isData reports whether fields could be a position row, or an Enter or a Leave.
func isData(fields []string) bool {
	count := 0
	for _, field := range fields {
		if isNumber(field) {
			count++
		}
	}
	return len(fields) >= 3 && count >= 2 || len(fields) >= 4 && slices.ContainsFunc(fields, isPairEvent)
}

func isPairEvent(text string) bool {
	event, _ := parseEvent(text)
	return event.ofPair()
}

// sniffDelimiter returns the delimiter that cuts the most lines into the same
// number of fields, and that number. It is 0 if no line looks like data.
func sniffDelimiter(sample []line) (delimiter rune, width int) {
	best := 0
	for _, d := range []rune{'\t', ';', ',', '|', whitespace} {
		s := splitter{delimiter: d}
		counts := map[int]int{}
		for _, l := range sample {
			if fields, _ := s.split(l.text); isData(fields) {
				if counts[len(fields)]++; counts[len(fields)] > best {
					delimiter, width, best = d, len(fields), counts[len(fields)]
				}
			}
		}
	}
	return delimiter, width
}
