package poslog

import (
	"iter"
	"slices"
	"sync"

	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/linestore"
)

// logFile is what a Log keeps of a file. Lines are numbered through all the text that has
// been read, even across a rotation, and only [logFile.place] gives the file's own numbers.
type logFile struct {
	name         string
	line         func(number int) string
	patternLines iter.Seq2[int, string] // nil unless log.patterns has read the file
	pieces       *pieceIndex            // nil unless the file is being followed
}

// place returns the file that has a line, and the line's number in that file.
func (f logFile) place(line int) textio.Place {
	if f.pieces == nil {
		return textio.Place{File: f.name, Line: line}
	}
	return f.pieces.place(line)
}

// Rotations describes a followed file. Each rotation or truncation starts a new piece of it.
type Rotations interface {
	// Restarts returns the number of the piece that is being read, counted from 0.
	Restarts() int
	// PieceName returns the name of the file that has a piece now.
	PieceName(piece int) string
}

// pieceIndex passes a followed file's text on to its line store, and notes the line at which each piece starts.
type pieceIndex struct {
	rotations Rotations
	lines     *linestore.Store

	mu   sync.RWMutex
	ends []int // by piece: the number of its last line
}

func (p *pieceIndex) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.ends) < p.rotations.Restarts() {
		p.ends = append(p.ends, p.lines.Count())
	}
	return p.lines.Write(text)
}

func (p *pieceIndex) place(line int) textio.Place {
	p.mu.RLock()
	defer p.mu.RUnlock()
	piece, _ := slices.BinarySearch(p.ends, line)
	if piece > 0 {
		line -= p.ends[piece-1]
	}
	return textio.Place{File: p.rotations.PieceName(piece), Line: line}
}
