package tail

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// pieces records where the earlier contents of a followed file have gone. It is safe for concurrent use.
type pieces struct {
	mu    sync.RWMutex
	ended []piece
}

type piece struct {
	info os.FileInfo // nil once the content has been truncated, deleted or compressed
	name string      // "" if info is nil
}

func (p *pieces) count() int {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return len(p.ended)
}

// add ends the current piece of a followed name. Renamed is the file that still has that
// piece, or nil. A rotation renames the older pieces too, so add looks for each of them again.
func (p *pieces) add(followed string, renamed os.FileInfo) {
	folder, _ := filepath.Split(followed)
	entries, _ := os.ReadDir(cmp.Or(folder, ".")) // if the folder cannot be read, no piece is found
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && folder+entry.Name() != followed {
			files = append(files, info)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended = append(p.ended, piece{info: renamed})
	for i, old := range p.ended {
		p.ended[i] = piece{}
		if at := slices.IndexFunc(files, func(file os.FileInfo) bool { return old.info != nil && os.SameFile(old.info, file) }); at >= 0 {
			p.ended[i] = piece{old.info, folder + files[at].Name()}
		}
	}
}

func (p *pieces) name(piece int, followed string) string {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if piece == len(p.ended) {
		return followed
	}
	return cmp.Or(p.ended[piece].name, followed+" (before it was replaced)")
}
