// Package tail follows a growing file, like tail -F.
package tail

import (
	"bytes"
	"errors"
	"io"
	"os"
	"time"

	"aoiviz/internal/textio"
)

const (
	pollInterval = 50 * time.Millisecond
	// checkBytes is how many of the last bytes are compared to detect that the file was overwritten.
	checkBytes = 256
)

// Reader reads a file as the file grows. If the file is rotated or truncated, the
// Reader continues from the start of the new content. It returns only complete
// lines, so that a half-written line is never parsed as a row.
type Reader struct {
	name      string
	done      <-chan struct{}
	group     *Group // or nil
	file      *os.File
	offset    int64
	lastBytes []byte // the bytes just before offset
	pending   []byte // read from the file, but not returned yet
	pieces    pieces
}

// Follow takes ownership of a file from [Open]. After done is closed, the Reader
// returns [io.EOF] when it reaches the end of the file.
func Follow(file *os.File, done <-chan struct{}) *Reader {
	return &Reader{name: file.Name(), done: done, file: file}
}

// Restarts returns how often the file has been rotated or truncated.
func (r *Reader) Restarts() int { return r.pieces.count() }

// PieceName returns the name of the file that has the text which was read after a number of
// restarts. For example, after one rotation piece 0 may be "server.log.1", and piece 1 is "server.log".
func (r *Reader) PieceName(piece int) string { return r.pieces.name(piece, r.name) }

// Close closes the file.
func (r *Reader) Close() error { return r.file.Close() }

// Read blocks until the file has another complete line.
func (r *Reader) Read(p []byte) (int, error) {
	for {
		complete := r.completeBytes()
		if len(r.pending) > textio.MaxLineBytes {
			complete = len(r.pending) // textio.Lines will report that the line is too long
		}
		if complete > 0 {
			n := copy(p, r.pending[:complete])
			r.pending = r.pending[:copy(r.pending, r.pending[n:])]
			return n, nil
		}

		if r.truncated() {
			r.pieces.add(r.name, nil)
			r.restart(r.file)
		}
		n, err := r.file.ReadAt(p, r.offset)
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		r.offset, r.pending = r.offset+int64(n), append(r.pending, p[:n]...)
		r.lastBytes = append(r.lastBytes, p[max(n-checkBytes, 0):n]...)
		r.lastBytes = r.lastBytes[max(len(r.lastBytes)-checkBytes, 0):]
		if n > 0 || r.reopenIfRotated() {
			continue
		}
		if r.group != nil {
			return 0, nil
		}
		if !sleep(r.done) {
			return 0, io.EOF
		}
	}
}

// completeBytes returns how many of the pending bytes belong to complete lines.
func (r *Reader) completeBytes() int {
	end := bytes.LastIndexByte(r.pending, '\n') + 1
	// In UTF-16LE, a line break ends with a zero byte, which is at an odd offset in the file.
	if offset := r.offset - int64(len(r.pending)-end); end < len(r.pending) && r.pending[end] == 0 && offset%2 == 1 {
		end++
	}
	return end
}

// truncated reports whether the bytes that were read last are gone or have changed.
func (r *Reader) truncated() bool {
	current := make([]byte, len(r.lastBytes))
	_, err := r.file.ReadAt(current, r.offset-int64(len(current)))
	return err != nil || !bytes.Equal(current, r.lastBytes)
}

// reopenIfRotated switches to a new file that has taken the old file's name. It waits
// until the new file has content, because the server may still be writing the old file.
func (r *Reader) reopenIfRotated() bool {
	old, errOld := r.file.Stat()
	current, errCurrent := os.Stat(r.name)
	if errOld != nil || errCurrent != nil || os.SameFile(old, current) || current.Size() == 0 || old.Size() > r.offset {
		return false
	}
	if r.group != nil && r.group.isRenamed(r.name, current) {
		return false
	}
	file, err := Open(r.name)
	if err != nil {
		return false
	}
	if r.group != nil {
		r.group.read = append(r.group.read, readFile{r.name, current})
	}
	r.pieces.add(r.name, old)
	r.file.Close()
	r.restart(file)
	return true
}

func (r *Reader) restart(file *os.File) {
	r.file, r.offset, r.lastBytes, r.pending = file, 0, nil, r.pending[:0]
}
