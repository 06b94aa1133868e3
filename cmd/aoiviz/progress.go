package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"aoiviz/internal/analysis"

	"golang.org/x/term"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// status is a progress line on standard error, which each update overwrites. It
// shows only on a terminal, and only after the work has taken half a second.
type status struct {
	shown bool
	due   time.Time
	width int
}

const statusEvery = 250 * time.Millisecond

func newStatus() *status {
	return &status{shown: isTerminal(os.Stderr), due: time.Now().Add(2 * statusEvery)}
}

func (s *status) show(text func() string) {
	if s.shown && time.Now().After(s.due) {
		line := fmt.Sprintf("%-*s", s.width, text())
		fmt.Fprint(os.Stderr, "\r", line)
		s.due, s.width = time.Now().Add(statusEvery), len(line)
	}
}

func (s *status) clear() {
	if s.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", s.width, "")
	}
}

func bar(what string, share float64) string {
	const width = 30
	return fmt.Sprintf("[%-*s] %3.0f%% %s", width, strings.Repeat("=", int(min(share, 1)*width)), 100*share, what)
}

// unstoppable adapts a Progress to work that can be cancelled, and never cancels it.
func unstoppable(p analysis.Progress) func(done, total int) error {
	return func(done, total int) error {
		p(done, total)
		return nil
	}
}

func noProgress(_, _ int) {}

// newProgress returns a Progress that shows a bar of ticks.
func newProgress() analysis.Progress {
	s := newStatus()
	return func(done, total int) {
		if s.show(func() string { return bar(fmt.Sprintf("tick %d of %d", done, total), float64(done)/float64(total)) }); done == total {
			s.clear()
		}
	}
}
