package ui

import (
	"sync"
	"sync/atomic"
	"time"

	"aoiviz/engine/oracle"
	"aoiviz/render"
	"aoiviz/replays"
	"aoiviz/replays/history"
)

// request is what the window wants to show.
type request struct {
	step    int
	focus   render.Focus
	only    string // filters the timeline
	scout   bool   // run ahead when there is nothing else to do
	changes int    // how many have been sent so far
}

// change edits the history, or returns another in its place.
type change func(*history.History) *history.History

// view answers a request. It does not change once published.
type view struct {
	request
	doc      *replays.Document
	moment   *render.Moment
	timeline history.Timeline
	findings []*oracle.Finding
}

// session runs the history on a goroutine of its own, so that the window never
// waits for a tick. A new request takes over between any two ticks.
type session struct {
	view    atomic.Pointer[view]
	reached atomic.Int64 // the step that a long seek has got to

	mu      sync.Mutex
	wanted  request
	pending []change

	wake chan struct{}
	stop chan struct{}
}

func newSession() *session {
	return &session{wake: make(chan struct{}, 1), stop: make(chan struct{})}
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

// run owns the history until close. The first change must supply it.
func (s *session) run() {
	const scoutReport = 50 * time.Millisecond
	var (
		h         *history.History
		published time.Time
		unsaid    bool // the scout has found things that no view has yet
	)
	publish := func(r request, m *render.Moment) {
		timeline := h.Timeline(r.only)
		s.view.Store(&view{r, h.Document(), m, timeline, timeline.Findings()})
		published, unsaid = time.Now(), false
	}
	for busy := false; s.await(busy); {
		r, changes := s.take()
		for _, c := range changes {
			h = c(h)
		}
		busy = true
		switch last := s.view.Load(); {
		case !h.Toward(r.step):
			step, _ := h.Cursor()
			s.reached.Store(int64(step))
		case last == nil || last.request != r:
			publish(r, render.Capture(h, r.focus))
		default:
			busy = r.scout && h.Scout()
			if unsaid = unsaid || busy; unsaid && (!busy || time.Since(published) > scoutReport) {
				publish(r, last.moment)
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
