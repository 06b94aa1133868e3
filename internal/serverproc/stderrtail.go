package serverproc

import (
	"io"
	"strings"
	"sync"
)

// How much of a program's standard error a Failure has.
const (
	tailBytes = 4096
	tailLines = 16
)

// stderrTail passes a program's standard error on, and keeps its end.
type stderrTail struct {
	next io.Writer // or nil

	mu   sync.Mutex
	tail []byte
}

func (t *stderrTail) Write(p []byte) (int, error) {
	t.mu.Lock()
	t.tail = append(t.tail, p...)
	t.tail = t.tail[max(len(t.tail)-tailBytes, 0):]
	t.mu.Unlock()
	if t.next != nil {
		_, _ = t.next.Write(p) // the program must not fail because its messages cannot be shown
	}
	return len(p), nil
}

func (t *stderrTail) lines() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.FieldsFunc(strings.ToValidUTF8(string(t.tail), "\uFFFD"), func(r rune) bool { return r == '\n' || r == '\r' })
	return lines[max(len(lines)-tailLines, 0):]
}
