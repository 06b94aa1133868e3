package ranges

import (
	"fmt"
	"runtime/debug"

	"aoiviz/engine/world"
)

// Notice is an Event that a Server reports, with the caller's ids in place of Slots.
type Notice[ID comparable] struct {
	Observer, Subject ID
	Transition        world.Transition
	Channel           Channel // under Mixed, both channels report every pair
}

// serverListener is the listener that calls a Server's handler. It is a separate
// type so that these methods are not methods of Server.
type serverListener[ID comparable] Server[ID]

func (s *serverListener[ID]) events(events []Event) {
	for _, e := range events {
		s.event(e)
	}
}

func (s *serverListener[ID]) event(e Event) {
	// The worker must survive a panic in the handler. It may have reserved a depot
	// slot, and every other worker waits until that slot is written.
	defer func() {
		const maxPanics = 10
		if cause := recover(); cause != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			if len(s.panics) < maxPanics {
				s.panics = append(s.panics, fmt.Errorf("ranges: the handler panicked: %v\n%s", cause, debug.Stack()))
			}
		}
	}()
	s.handle(Notice[ID]{
		Observer: s.entities[e.Observer].id, Subject: s.entities[e.Subject].id,
		Transition: e.Transition, Channel: e.Channel,
	})
}

func (*serverListener[ID]) suppressed(Event) {}

func (*serverListener[ID]) relocation(Relocation) {}

func (*serverListener[ID]) step(Step) {}
