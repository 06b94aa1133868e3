package tail

import (
	"os"
	"slices"
	"time"
)

// Group follows several files from one goroutine. Rotation renames files, so a file may
// later appear under the name of another file. The Group never reads a file twice.
type Group struct {
	done    <-chan struct{}
	readers []*Reader
	read    []readFile
}

type readFile struct {
	name string // under which it was opened
	info os.FileInfo
}

// NewGroup returns a Group that follows its files until done is closed.
func NewGroup(done <-chan struct{}) *Group { return &Group{done: done} }

// Follow takes ownership of a file from [Open]. The result never blocks: it returns 0 and
// no error if the file has no new complete line.
func (g *Group) Follow(file *os.File) *Reader {
	r := &Reader{name: file.Name(), file: file, group: g}
	if info, err := file.Stat(); err == nil {
		g.read = append(g.read, readFile{r.name, info})
	}
	g.readers = append(g.readers, r)
	return r
}

// HasRead reports whether the Group has followed a file under any name.
func (g *Group) HasRead(file os.FileInfo) bool {
	return slices.ContainsFunc(g.read, func(read readFile) bool { return os.SameFile(read.info, file) })
}

// isRenamed reports whether the Group has followed a file under another name. A file that
// it has followed under the same name is a new file, which reuses the inode of a deleted one.
func (g *Group) isRenamed(name string, file os.FileInfo) bool {
	return slices.ContainsFunc(g.read, func(read readFile) bool { return read.name != name && os.SameFile(read.info, file) })
}

// Wait sleeps until the files should be polled again. It reports false if done is closed.
func (g *Group) Wait() bool { return sleep(g.done) }

// Restarts returns how often any file has been rotated or truncated.
func (g *Group) Restarts() (n int) {
	for _, r := range g.readers {
		n += r.Restarts()
	}
	return n
}

// Close closes the files.
func (g *Group) Close() {
	for _, r := range g.readers {
		r.Close()
	}
}

func sleep(done <-chan struct{}) bool {
	select {
	case <-done:
		return false
	case <-time.After(pollInterval):
		return true
	}
}
