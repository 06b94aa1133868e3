// Package spool holds more bytes than fit in memory.
package spool

import (
	"fmt"
	"io"
	"os"
	"sync"
)

// memoryBytes is how much is held before any goes to disk.
const memoryBytes = 8 << 20

// Spool is bytes that only grow. One goroutine may write while others read. Its
// file has no name, so nothing is left behind however the program ends. The zero
// Spool is empty.
type Spool struct {
	mu      sync.RWMutex
	file    *os.File
	flushed int64
	tail    []byte
}

// Write appends.
func (s *Spool) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tail = append(s.tail, p...); len(s.tail) < memoryBytes {
		return len(p), nil
	}
	var err error
	if s.file == nil {
		s.file, err = createNameless()
	}
	if err == nil {
		_, err = s.file.WriteAt(s.tail, s.flushed)
	}
	if err != nil {
		return 0, fmt.Errorf("cannot spill to a temporary file (set TMPDIR to a folder with room): %w", err)
	}
	s.flushed, s.tail = s.flushed+int64(len(s.tail)), s.tail[:0]
	return len(p), nil
}

// Len returns how much has been written.
func (s *Spool) Len() int64 {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.flushed + int64(len(s.tail))
}

// ReadAt implements [io.ReaderAt].
func (s *Spool) ReadAt(p []byte, offset int64) (n int, err error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if offset < s.flushed {
		if n, err = s.file.ReadAt(p[:min(int64(len(p)), s.flushed-offset)], offset); err != nil {
			return n, err
		}
	}
	if from := offset + int64(n) - s.flushed; 0 <= from && from < int64(len(s.tail)) {
		n += copy(p[n:], s.tail[from:])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// Discard frees the disk at once, instead of when the Spool is collected.
func (s *Spool) Discard() {
	if s.file != nil {
		s.file.Close()
	}
}
