package rowformat

import (
	"bufio"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/timestamp"
)

// whitespace is the delimiter that stands for any run of spaces and tabs.
const whitespace = ' '

// splitter splits the lines of a table into fields.
type splitter struct {
	delimiter rune
	hasTuples bool // some field is a tuple with no quotes around it
	fields    []string
	buffer    *bufio.Reader // reused, so that creating a csv.Reader for each quoted line is cheap
}

// split returns the trimmed fields of text, which are valid until the next call. It
// reports false if a quote is misplaced or not closed.
func (s *splitter) split(text string) (fields []string, wellQuoted bool) {
	if _, wellQuoted = s.splitFields(text); s.hasTuples {
		s.joinTuples()
	}
	return s.fields, wellQuoted
}

var unquotedTuple = regexp.MustCompile(`(?:^|[^"])[(<\[] *-?\d[\d.eE+-]*(?:(?:, *| +)-?\d[\d.eE+-]*){1,2} *[)>\]](?:[^"]|$)`)

func hasUnquotedTuple(text string) bool {
	return strings.ContainsAny(text, "(<[") && unquotedTuple.MatchString(text) // the first test is only for speed
}

// joinTuples rejoins a tuple such as (1.5, 0, -2), which the delimiter has split.
func (s *splitter) joinTuples() {
	for i := 0; i < len(s.fields); i++ {
		if s.fields[i] == "" || !strings.ContainsAny(s.fields[i][:1], "(<[") {
			continue
		}
		const maxFields = 5 // three numbers, and each bracket may stand alone
		candidates := s.fields[i:min(i+maxFields, len(s.fields))]
		if last := slices.IndexFunc(candidates, func(f string) bool { return strings.ContainsAny(f, ")>]") }); last > 0 {
			if joined := strings.Join(candidates[:last+1], " "); number.IsTuple(joined) {
				s.fields = slices.Replace(s.fields, i, i+last+1, joined)
			}
		}
	}
}

func (s *splitter) splitFields(text string) (fields []string, wellQuoted bool) {
	if s.delimiter != whitespace && s.splitSimple(text) {
		return s.fields, true
	}
	s.fields, wellQuoted = s.fields[:0], true
	switch {
	case strings.Contains(text, `"`):
		if wellQuoted = s.splitQuoted(text, false); !wellQuoted {
			s.splitQuoted(text, true)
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

// splitSimple is the fast path of split. It reports false if a field needs unquoting or
// trimming.
func (s *splitter) splitSimple(text string) bool {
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

func (s *splitter) splitQuoted(text string, lazy bool) bool {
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
			if before, endsInQuote := strings.CutSuffix(strings.TrimSpace(field), `"`); endsInQuote && i == len(fields)-1 {
				s.fields[i] = before
			}
		}
	}
	return err == nil
}

// joinDateAndTime rejoins a date-time such as "2026-03-04 10:00:00", which splitting on
// whitespace has made into two fields.
func (s *splitter) joinDateAndTime() {
	for i := 1; i < len(s.fields); i++ {
		date, clock := s.fields[i-1], s.fields[i]
		if strings.Count(clock, ":") < 2 || number.Valid(date) {
			continue
		}
		if timestamp.IsDate(date) {
			s.fields[i-1] = date + " " + clock
			s.fields = append(s.fields[:i], s.fields[i+1:]...)
			return
		}
	}
}
