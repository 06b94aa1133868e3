package textio

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync/atomic"
	"time"
	"unicode/utf8"
)

// NewLiveText is NewText for a source that may go quiet. It waits only until its
// first lines are enough, instead of for PeekBytes of them.
func NewLiveText(r io.Reader, enough func(*Text) bool) (*Text, error) {
	const patience = 400 * time.Millisecond // more lines make the columns surer
	type piece struct {
		data []byte
		err  error
	}
	pieces := make(chan piece, 1)
	fetch := func() {
		data := make([]byte, 64<<10)
		n, err := r.Read(data)
		pieces <- piece{data[:n], err}
	}
	var head []byte
	ticker := time.NewTicker(patience)
	defer ticker.Stop()
	go fetch()
	for {
		select {
		case p := <-pieces:
			if head = append(head, p.data...); p.err != nil {
				return NewText(io.MultiReader(bytes.NewReader(head), &sticky{err: p.err}))
			} else if len(head) >= PeekBytes {
				return NewText(io.MultiReader(bytes.NewReader(head), r))
			}
			go fetch()
		case <-ticker.C:
			lines := head[:bytes.LastIndexByte(head, '\n')+1]
			if sample, err := NewText(bytes.NewReader(lines)); err != nil || !utf8.Valid(lines[:min(len(lines), 2)]) || !enough(sample) {
				continue
			}
			pending := lazy(func() io.Reader {
				p := <-pieces
				return io.MultiReader(bytes.NewReader(p.data), &sticky{Reader: r, err: p.err})
			})
			ready := len(bytes.TrimPrefix(lines, []byte("\xef\xbb\xbf")))
			return newText(&Text{ReadyLines: bytes.Count(lines, []byte("\n")), readyBytes: ready}, io.MultiReader(bytes.NewReader(head), pending))
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// lazy returns a Reader that is made on its first Read.
func lazy(create func() io.Reader) io.Reader {
	var r io.Reader
	return readerFunc(func(p []byte) (int, error) {
		if r == nil {
			r = create()
		}
		return r.Read(p)
	})
}

// Tail reads a file as it grows, and whatever takes its place if it is rotated or
// cut short. It passes on whole lines only, so that half of one is never taken for a row.
type Tail struct {
	name     string
	done     <-chan struct{}
	file     *os.File
	offset   int64
	last     []byte // what came just before offset, to notice if it is written over
	held     []byte
	restarts atomic.Int64
}

// Follow takes over an open file. Its Tail ends once done is closed.
func Follow(file *os.File, done <-chan struct{}) *Tail {
	return &Tail{name: file.Name(), done: done, file: file}
}

// Restarts returns how often the file has been rotated or cut short.
func (t *Tail) Restarts() int { return int(t.restarts.Load()) }

// Close closes the file.
func (t *Tail) Close() error { return t.file.Close() }

func (t *Tail) Read(p []byte) (int, error) {
	const (
		poll       = 50 * time.Millisecond
		remembered = 256
	)
	for {
		whole := bytes.LastIndexByte(t.held, '\n') + 1
		if len(t.held) > MaxLineBytes {
			whole = len(t.held) // for Lines to refuse
		}
		if whole > 0 {
			n := copy(p, t.held[:whole])
			t.held = t.held[:copy(t.held, t.held[n:])]
			return n, nil
		}

		if !t.intact() {
			t.restart(t.file)
		}
		n, err := t.file.ReadAt(p, t.offset)
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		t.offset, t.held, t.last = t.offset+int64(n), append(t.held, p[:n]...), append(t.last, p[max(n-remembered, 0):n]...)
		if t.last = t.last[max(len(t.last)-remembered, 0):]; n > 0 || t.rotated() {
			continue
		}
		select {
		case <-t.done:
			return 0, io.EOF
		case <-time.After(poll):
		}
	}
}

func (t *Tail) intact() bool {
	now := make([]byte, len(t.last))
	_, err := t.file.ReadAt(now, t.offset-int64(len(now)))
	return err == nil && bytes.Equal(now, t.last)
}

// rotated moves on to another file that now has the name. It waits for that to be
// written to, since until then the server may still be finishing the old one.
func (t *Tail) rotated() bool {
	old, errOld := t.file.Stat()
	now, errNow := os.Stat(t.name)
	if errOld != nil || errNow != nil || os.SameFile(old, now) || now.Size() == 0 || old.Size() > t.offset {
		return false
	}
	file, err := os.Open(t.name)
	if err != nil {
		return false
	}
	t.file.Close()
	t.restart(file)
	return true
}

func (t *Tail) restart(file *os.File) {
	t.file, t.offset, t.last, t.held = file, 0, nil, t.held[:0]
	t.restarts.Add(1)
}
