// Package spool is an append-only byte buffer that spills to a temporary file.
package spool

import (
	"fmt"
	"io"
	"os"
	"sync"
)

// memoryBytes is how many bytes are buffered in memory before they are written to the file.
const memoryBytes = 8 << 20

// Spool is an append-only buffer. One goroutine may write while others read. The
// system deletes its temporary file even if the program crashes. The zero Spool is
// empty and ready to use.
type Spool struct {
	mu      sync.RWMutex
	file    *os.File
	flushed int64
	buffer  []byte // the bytes after the flushed ones
}

// Write appends p.
func (s *Spool) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.buffer = append(s.buffer, p...); len(s.buffer) < memoryBytes {
		return len(p), nil
	}
	var err error
	if s.file == nil {
		s.file, err = createTempFile()
	}
	if err == nil {
		_, err = s.file.WriteAt(s.buffer, s.flushed)
	}
	if err != nil {
		return 0, fmt.Errorf("cannot write a temporary file (set TMPDIR to a folder with free space): %w", err)
	}
	s.flushed, s.buffer = s.flushed+int64(len(s.buffer)), s.buffer[:0]
	return len(p), nil
}

// Len returns how many bytes have been written.
func (s *Spool) Len() int64 {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.flushed + int64(len(s.buffer))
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
	if from := offset + int64(n) - s.flushed; 0 <= from && from < int64(len(s.buffer)) {
		n += copy(p[n:], s.buffer[from:])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// Discard frees the disk space now. Otherwise the garbage collector frees it.
func (s *Spool) Discard() {
	if s.file != nil {
		s.file.Close()
	}
}
