package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/atomicfile"
)

// keptPath returns where the window keeps something between runs.
func keptPath(name string) string {
	folder, err := os.UserConfigDir()
	if err != nil {
		folder = os.TempDir()
	}
	return filepath.Join(folder, "aoiviz", name)
}

// keeper changes what is kept, in order, off the window's goroutine: a busy disk
// can take a second over a write, and clicks in that time would be lost.
type keeper struct {
	done chan struct{} // closed after the latest job; nil before the first
	err  error         // the first failure; read it only while idle
}

func (k *keeper) queue(job func() error) {
	before, done := k.done, make(chan struct{})
	k.done = done
	go func() {
		defer close(done)
		if before != nil {
			<-before
		}
		k.err = cmp.Or(k.err, job())
	}()
}

func (k *keeper) idle() bool { return k.done == nil || isClosed(k.done) }

func (k *keeper) wait() {
	if k.done != nil {
		<-k.done
	}
}

func keep(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return atomicfile.CannotWrite(name, err)
	}
	return atomicfile.WriteBytes(name, data)
}

func recentFiles() []string {
	text, _ := os.ReadFile(keptPath("recent")) // there may be none yet
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(name string) bool { _, err := os.Stat(name); return err != nil })
}

func (k *keeper) noteRecent(name string) {
	const most = 8
	k.queue(func() error {
		if whole, err := filepath.Abs(name); err == nil {
			names := slices.Insert(slices.DeleteFunc(recentFiles(), func(old string) bool { return old == whole }), 0, whole)
			_ = keep(keptPath("recent"), []byte(strings.Join(names[:min(len(names), most)], "\n")))
		}
		return nil // only a convenience can be lost
	})
}
