package ranges

import (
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

func (r *recorder) events(events []Event)   { record(r, &r.Events, events...) }
func (r *recorder) suppressed(e Event)      { record(r, &r.Suppressed, e) }
func (r *recorder) relocation(m Relocation) { record(r, &r.Relocations, m) }

func record[T any](r *recorder, list *[]T, items ...T) {
	if r.shared {
		r.mu.Lock()
		defer r.mu.Unlock()
	}
	*list = append(pool.Grow(*list, len(items)), items...)
}

func (r *recorder) step(s Step) {
	if !r.probe {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	s.Events, s.Suppressed = len(r.Events), len(r.Suppressed)
	if len(r.Steps) < maxSteps {
		r.Steps = append(pool.Grow(r.Steps, 1), s)
	}
}
