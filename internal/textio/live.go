package textio

import (
	"bytes"
	"io"
	"time"
)

// NewLiveText is like [Encoding.NewText], for a source that may pause for a long time. NewText
// waits for PeekBytes of input. NewLiveText returns sooner, if the function enough
// accepts the complete lines that have arrived.
func (e Encoding) NewLiveText(r io.Reader, enough func(*Text) bool) (*Text, error) {
	const checkInterval = 400 * time.Millisecond // a short wait gives more lines to detect the columns from
	type chunk struct {
		data []byte
		err  error
	}
	chunks := make(chan chunk, 1)
	fetch := func() {
		data := make([]byte, 64<<10)
		n, err := r.Read(data)
		chunks <- chunk{data[:n], err}
	}
	var head []byte
	ticker := time.NewTicker(checkInterval)
	defer ticker.Stop()
	go fetch()
	for {
		select {
		case p := <-chunks:
			if head = append(head, p.data...); p.err != nil {
				return e.NewText(io.MultiReader(bytes.NewReader(head), &stickyErrorReader{err: p.err}))
			} else if len(head) >= PeekBytes {
				return e.NewText(io.MultiReader(bytes.NewReader(head), r))
			}
			go fetch()
		case <-ticker.C:
			lines := e.completeLines(head)
			if sample, err := NewText(bytes.NewReader(lines)); err != nil || !enough(sample) {
				continue
			}
			pending := lazy(func() io.Reader {
				p := <-chunks
				return io.MultiReader(bytes.NewReader(p.data), &stickyErrorReader{Reader: r, err: p.err})
			})
			return e.resume(head, lines, pending)
		}
	}
}

// ResumeText is like [Encoding.NewLiveText], for a caller that has read the start of the
// source itself. It returns a nil Text if more of the source is needed.
func (e Encoding) ResumeText(start []byte, rest io.Reader, enough func(*Text) bool) (*Text, error) {
	if len(start) >= PeekBytes {
		return e.NewText(io.MultiReader(bytes.NewReader(start), rest))
	}
	lines := e.completeLines(start)
	if sample, err := NewText(bytes.NewReader(lines)); err == nil && enough(sample) {
		return e.resume(start, lines, rest)
	}
	return nil, nil
}

// resume returns the Text of a live source. Lines is the result of completeLines for its start.
func (e Encoding) resume(start, lines []byte, rest io.Reader) (*Text, error) {
	return newText(&Text{Encoding: e, ReadyLines: bytes.Count(lines, []byte("\n")), readyBytes: len(lines)}, io.MultiReader(bytes.NewReader(start), rest))
}

// completeLines decodes the start of a source, and returns its text up to the last line break.
// It returns nothing if the source is compressed and stops in the middle of its data.
func (e Encoding) completeLines(start []byte) []byte {
	text, err := e.NewText(bytes.NewReader(start))
	if err != nil {
		return nil
	}
	defer text.Close()
	decoded, err := io.ReadAll(io.LimitReader(text, PeekBytes))
	if err != nil {
		return nil
	}
	return decoded[:bytes.LastIndexByte(decoded, '\n')+1]
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// lazy returns a Reader that calls create on its first Read.
func lazy(create func() io.Reader) io.Reader {
	var r io.Reader
	return readerFunc(func(p []byte) (int, error) {
		if r == nil {
			r = create()
		}
		return r.Read(p)
	})
}
