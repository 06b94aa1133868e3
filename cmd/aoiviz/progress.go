package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"aoiviz/replays/report"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func noProgress(_, _ int) {}

// newProgress counts ticks on standard error, if that is a terminal and the run
// is long enough to wonder about.
func newProgress() report.Progress {
	if !isTerminal(os.Stderr) {
		return noProgress
	}
	const every = 250 * time.Millisecond
	due, width := time.Now().Add(2*every), 0
	return func(done, total int) {
		if done == total && width > 0 {
			fmt.Fprintf(os.Stderr, "\r%*s\r", width, "")
		} else if now := time.Now(); now.After(due) && done < total {
			width, _ = fmt.Fprintf(os.Stderr, "\rtick %d of %d", done, total)
			due = now.Add(every)
		}
	}
}
