// Package linestore gives back any line of a log after the log has been read. It keeps an
// index of the text's blocks in memory, which takes 32 bytes for each 64 KiB of text.
//
// The blocks of a plain file are read from that file again. Other text, such as a
// compressed file or standard input, is compressed with S2 and stored in a spool.
package linestore

import (
	"bytes"
	"hash/crc32"
	"io"
	"os"
	"sort"
	"strings"
	"sync"

	"github.com/klauspost/compress/s2"

	"aoiviz/internal/textio"
	"aoiviz/replays/internal/spool"
)

const (
	blockBytes   = 64 << 10
	maxLineBytes = 4 << 10 // a longer line is cut
)

// Store holds the text of one file. One goroutine may write while others read.
type Store struct {
	spool *spool.Spool

	mu      sync.RWMutex
	path    string // the file that has the same bytes, or ""
	blocks  []block
	pending []byte // the text after the last block
	lines   int    // how many line breaks the blocks have
	size    int64  // of the blocks' text
}

// block is a piece of the text. It may start and end in the middle of a line.
type block struct {
	linesBefore int
	offset      int64 // in the file, or in the spool
	size        int
	checksum    uint32 // shows whether the file has changed
}

// New returns an empty Store. Path is a file whose bytes equal the text, or "". Stores
// may share a spool if the same goroutine writes them.
func New(path string, s *spool.Spool) *Store { return &Store{path: path, spool: s} }

// Write appends text.
func (s *Store) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// A block must not end between a CR and its LF, or both would count as line breaks.
	if s.pending = append(s.pending, p...); len(s.pending) < blockBytes || s.pending[len(s.pending)-1] == '\r' {
		return len(p), nil
	}
	return len(p), s.cutBlock()
}

// Finish stores the last block, and frees the memory that writing needs.
func (s *Store) Finish() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.cutBlock()
	s.pending = nil
	return err
}

func (s *Store) cutBlock() error {
	text := s.pending
	b := block{linesBefore: s.lines, offset: s.size, size: len(text), checksum: crc32.ChecksumIEEE(text)}
	if s.path == "" {
		packed := s2.Encode(nil, text)
		b.offset, b.size = s.spool.Len(), len(packed)
		if _, err := s.spool.Write(packed); err != nil {
			return err
		}
	}
	s.lines += countBreaks(text)
	s.blocks, s.size, s.pending = append(s.blocks, b), s.size+int64(len(text)), text[:0]
	return nil
}

func countBreaks(text []byte) int {
	n := bytes.Count(text, []byte("\n"))
	if returns := bytes.Count(text, []byte("\r")); returns > 0 {
		n += returns - bytes.Count(text, []byte("\r\n"))
	}
	return n
}

// Count returns how many complete lines have been written.
func (s *Store) Count() int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.lines + countBreaks(s.pending)
}

// load returns the text of a block, or nil if the text is gone or has changed.
func (s *Store) load(b block) []byte {
	var source io.ReaderAt = s.spool
	if s.path != "" {
		file, err := os.Open(s.path) // it is not kept open, because Windows could then not rotate it
		if err != nil {
			return nil
		}
		defer file.Close()
		source = file
	}
	text := make([]byte, b.size)
	_, err := source.ReadAt(text, b.offset)
	if err == nil && s.path == "" {
		text, err = s2.Decode(nil, text)
	}
	if err != nil || crc32.ChecksumIEEE(text) != b.checksum {
		return nil
	}
	return text
}

// Line returns the line with a number, counted from 1. It returns "" if the line is not available.
func (s *Store) Line(number int) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	// The line starts in the last block that has fewer than number-1 line breaks before it.
	first := max(sort.Search(len(s.blocks), func(i int) bool { return s.blocks[i].linesBefore >= number-1 })-1, 0)
	toSkip := number - 1
	if first < len(s.blocks) {
		toSkip -= s.blocks[first].linesBefore
	}
	var line []byte
	for i := first; i <= len(s.blocks) && len(line) < maxLineBytes; i++ {
		text := s.pending
		if i < len(s.blocks) {
			if text = s.load(s.blocks[i]); text == nil {
				return ""
			}
		}
		for ended := true; toSkip > 0 && ended; {
			if _, text, ended = cutLine(text); ended {
				toSkip--
			}
		}
		part, _, ended := cutLine(text)
		if line = append(line, part...); ended {
			break
		}
	}
	text, _ := textio.UTF8(line)
	if len(text) > maxLineBytes {
		text = strings.ToValidUTF8(text[:maxLineBytes], "")
	}
	return text
}

// All yields the number and the text of each line. The Store must be finished.
func (s *Store) All(yield func(int, string) bool) {
	blocks := make([]io.Reader, len(s.blocks))
	for i := range blocks {
		blocks[i] = &blockReader{store: s, block: s.blocks[i]}
	}
	lines := textio.NewLines(io.MultiReader(blocks...))
	for text, ok := lines.Next(); ok && yield(lines.Number, text); {
		text, ok = lines.Next()
	}
}

// blockReader loads a block when it is first read.
type blockReader struct {
	store *Store
	block block
	text  *bytes.Reader
}

func (r *blockReader) Read(p []byte) (int, error) {
	if r.text == nil {
		r.text = bytes.NewReader(r.store.load(r.block))
	}
	return r.text.Read(p)
}

// cutLine splits text at its first LF, CRLF or lone CR.
func cutLine(text []byte) (line, rest []byte, found bool) {
	end := bytes.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, nil, false
	case bytes.HasPrefix(text[end:], []byte("\r\n")):
		return text[:end], text[end+2:], true
	}
	return text[:end], text[end+1:], true
}
