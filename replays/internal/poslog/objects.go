package poslog

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/internal/textio"
)

// objects returns a file's next JSON value, or a line that should have been one.
// At the end it reports false, and any error is in the lines.
type objects func() (line, bool)

// object returns the JSON in a line, which a logger may have put text round.
func object(text string) (string, bool) {
	end := strings.LastIndexByte(text, '}') + 1
	for start, tries := 0, 0; tries < 3; start, tries = start+1, tries+1 {
		i := strings.IndexByte(text[start:end], '{')
		if i < 0 {
			break
		}
		if start += i; gjson.Valid(text[start:end]) {
			return text[start:end], true
		}
		if !strings.Contains(text[start:end-1], "}") || strings.HasPrefix(text[start:], `{"`) {
			break // what follows is part of this one, and not a row
		}
	}
	return "", false
}

// hasObjects tells JSON Lines, even among other lines, from a table with JSON
// in one of its fields: there the quotes are doubled, or delimiters lead up to it.
func hasObjects(sample []line) bool {
	for _, l := range sample {
		before, _, _ := strings.Cut(l.text, "{")
		if found, ok := object(l.text); ok && strings.Count(found, `":`) >= 2 && strings.Count(before, "\t")+strings.Count(before, ";") < 4 {
			return true
		}
	}
	return false
}

func lineObjects(l *lines) objects {
	return func() (line, bool) {
		next, ok := l.next()
		for ok && isComment(next.text) && !strings.Contains(next.text, "{") {
			next, ok = l.next()
		}
		return next, ok
	}
}

var documentStart = regexp.MustCompile(`^\s*(\[\s*\{|\{\s*\n)`)

// isDocument reports whether a file is a JSON array, or objects that each take
// several lines.
func isDocument(head []byte) bool { return documentStart.Match(head) }

func documentObjects(l *lines) objects {
	counter := &lineCounter{r: l.text, line: 1}
	inArray := bytes.HasPrefix(bytes.TrimSpace(l.text.Head()), []byte("["))
	decoder := json.NewDecoder(counter)
	return func() (line, bool) {
		var raw json.RawMessage
		var err error
		for inArray && err == nil && !counter.opened(decoder) {
			_, err = decoder.Token()
		}
		if err == nil {
			err = decoder.Decode(&raw)
		}
		number := counter.lineAt(decoder.InputOffset() - int64(len(raw)))
		if err != nil && !errors.Is(err, io.EOF) {
			l.err = textio.Place{File: l.file, Line: number}.Errorf("not valid JSON: %w", err)
		}
		text, _ := textio.UTF8(raw)
		return line{number, text}, err == nil
	}
}

// lineCounter knows the line of any offset that a decoder has yet to pass.
type lineCounter struct {
	r      io.Reader
	unseen []byte // from offset on
	offset int64
	line   int
	inside bool // an array
}

func (c *lineCounter) Read(p []byte) (int, error) {
	const mostBytes = 256 << 20
	if len(c.unseen) > mostBytes {
		return 0, errors.New("one value is past the limit of 256 MiB; write one row to a line")
	}
	n, err := c.r.Read(p)
	c.unseen = append(c.unseen, p[:n]...)
	return n, err
}

func (c *lineCounter) lineAt(offset int64) int {
	passed := c.unseen[:offset-c.offset]
	c.line += bytes.Count(passed, []byte("\n"))
	c.unseen, c.offset = c.unseen[len(passed):], offset
	return c.line
}

// opened reports whether the decoder stands before an item of an array. If not,
// the caller takes the bracket that is next.
func (c *lineCounter) opened(decoder *json.Decoder) bool {
	if c.inside && decoder.More() {
		return true
	}
	c.inside = !c.inside
	return false
}
