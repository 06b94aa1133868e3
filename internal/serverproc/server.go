// Package serverproc runs the user's own server program in place of a log.
//
// For each tick, the program reads the moves as JSON Lines and writes its Enter and Leave
// events. docs/servers.md describes the protocol. [Server.Attach] returns a Document that has
// those events, so the audit, the history and the window treat the program as they treat a log.
//
// The program is not trusted to behave. If it exits, hangs, floods its output or writes
// a line that is not a row, it is killed, and the cause is reported as a [*Failure].
package serverproc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
)

// Command says how to run a server program. It must come from the command line,
// because opening a file must never start a program.
type Command struct {
	Args    []string      // the program and its arguments; see [Split]
	Timeout time.Duration // for the answer to one tick
	Stderr  io.Writer     // receives the program's standard error; may be nil
}

// Split splits a command line into words. Quotes group words, and nothing is expanded.
func Split(line string) ([]string, error) {
	words, err := splitWords(line)
	if err != nil {
		return nil, fmt.Errorf("cannot split the command into words: %w", err)
	}
	if len(words) == 0 {
		return nil, errors.New("expected a command, such as 'python3 adapter.py'")
	}
	return words, nil
}

// Server runs at most one process of a Command at a time, for all the Documents that are
// attached to it. It is safe for concurrent use.
type Server struct {
	command Command
	ctx     context.Context // the process is killed when it ends
	cancel  context.CancelFunc

	restarts atomic.Int64          // the number of calls of Restart
	failure  atomic.Pointer[error] // the err of the source that was asked last

	mu      sync.Mutex // held during an exchange; it also guards the answers of every source
	session *session   // nil if no process is running
	owner   *source    // the source whose moves the session has been sent
}

// New returns a Server that has not started its program yet. When ctx ends, the program is killed.
func New(ctx context.Context, command Command) *Server {
	ctx, cancel := context.WithCancel(ctx)
	return &Server{command: command, ctx: ctx, cancel: cancel}
}

// Attach returns a Document that has the moves of doc, and the program's answers in place of any
// events that doc has. Its Source is [document.Served]. If doc is [document.Editable], the result
// is too, and so is every revision of it. Attach never waits for the program.
func (s *Server) Attach(doc *document.Document) *document.Document {
	doc = doc.WithoutServer()
	commands := func(step int) (world.Tick, []engine.Command) { return doc.Tick(step), doc.Commands(step) }
	return s.newSource(doc, document.Moves{Config: doc.Settings.Engine, Commands: commands}).document()
}

// Close closes the program's standard input, and gives the program some time to exit. It then
// kills the program and its children. The answers that have already been given stay available.
func (s *Server) Close(grace time.Duration) {
	defer s.cancel()
	defer time.AfterFunc(grace, s.cancel).Stop() // this also ends an exchange that holds the lock
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopSession(grace)
}

func (s *Server) stopSession(grace time.Duration) {
	if s.session != nil {
		s.session.process.stop(grace)
	}
	s.session, s.owner = nil, nil
}
