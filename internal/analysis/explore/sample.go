package explore

import (
	"context"
	"math/rand/v2"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
)

// A sample that is sized by the budget stays within these.
const fewestSamples, mostSamples = 4, 10_000

// sample runs whole schedules: lockstep, in which steps overlap most, and then
// random and priority-based ones in turn.
func (s *search) sample(ctx context.Context) {
	s.spent, s.result.Schedules = 0, 0 // those begun so far were not run to the end
	for n := 0; s.sampled(n, 0) < 1; n++ {
		choose := lockstep()
		if d := rand.New(rand.NewPCG(s.Config.Seed, uint64(n))); n%2 == 1 {
			choose = func(runnable []ranges.Pending) int { return runnable[d.IntN(len(runnable))].Worker }
		} else if n > 0 {
			choose = byPriority(d, s.Config.Ranges.Workers)
		}

		t := &trial{engine: engine.New(s.Config)}
		for step := range s.Steps {
			if ctx.Err() != nil {
				return
			}
			s.advance(t, step, choose)
			s.judge(t, step)
			s.report(s.sampled(n, float64(step)/float64(s.Steps)))
		}
		// Once every kind of race has shown, more schedules have nothing to add.
		if s.result.Schedules++; s.Samples == 0 && n+1 >= fewestSamples && !slices.Contains(s.kinds[:oracle.WrongHit], false) {
			return
		}
	}
}

// sampled returns how much of the sample is done, some way into its nth schedule.
func (s *search) sampled(n int, share float64) float64 {
	done := float64(n) + share
	if s.Samples > 0 {
		return done / float64(s.Samples)
	}
	return max(min(float64(s.spent)/float64(s.budget), done/fewestSamples), done/mostSamples)
}

func lockstep() func([]ranges.Pending) int {
	last := -1
	return func(runnable []ranges.Pending) int {
		next := slices.IndexFunc(runnable, func(p ranges.Pending) bool { return p.Worker > last })
		last = runnable[max(next, 0)].Worker
		return last
	}
}

// byPriority always runs the first worker in a ranking, and now and then sends
// that one to the back. A worker then stalls for many steps on end, which
// uniform draws almost never give.
func byPriority(d *rand.Rand, workers int) func([]ranges.Pending) int {
	ranking := make([]int, 0, workers)
	for w := range workers {
		ranking = slices.Insert(ranking, d.IntN(w+1), w)
	}
	stallOneIn := 2 << d.IntN(4)
	return func(runnable []ranges.Pending) int {
		i := slices.IndexFunc(ranking, func(w int) bool {
			return slices.ContainsFunc(runnable, func(p ranges.Pending) bool { return p.Worker == w })
		})
		worker := ranking[i]
		if d.IntN(stallOneIn) == 0 {
			ranking = append(slices.Delete(ranking, i, i+1), worker)
		}
		return worker
	}
}
