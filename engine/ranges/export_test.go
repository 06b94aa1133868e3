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

// Published returns how many actions the last channel has received.
func (s *Server[ID]) Published() depot.Index { return s.channels[len(s.channels)-1].depot.Head() }

// BreakA2 makes A-2 fire without catching up, until the test ends.
func BreakA2(t *testing.T) {
	strategySpecs[A2].addWorkers = func(ch *channel, config Config) {
		for range config.Workers {
			w := &a2WithoutCatchUp{}
			ch.addWorker(&w.worker, w)
		}
	}
	t.Cleanup(func() { strategySpecs[A2].addWorkers = addA2Workers })
}

type a2WithoutCatchUp struct{ a2Worker }

func (w *a2WithoutCatchUp) step(kind StepKind) StepKind {
	if next := w.a2Worker.step(kind); next != CatchUp {
		return next
	}
	return Fire
}
