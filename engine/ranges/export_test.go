package ranges

import (
	"testing"

	"aoiviz/engine/internal/depot"
)

// DepotIsFull reports whether a worker has reserved a slot that is not yet free.
func (s *Server[ID]) DepotIsFull() bool {
	d := s.channels[Visual].depot
	return !d.HasRoom(d.Head())
}

// Published returns how many actions the last channel has had.
func (s *Server[ID]) Published() depot.Index { return s.channels[len(s.channels)-1].depot.Head() }

// BreakA2 makes A-2 fire without catching up, until the test ends.
func BreakA2(t *testing.T) {
	recipes[A2] = &recipe{steps: []StepKind{Reserve, Fire, Write}}
	t.Cleanup(func() { recipes[A2] = &recipeA2 })
}
