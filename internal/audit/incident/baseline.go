package incident

import (
	"math/rand/v2"

	"aoiviz/internal/audit"
)

const baselineSize = 4096

// Baseline is a uniform sample of a log's events, which shows how common a
// circumstance is when nothing is wrong. It uses reservoir sampling with a fixed seed.
// The zero Baseline is ready to use.
type Baseline struct {
	events []event
	seen   uint64
	random rand.PCG
}

type event struct {
	observer, subject string
	audit.Onset
}

// Add offers the events of an Auditor's latest Step to the sample.
func (b *Baseline) Add(a *audit.Auditor) {
	for _, e := range a.Events {
		b.seen++
		i := uint64(len(b.events))
		if i == baselineSize {
			if i = b.random.Uint64() % b.seen; i >= baselineSize {
				continue
			}
		}
		onset, ok := a.OnsetOf(e)
		switch sampled := (event{e.Observer, e.Subject, onset}); {
		case !ok:
		case i == uint64(len(b.events)):
			b.events = append(b.events, sampled)
		default:
			b.events[i] = sampled
		}
	}
}

// share returns the fraction of the events that pass a test.
func (b *Baseline) share(test func(*event) bool) float64 {
	count := 0
	for i := range b.events {
		if test(&b.events[i]) {
			count++
		}
	}
	return float64(count) / float64(max(len(b.events), 1))
}

// farCommoner reports whether a circumstance that count of total findings have is far
// commoner among findings than among events, of which it has this share. It compares
// the odds, and treats one more finding as half a counterexample, so that a few
// findings prove only what is rare among events.
func farCommoner(count, total int, share float64) bool {
	const minOddsRatio = 4
	return count > 0 && float64(count)*(1-share) >= minOddsRatio*share*(float64(total-count)+0.5)
}
