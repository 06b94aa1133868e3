package ranges

import "sync"

// maxSteps bounds a probe of one tick.
const maxSteps = 100_000

// recorder is the listener that builds an Outcome.
type recorder struct {
	mu sync.Mutex // real threads share it
	Outcome
	probe bool
}

func (r *recorder) reset(probe bool) {
	r.probe = probe
	r.Outcome = Outcome{Events: r.Events[:0], Suppressed: r.Suppressed[:0], Relocations: r.Relocations[:0], Steps: r.Steps[:0]}
}

func (r *recorder) event(e Event)           { record(r, &r.Events, e) }
func (r *recorder) suppressed(e Event)      { record(r, &r.Suppressed, e) }
func (r *recorder) relocation(m Relocation) { record(r, &r.Relocations, m) }

func record[T any](r *recorder, list *[]T, item T) {
	r.mu.Lock()
	*list = append(*list, item)
	r.mu.Unlock()
}

func (r *recorder) step(s Step) {
	if !r.probe {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.Events, s.Suppressed = len(r.Events), len(r.Suppressed); len(r.Steps) < maxSteps {
		r.Steps = append(r.Steps, s)
	}
}
