package rowformat

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"

	"aoiviz/internal/textio"
)

var documentStart = regexp.MustCompile(`^\s*(\[\s*\{|\{\s*\n)`)

// isJSONDocument detects a JSON array of objects, or objects that each span several lines.
func isJSONDocument(in *input) bool { return documentStart.Match(in.text.Head()) }

func openJSONDocument(in *input) (decoder, error) {
	counter := &lineCounter{r: in.reader, line: 1}
	isArray := bytes.HasPrefix(bytes.TrimSpace(in.text.Head()), []byte("["))
	stream := json.NewDecoder(counter)
	return newJSONDecoder(in, func() (line, bool) {
		var raw json.RawMessage
		var err error
		for isArray && err == nil && !counter.atItem(stream) {
			_, err = stream.Token()
		}
		if err == nil {
			err = stream.Decode(&raw)
		}
		number := counter.lineAt(stream.InputOffset() - int64(len(raw)))
		if err != nil && !errors.Is(err, io.EOF) {
			in.err = in.place(number).Errorf("not valid JSON: %w", err)
		}
		text, _ := textio.UTF8(raw)
		return line{number, text}, err == nil
	})
}

// lineCounter wraps the input of a json.Decoder, to convert byte offsets to line numbers.
// The offsets must not decrease.
type lineCounter struct {
	r         io.Reader
	uncounted []byte // the bytes from offset onwards
	offset    int64
	line      int
	inArray   bool // between the brackets of a top-level array
}

func (c *lineCounter) Read(p []byte) (int, error) {
	const maxBytes = 256 << 20
	if len(c.uncounted) > maxBytes {
		return 0, errors.New("one value is past the limit of 256 MiB; write each row on its own line")
	}
	n, err := c.r.Read(p)
	c.uncounted = append(c.uncounted, p[:n]...)
	return n, err
}

func (c *lineCounter) lineAt(offset int64) int {
	passed := c.uncounted[:offset-c.offset]
	c.line += bytes.Count(passed, []byte("\n"))
	c.uncounted, c.offset = c.uncounted[len(passed):], offset
	return c.line
}

// atItem reports whether the next token starts an item of an array. If not, the next token
// is a bracket, and the caller must consume it.
func (c *lineCounter) atItem(stream *json.Decoder) bool {
	if c.inArray && stream.More() {
		return true
	}
	c.inArray = !c.inArray
	return false
}
