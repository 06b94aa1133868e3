package explore

import (
	"context"
	"math/rand/v2"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
)

// These bound the number of schedules when Options.Samples is 0.
const minSamples, maxSamples = 4, 10_000

// sample runs whole schedules: lockstep, in which steps overlap most, and then
// random and priority-based schedules in turn.
func (s *search) sample(ctx context.Context) {
	s.spent, s.result.Schedules = 0, 0 // the exhaustive search ran no schedule to the end
	for n := 0; s.sampleProgress(n, 0) < 1; n++ {
		choose := lockstep()
		if rng := rand.New(rand.NewPCG(s.Config.Seed, uint64(n))); n%2 == 1 {
			choose = func(runnable []ranges.Pending) int { return runnable[rng.IntN(len(runnable))].Worker }
		} else if n > 0 {
			choose = byPriority(rng, s.Config.Ranges.Workers)
		}

		t := &trial{engine: engine.New(s.Config)}
		for step := range s.Steps {
			if ctx.Err() != nil {
				return
			}
			s.advance(t, step, choose)
			s.recordFindings(t, step)
			s.reportProgress(s.sampleProgress(n, float64(step)/float64(s.Steps)))
		}
		// Once every kind of race has shown, more schedules have nothing to add.
		if s.result.Schedules++; s.Samples == 0 && n+1 >= minSamples && !slices.Contains(s.kinds[:oracle.WrongHit], false) {
			return
		}
	}
}

// sampleProgress returns the fraction of the sample that is done, when the given share of
// schedule n has run.
func (s *search) sampleProgress(n int, share float64) float64 {
	done := float64(n) + share
	if s.Samples > 0 {
		return done / float64(s.Samples)
	}
	return max(min(float64(s.spent)/float64(s.budget), done/minSamples), done/maxSamples)
}

func lockstep() func([]ranges.Pending) int {
	last := -1
	return func(runnable []ranges.Pending) int {
		next := slices.IndexFunc(runnable, func(p ranges.Pending) bool { return p.Worker > last })
		last = runnable[max(next, 0)].Worker
		return last
	}
}

// byPriority always runs the first worker in a ranking, and sometimes moves that
// worker to the back, as in probabilistic concurrency testing (PCT). The worker then
// stalls for many steps in a row, which uniform random choices almost never cause.
func byPriority(rng *rand.Rand, workers int) func([]ranges.Pending) int {
	ranking := make([]int, 0, workers)
	for w := range workers {
		ranking = slices.Insert(ranking, rng.IntN(w+1), w)
	}
	stallOneIn := 2 << rng.IntN(4)
	return func(runnable []ranges.Pending) int {
		i := slices.IndexFunc(ranking, func(w int) bool {
			return slices.ContainsFunc(runnable, func(p ranges.Pending) bool { return p.Worker == w })
		})
		worker := ranking[i]
		if rng.IntN(stallOneIn) == 0 {
			ranking = append(slices.Delete(ranking, i, i+1), worker)
		}
		return worker
	}
}
