package files

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/atomicfile"
)

// configPath returns a path in the folder where the window keeps things between runs.
func configPath(elements ...string) string {
	folder, err := os.UserConfigDir()
	if err != nil {
		folder = os.TempDir()
	}
	return filepath.Join(folder, "aoiviz", filepath.Join(elements...))
}

func writeConfigFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return atomicfile.CannotWrite(path, err)
	}
	return atomicfile.WriteBytes(path, data)
}

// writeQueue runs jobs in order, in the background. A busy disk can take a second
// for one write, and the window would miss clicks if it waited.
type writeQueue struct {
	done chan struct{} // closed after the latest job; nil before the first job
	err  error         // the first failure; read it only while the queue is idle
}

func (q *writeQueue) add(job func() error) {
	previous, done := q.done, make(chan struct{})
	q.done = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		q.err = cmp.Or(q.err, job())
	}()
}

func (q *writeQueue) idle() bool { return q.done == nil || isClosed(q.done) }

func (q *writeQueue) wait() {
	if q.done != nil {
		<-q.done
	}
}

// recentFiles returns the recently used files that still exist, newest first.
func recentFiles() []string {
	text, _ := os.ReadFile(configPath("recent")) // there may be no list yet
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(name string) bool { _, err := os.Stat(name); return err != nil })
}

func (m *Manager) addRecent(name string) {
	const maxRecent = 8
	m.writes.add(func() error {
		if absolute, err := filepath.Abs(name); err == nil {
			names := slices.Insert(slices.DeleteFunc(recentFiles(), func(old string) bool { return old == absolute }), 0, absolute)
			_ = writeConfigFile(configPath("recent"), []byte(strings.Join(names[:min(len(names), maxRecent)], "\n")))
		}
		return nil // the list is only a convenience, so a failure is not reported
	})
}
