package poslog

import (
	"errors"
	"io"
	"iter"
	"slices"

	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/role"
)

// LiveFiles is a set of files that are still being written.
type LiveFiles interface {
	// Added returns the files that it has not returned before.
	Added() ([]LiveFile, error)
	// Wait sleeps for a short time. It reports false if following must stop.
	Wait() bool
}

// LiveFile is one of the LiveFiles. Either Reader or Open is set.
type LiveFile struct {
	Name string
	// Reader reads the file as it grows. It never blocks: it returns 0 and no error if
	// there is no new complete line.
	Reader    io.Reader
	Rotations Rotations
	Encoding  textio.Encoding
	// Open opens a file that will not grow, such as a compressed one.
	Open Opener
}

// NewMergedStream returns a Stream that merges several growing files by time.
func NewMergedStream(name string, files LiveFiles, s settings.Settings) *Stream {
	stream := newStream(name, s)
	stream.state.isMerged = true
	stream.read = (&merger{stream: stream, state: stream.state, files: files}).run
	return stream
}

// merger is a k-way merge of live files. Each file is read by a coroutine, which yields its
// next row, or yields nil when the file has nothing new. So only one goroutine runs at a time.
//
// A file with nothing new must not hold up the others, but it must not be overtaken either.
// So after any file has given new text, every idle file is asked again before a row is added.
type merger struct {
	stream    *Stream
	state     *logState
	files     LiveFiles
	followers []*follower
	reads     int // how often any file has given new text
}

type follower struct {
	next func() (*row, bool)
	stop func()

	parser   *rowParser // set once the columns are known
	head     *row       // its next row, or nil
	idleAt   int        // merger.reads when it last had nothing new
	err      error
	hasEnded bool
}

var errStopped = errors.New("following has stopped")

func (m *merger) run() error {
	defer func() {
		for _, f := range m.followers {
			f.stop()
		}
	}()
	for {
		if err := m.startAdded(); err != nil {
			return err
		}
		if err := m.drain(); err != nil {
			return err
		}
		if !m.files.Wait() {
			break
		}
		m.reads++ // time has passed, so every file must be asked again
	}
	if m.state.count == 0 {
		return m.state.errorf("%w", errNoRows)
	}
	return nil
}

// startAdded detects the columns of the new files. If any file has only times, all files
// are read by their times. So all columns are detected before any file joins the log.
func (m *merger) startAdded() error {
	added, err := m.files.Added()
	if err != nil {
		return err
	}
	for _, file := range added {
		f := &follower{idleAt: -1}
		f.next, f.stop = iter.Pull(func(yield func(*row) bool) { f.err = m.follow(f, file, yield) })
		m.followers = append(m.followers, f)
		if err := m.advance(f); err != nil {
			return err
		}
	}
	if len(m.state.parsers) == 0 {
		m.state.usesTimes = slices.ContainsFunc(m.followers, func(f *follower) bool { return f.parser != nil && f.parser.mapping[role.Tick] == nil })
	}
	return nil
}

// drain adds rows in the order of their times, until no file has anything new.
func (m *merger) drain() error {
	for {
		var earliest *follower
		reads := m.reads
		for _, f := range m.followers {
			if f.head == nil && !f.hasEnded && f.idleAt != m.reads {
				if err := m.advance(f); err != nil {
					return err
				}
			}
			if f.head != nil && (earliest == nil || f.head.When < earliest.head.When) {
				earliest = f
			}
		}
		if reads != m.reads {
			continue
		}
		if earliest == nil {
			return nil
		}
		for when := earliest.head.When; earliest.head != nil && earliest.head.When <= when; {
			if err := errors.Join(m.stream.add(earliest.head), m.advance(earliest)); err != nil {
				return err
			}
		}
	}
}

// advance gets a file's next row. Once the log has a tick, an error in one file does not end the others.
func (m *merger) advance(f *follower) error {
	var more bool
	hadParser := f.parser != nil
	if f.head, more = f.next(); f.head != nil {
		m.state.toStreamTime(f.head)
		return nil
	}
	if f.idleAt, f.hasEnded = m.reads, !more; !hadParser && f.parser != nil {
		m.reads++ // it has only paused after detecting its columns
	}
	switch {
	case more, f.err == nil, m.state.leaveOut(f.err):
	case m.stream.builder.steps == 0:
		return f.err
	default:
		m.state.fileNotes = append(m.state.fileNotes, "stopped reading "+f.err.Error())
	}
	return nil
}

// follow is the coroutine of one file.
func (m *merger) follow(f *follower, live LiveFile, yield func(*row) bool) error {
	read := func(file File) (err error) {
		if f.parser, err = newRowParser(m.state, file); err != nil {
			return err
		}
		if !yield(nil) { // see startAdded
			return errStopped
		}
		if err := m.state.join(f.parser); err != nil {
			return err
		}
		return f.parser.readRows(func(r *row) error {
			if !yield(r) {
				return errStopped
			}
			return nil
		})
	}
	if live.Open != nil {
		return live.Open(read)
	}
	text, err := m.awaitColumns(live, &yieldingReader{m, live.Reader, yield})
	if err != nil {
		return textio.Place{File: live.Name}.Errorf("%w", err)
	}
	defer text.Close()
	return read(File{Name: live.Name, Text: text, Rotations: live.Rotations})
}

// awaitColumns returns a file's text, once there is enough of it to detect the columns.
func (m *merger) awaitColumns(live LiveFile, source *yieldingReader) (*textio.Text, error) {
	enough := func(text *textio.Text) bool {
		trial := newLogState("", m.state.settings)
		trial.isMerged = true
		return canDetectColumns(trial, text)
	}
	var start []byte
	for chunk := make([]byte, 64<<10); ; {
		n, err := source.Read(chunk)
		for ; n > 0 && err == nil; n, err = live.Reader.Read(chunk) {
			if start = append(start, chunk[:n]...); len(start) >= textio.PeekBytes {
				break
			}
		}
		if err != nil {
			return nil, err
		}
		if text, err := live.Encoding.ResumeText(start, source, enough); text != nil || err != nil {
			return text, err
		}
	}
}

// yieldingReader blocks by yielding to the merger.
type yieldingReader struct {
	merger *merger
	source io.Reader
	yield  func(*row) bool
}

func (r *yieldingReader) Read(p []byte) (int, error) {
	for {
		if n, err := r.source.Read(p); n > 0 || err != nil {
			r.merger.reads++
			return n, err
		}
		if !r.yield(nil) {
			return 0, errStopped
		}
	}
}
