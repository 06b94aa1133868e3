package ranges

import (
	"slices"
	"sync"

	"aoiviz/engine/internal/pool"
)

// maxSteps bounds a probe of one tick.
const maxSteps = 100_000

// recorder is the listener that builds an Outcome.
type recorder struct {
	Outcome
	probe  bool
	shared bool // by real threads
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
	if len(*list) == cap(*list) {
		*list = slices.Grow(*list, len(*list)+1) // append's smaller steps would copy a first tick's million five times
	}
	*list = append(*list, item)
}

func (r *recorder) step(s Step) {
	if !r.probe {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	s.Events, s.Suppressed = len(r.Events), len(r.Suppressed)
	if len(r.Steps) < maxSteps {
		r.Steps = append(r.Steps, s)
	}
}
