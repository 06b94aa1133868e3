package ranges

import (
	"slices"
	"sync"

	"aoiviz/engine/internal/pool"
)

// maxSteps is the most Steps that one tick records.
const maxSteps = 100_000

// recorder is the listener that builds an Outcome.
type recorder struct {
	Outcome
	probe  bool
	shared bool // whether real threads share the recorder
	mu     sync.Mutex
}

func (r *recorder) reset(probe bool) {
	r.probe = probe
	r.Outcome = Outcome{
		Events: pool.ResetBuffer(r.Events, len(r.Events)), Suppressed: r.Suppressed[:0],
		Relocations: pool.ResetBuffer(r.Relocations, len(r.Relocations)), Steps: pool.ResetBuffer(r.Steps, len(r.Steps)),
	}
}

func (r *recorder) event(e Event)           { record(r, &r.Events, e) }
func (r *recorder) suppressed(e Event)      { record(r, &r.Suppressed, e) }
func (r *recorder) relocation(m Relocation) { record(r, &r.Relocations, m) }

func record[T any](r *recorder, list *[]T, item T) {
	if r.shared {
		r.mu.Lock()
		defer r.mu.Unlock()
	}
	*list = appendDoubling(*list, item)
}

// appendDoubling doubles the capacity of a full list. append grows large slices in smaller
// steps, and would copy the million events of a large first tick about five times.
func appendDoubling[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list)+1)
	}
	return append(list, item)
}

func (r *recorder) step(s Step) {
	if !r.probe {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	s.Events, s.Suppressed = len(r.Events), len(r.Suppressed)
	if len(r.Steps) < maxSteps {
		r.Steps = appendDoubling(r.Steps, s)
	}
}
