package ranges

import (
	"errors"
	"hash/maphash"
	"math"
	"sync"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/internal/must"
	"aoiviz/engine/world"
)

// The errors that a Server's methods return.
var (
	ErrClosed  = errors.New("ranges: the server is closed")
	ErrFull    = errors.New("ranges: the server is at its capacity")
	ErrExists  = errors.New("ranges: the id is in use")
	ErrUnknown = errors.New("ranges: no entity has the id")
)

// Entity is what a Server needs to know about an entity.
type Entity struct {
	Pos      geom.Point
	Region   world.Region
	ExtentCm int32 // the bounding radius
	ReachCm  int32 // how far this player sees; 0 means the reachCm given to NewServer
	Player   bool  // only players get events
}

// Server runs a strategy on goroutines. Its methods may be called from any
// goroutine, and only Flush and Close wait for the workers.
//
// A move writes the position at once, and the entity's worker relocates the entity
// later. If an entity moves again before that, only its last position is used. So
// the queues are bounded by the number of entities, and are never full.
type Server[ID comparable] struct {
	config   Config
	rule     grid.Rule
	handle   func(Notice[ID])
	channels []*channel
	workers  []*serverWorker[ID]
	entities []serverEntity[ID] // by Slot
	seed     maphash.Seed
	backlog  backlog
	stop     chan struct{}
	threads  sync.WaitGroup

	mu     sync.RWMutex
	slots  map[ID]world.Slot
	free   []world.Slot
	closed bool
	panics []error // since the last Flush
}

// NewServer starts config.Workers goroutines, for up to capacity entities and for
// players that see as far as reachCm. Call Close to stop the goroutines. NewServer
// ignores the Config's Schedule, Order, ScanEveryTicks and CentreOnly, and panics if
// any other field is out of range.
//
// The handler is called on those goroutines. Calls for different observers may be
// concurrent, but the calls for one observer and Channel are made in order. The handler
// may call Spawn, Move, Set, Despawn and Scan. It must not call Flush, Close or
// runtime.Goexit. A slow handler delays the other workers. If the handler panics, the
// server keeps running, and Flush returns the panic as an error.
func NewServer[ID comparable](config Config, reachCm int32, capacity int, handle func(Notice[ID])) *Server[ID] {
	config.check(reachCm)
	must.Between("ranges: capacity", capacity, 1, math.MaxInt32)
	if handle == nil {
		panic("ranges: NewServer needs a handler")
	}
	config.Schedule = Threads
	config.ScanEveryTicks = 1 // any valid value will do, because a Server has no ticks
	s := &Server[ID]{
		config: config, rule: grid.Rule(config.Rule(reachCm)), handle: handle, entities: make([]serverEntity[ID], capacity),
		seed: maphash.MakeSeed(), stop: make(chan struct{}), slots: map[ID]world.Slot{},
	}
	s.backlog.empty.L = &s.backlog.mu
	for slot := range capacity {
		s.free = append(s.free, world.Slot(capacity-1-slot))
	}
	s.channels = newChannels(config, s.rule, (*serverListener[ID])(s))
	for _, ch := range s.channels {
		ch.pairs.grow(capacity)
	}
	for i := range config.Workers {
		s.workers = append(s.workers, newServerWorker(s, i))
		s.threads.Go(s.workers[i].run)
	}
	return s
}

// Spawn adds an entity, or returns ErrExists, ErrFull or ErrClosed. A despawned entity
// counts against the capacity for a short time, and at most until Flush returns.
func (s *Server[ID]) Spawn(id ID, e Entity) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, taken := s.slots[id]
	switch {
	case s.closed:
		return ErrClosed
	case taken:
		return ErrExists
	case len(s.free) == 0:
		return ErrFull
	}
	slot := s.free[len(s.free)-1]
	s.slots[id], s.free = slot, s.free[:len(s.free)-1]
	entity := &s.entities[slot]
	entity.id = id
	// An id always gets the same worker, so its despawn runs before its next spawn.
	entity.worker = s.workers[maphash.Comparable(s.seed, id)%uint64(len(s.workers))]
	entity.update(slot, s.replace(e))
	return nil
}

// Move puts an entity at a position. Like Set and Despawn, it may return ErrUnknown or ErrClosed.
func (s *Server[ID]) Move(id ID, pos geom.Point) error {
	return s.update(id, func(p *grid.Placement) { p.Cell = s.rule.CellOf(pos) })
}

// Set replaces every property of an entity. Use it to change the Region, for example.
func (s *Server[ID]) Set(id ID, e Entity) error { return s.update(id, s.replace(e)) }

func (s *Server[ID]) replace(e Entity) func(*grid.Placement) {
	body := world.Body{Alive: true, Pos: e.Pos, Region: e.Region, ExtentCm: e.ExtentCm, ReachCm: e.ReachCm, Player: e.Player}
	placed := placeBody(s.rule, &body)
	return func(p *grid.Placement) { *p = placed }
}

// Despawn removes an entity, and ends all its pairs with Leave.
func (s *Server[ID]) Despawn(id ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.updateLocked(id, func(p *grid.Placement) { *p = grid.Placement{} })
	if err == nil {
		delete(s.slots, id)
	}
	return err
}

func (s *Server[ID]) update(id ID, change func(*grid.Placement)) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.updateLocked(id, change)
}

func (s *Server[ID]) updateLocked(id ID, change func(*grid.Placement)) error {
	slot, ok := s.slots[id]
	switch {
	case s.closed:
		return ErrClosed
	case !ok:
		return ErrUnknown
	}
	s.entities[slot].update(slot, change)
	return nil
}

// Scan asks the workers to repair B's ghosts and misses. Call it every few ticks.
// It skips entities whose moves are in progress; a later Scan repairs those.
// Scan does nothing unless the strategy is B or Mixed.
func (s *Server[ID]) Scan() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.closed {
		return
	}
	for i := range s.channels[Visual].scanners {
		s.workers[i].requestScan()
	}
}

// Flush waits until the workers have nothing left to do, and returns the
// handler's panics since the last Flush.
func (s *Server[ID]) Flush() error {
	s.backlog.wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	panics := s.panics
	s.panics = nil
	return errors.Join(panics...)
}

// Close refuses further work, finishes the work that was accepted, and stops the
// goroutines. It returns the same errors as Flush, and may be called more than once.
func (s *Server[ID]) Close() error {
	s.mu.Lock()
	first := !s.closed
	s.closed = true
	s.mu.Unlock()

	err := s.Flush()
	if first {
		close(s.stop)
	}
	s.threads.Wait()
	return err
}
