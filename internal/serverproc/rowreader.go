package serverproc

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/internal/document"
	"aoiviz/internal/textio"
)

// The limits on one answer, apart from its number of rows.
const (
	maxLineBytes   = 16 << 20
	maxAnswerBytes = 1 << 30
)

// rowReader parses a program's standard output.
type rowReader struct {
	scanner *bufio.Scanner
	lines   int
	sees    map[string][]string // each observer's last "sees" row, sorted
	events  []document.ServerEvent
}

func newRowReader(r io.Reader) *rowReader {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLineBytes)
	return &rowReader{scanner: scanner, sees: map[string][]string{}}
}

func (r *rowReader) forgetObserver(id string) { delete(r.sees, id) }

// readAnswer reads up to the next end row. It returns io.EOF if the output ends first.
// The events are valid until the next call.
func (r *rowReader) readAnswer(maxRows int) ([]document.ServerEvent, error) {
	r.events = r.events[:0]
	for rows, size := 0, 0; r.scanner.Scan(); rows++ {
		r.lines++
		if size += len(r.scanner.Bytes()); max(rows, len(r.events)) > maxRows || size > maxAnswerBytes {
			return nil, &Failure{Kind: Flood, Cause: fmt.Sprintf("flooded its output: it wrote %d lines and no end row", rows)}
		}
		line := bytes.TrimSpace(bytes.TrimPrefix(r.scanner.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		end, err := r.readRow(line)
		if err != nil {
			return nil, &Failure{Kind: BadRow, Cause: fmt.Sprintf("wrote %s on line %d of its output, which %v", textio.Quote(string(line)), r.lines, err)}
		}
		if end {
			return r.events, nil
		}
	}
	if errors.Is(r.scanner.Err(), bufio.ErrTooLong) {
		return nil, &Failure{Kind: Flood, Cause: fmt.Sprintf("flooded its output: it wrote %d MiB with no line break", maxLineBytes>>20)}
	}
	return nil, io.EOF
}

// readRow adds the events of one row. The text of its error continues a sentence about that row.
func (r *rowReader) readRow(line []byte) (end bool, err error) {
	if line[0] != '{' || !gjson.ValidBytes(line) {
		return false, errors.New("is not a JSON object; write any other text to standard error")
	}
	observer, hasObserver := idOf(gjson.GetBytes(line, "observer"))
	switch event := strings.ToLower(gjson.GetBytes(line, "event").String()); event {
	case "end":
		return true, nil
	case "enter", "leave":
		subject, hasSubject := idOf(gjson.GetBytes(line, "subject"))
		if !hasObserver || !hasSubject {
			return false, errors.New(`needs an "observer" and a "subject"`)
		}
		r.add(event == "enter", observer, subject)
		return false, nil
	}
	if sees := gjson.GetBytes(line, "sees"); hasObserver && sees.IsArray() {
		return false, r.readSet(observer, sees.Array())
	}
	return false, errors.New(`is not an event: expected an "event" of enter, leave or end, or an "observer" with a "sees" list`)
}

// readSet adds the events that turn an observer's last set into its new set.
func (r *rowReader) readSet(observer string, items []gjson.Result) error {
	before, now := r.sees[observer], make([]string, len(items))
	for i, item := range items {
		var ok bool
		if now[i], ok = idOf(item); !ok {
			return errors.New(`has an item in "sees" that is not an id`)
		}
	}
	slices.Sort(now)
	now = slices.Compact(now)
	addMissing := func(enter bool, ids, others []string) {
		for _, id := range ids {
			if _, found := slices.BinarySearch(others, id); !found {
				r.add(enter, observer, id)
			}
		}
	}
	addMissing(false, before, now)
	addMissing(true, now, before)
	r.sees[observer] = now
	return nil
}

func (r *rowReader) add(enter bool, observer, subject string) {
	event := document.ServerEvent{Kind: document.Leave, Observer: observer, Subject: subject, Line: r.lines}
	if enter {
		event.Kind = document.Enter
	}
	r.events = append(r.events, event)
}

// idOf accepts a string or a number, as a log does.
func idOf(value gjson.Result) (id string, ok bool) {
	if value.Type == gjson.Number {
		return value.Raw, true
	}
	return value.Str, value.Str != ""
}
