package ranges

import "testing"

// DepotIsFull reports whether a worker has reserved a slot that is not yet free.
func (s *Server[ID]) DepotIsFull() bool {
	d := s.channels[Visual].depot
	return !d.HasRoom(d.Head())
}

// Published returns how many actions the last channel has had.
func (s *Server[ID]) Published() Index { return s.channels[len(s.channels)-1].depot.Head() }

// BreakA2 makes A-2 fire without catching up, until the test ends.
func BreakA2(t *testing.T) {
	relocators[A2] = func(w *worker, a action) {
		index := w.reserve(a)
		w.fire(a, (*worker).deliver)
		w.write(index, a)
	}
	t.Cleanup(func() { relocators[A2] = relocateA2 })
}
