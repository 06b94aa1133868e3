package ui

import (
	"sync"
	"sync/atomic"
	"time"

	"aoiviz/engine/ranges"
	"aoiviz/internal/document"
	"aoiviz/internal/view"
)

// request is what the window wants to show.
type request struct {
	parked  bool // nothing, for now
	step    int
	focus   view.Focus
	only    string // filters the timeline
	split   bool   // show rival too
	rival   ranges.Strategy
	scout   bool // run ahead when there is nothing else to do
	steps   int  // that the Document has, since a live one gains them
	changes int  // how many have been sent so far
}

// change is made to the session's runs, on its goroutine.
type change func(*runs)

// view answers a request. It does not change once published.
type result struct {
	request
	doc *document.Document
	view.RunView
	rivalSide *view.RunView

	backdrop    *document.Map // doc.Map, once its picture has been read
	backdropErr error
}

// session runs the history on a goroutine of its own, so that the window never
// waits for a tick. A new request takes over between any two ticks.
type session struct {
	view    atomic.Pointer[result]
	reached atomic.Int64 // the step that a long seek has got to

	mu      sync.Mutex
	wanted  request
	pending []change

	wake chan struct{}
	stop chan struct{}
}

// startSession runs until close. The first change must supply the history.
func startSession() *session {
	s := &session{wake: make(chan struct{}, 1), stop: make(chan struct{})}
	go s.run()
	return s
}

// ask replaces the request, and queues changes to be made before it is answered.
func (s *session) ask(r request, changes []change) {
	s.mu.Lock()
	s.wanted, s.pending = r, append(s.pending, changes...)
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *session) take() (request, []change) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changes := s.pending
	s.pending = nil
	return s.wanted, changes
}

func (s *session) close() { close(s.stop) }

func (s *session) run() {
	const scoutReport = 50 * time.Millisecond
	var (
		runs      runs
		published time.Time
		unsaid    bool // the scout has found things that no view has yet
	)
	publish := func(v *result) {
		s.view.Store(v)
		published, unsaid = time.Now(), false
	}
	for busy := false; s.await(busy); {
		r, changes := s.take()
		for _, c := range changes {
			c(&runs)
		}
		busy = !r.parked
		if r.parked {
			continue
		}
		runs.pair(r.split, r.rival)
		runs.main.Recompute(r.focus.Recompute)
		switch last := s.view.Load(); {
		case !runs.toward(r.step):
			step, _ := runs.main.Cursor()
			s.reached.Store(int64(step))
		case last == nil || last.request != r:
			publish(runs.look(r))
		default:
			busy = r.scout && runs.scout()
			unsaid = unsaid || busy
			if unsaid && (!busy || time.Since(published) > scoutReport) {
				publish(runs.update(*last))
			}
		}
	}
}

// await reports whether to go on, first waiting for a request unless busy.
func (s *session) await(busy bool) bool {
	select {
	case <-s.stop:
		return false
	default:
		if busy {
			return true
		}
	}
	select {
	case <-s.stop:
		return false
	case <-s.wake:
		return true
	}
}
