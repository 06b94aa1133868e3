package ranges

import (
	"fmt"
	"runtime/debug"

	"aoiviz/engine/world"
)

// Notice is an Event, by a Server's ids.
type Notice[ID comparable] struct {
	Observer, Subject ID
	Transition        world.Transition
	Channel           Channel // under Mixed, each reports every pair
}

// serverListener keeps the listener's methods off the Server's own.
type serverListener[ID comparable] Server[ID]

func (s *serverListener[ID]) event(e Event) {
	// The worker may hold a reserved slot that all others will wait for, so it
	// has to come back and write it.
	defer func() {
		const kept = 10
		if cause := recover(); cause != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			if len(s.panics) < kept {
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
