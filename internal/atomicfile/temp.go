package atomicfile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"sync"
)

// drafts is the files that are being written, under names of their own.
var drafts = struct {
	sync.Mutex
	open      map[*os.File]bool
	abandoned bool
}{open: map[*os.File]bool{}}

func startDraft(folder string, mode os.FileMode) (*os.File, error) {
	drafts.Lock()
	defer drafts.Unlock()
	if drafts.abandoned {
		return nil, errors.New("the program is ending")
	}
	draft, err := os.OpenFile(filepath.Join(folder, "aoiviz-"+rand.Text()+".part"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		drafts.open[draft] = true
	}
	return draft, err
}

func dropDraft(draft *os.File) {
	drafts.Lock()
	defer drafts.Unlock()
	delete(drafts.open, draft)
	remove(draft)
}

// Abandon removes every unfinished file, and lets no more begin. It is for a
// program that is about to exit.
func Abandon() {
	drafts.Lock()
	defer drafts.Unlock()
	drafts.abandoned = true
	for draft := range drafts.open {
		remove(draft)
	}
}

// remove closes first, as Windows needs. Both fail if the draft was finished.
func remove(draft *os.File) {
	_ = draft.Close()
	_ = os.Remove(draft.Name())
}
