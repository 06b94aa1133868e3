package explore

import (
	"context"
	"errors"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// ErrNotReproduced is returned for a failure that does not happen again in any transcript of the run.
var ErrNotReproduced = errors.New("the failure needs an order that could not be found again")

// shrinker holds the smallest Case so far. Each pass tries smaller Cases.
type shrinker struct {
	ctx    context.Context
	target oracle.Finding // a Case must have a finding of the same kind and layer
	best   Case
}

// Shrink returns a Case with the same kind of finding as a Failure of run, and
// as few entities, ticks, commands and switches between workers as it can find.
func Shrink(ctx context.Context, run Run, f *Failure) (Case, error) {
	s := shrinker{ctx: ctx, target: f.Finding}
	original := run.Config
	run.Config = newSearch(run, Options{}).Config

	// Most failures need only their pair, and the tick before.
	pair := func(id string) bool { return id == f.Finding.Observer || id == f.Finding.Subject }
	everyone := func(string) bool { return true }
	recent := max(f.Step-f.Finding.Ticks, 0)
	if !s.try(Transcribe(run, recent, f.Step, pair)) && !s.try(Transcribe(run, 0, f.Step, pair)) &&
		!s.try(Transcribe(run, recent, f.Step, everyone)) && !s.try(Transcribe(run, 0, f.Step, everyone)) {
		return Case{}, errors.Join(ErrNotReproduced, ctx.Err())
	}
	for _, pass := range []func(){s.removeEntities, s.mergeTicks, s.removeCommands, s.mergeTicks, s.simplifyEntities, s.removeCommands, s.renumberWorkers, s.reduceSwitches} {
		pass()
	}
	s.best.Config.Oracle, s.best.Config.Net = original.Oracle, original.Net
	s.best.Config.Oracle.Enabled = true
	return s.best, ctx.Err()
}

// try keeps c if some schedule makes it fail in the same way.
func (s *shrinker) try(c Case) bool {
	if s.ctx.Err() != nil || !c.valid() {
		return false
	}
	search := s.search(c)
	search.budget /= 50
	return s.keep(c, search.run(s.ctx).Failure)
}

func (s *shrinker) search(c Case) *search {
	search := newSearch(c.run(), Options{})
	search.wanted = func(f *oracle.Finding) bool { return f.Kind == s.target.Kind && f.Layer == s.target.Layer }
	return search
}

func (s *shrinker) keep(c Case, f *Failure) bool {
	if f != nil {
		c.Ticks, c.Finding, c.Config.Ranges.Order = c.Ticks[:f.Step+1], f.Finding, f.Order
		s.best = c
	}
	return f != nil
}

// removeChunks tries to remove chunks of a list, and halves the chunk size down to one
// item, as delta debugging does. without returns the best Case minus the items in [from, to).
func (s *shrinker) removeChunks(length func() int, without func(from, to int) Case) {
	for size := length(); size > 0 && s.ctx.Err() == nil; size /= 2 {
		for from := 0; from < length(); {
			if !s.try(without(from, min(from+size, length()))) {
				from += size
			}
		}
	}
}

func (s *shrinker) removeEntities() {
	s.removeChunks(func() int { return len(s.best.IDs()) }, func(from, to int) Case {
		gone := map[string]bool{}
		for _, id := range s.best.IDs()[from:to] {
			gone[id] = true
		}
		return s.best.edited(func(_ int, c *engine.Change) bool { return !gone[c.ID] && !gone[c.Target] })
	})
}

// mergeTicks tries to merge consecutive ticks into one. It transcribes the result, so
// that only the final state of the merged ticks is kept.
func (s *shrinker) mergeTicks() {
	s.removeChunks(func() int { return len(s.best.Ticks) - 1 }, func(from, to int) Case {
		c := s.best
		c.Ticks = slices.Concat(c.Ticks[:from], [][]engine.Change{slices.Concat(c.Ticks[from : to+1]...)}, c.Ticks[to+1:])
		return Transcribe(c.run(), 0, len(c.Ticks)-1, func(string) bool { return true })
	})
}

func (s *shrinker) removeCommands() {
	s.removeChunks(func() int { return len(slices.Concat(s.best.Ticks...)) }, func(from, to int) Case {
		return s.best.edited(func(n int, _ *engine.Change) bool { return n < from || n >= to })
	})
}

// simplifyEntities tries to reset each entity's properties, and to move it to the centre of its cell.
func (s *shrinker) simplifyEntities() {
	rule := s.best.Config.Rule()
	for _, id := range s.best.IDs() {
		for _, simplify := range []func(*engine.Change){
			func(c *engine.Change) { c.Traits.Shape = geom.Shape{} },
			func(c *engine.Change) { c.Traits.Standing = world.Standing{} },
			func(c *engine.Change) { c.Traits.Player = c.Traits.Player && id == s.best.Finding.Observer },
			func(c *engine.Change) {
				cell, size := rule.CellOf(c.At), int64(rule.CellCm)
				c.At = geom.Point{}.Offset(int64(cell.X)*size+size/2, int64(cell.Y)*size+size/2)
			},
		} {
			s.try(s.best.edited(func(_ int, c *engine.Change) bool {
				if c.ID == id {
					simplify(c)
				}
				return true
			}))
		}
	}
}

// renumberWorkers numbers the workers in use from 0, and drops the other workers.
func (s *shrinker) renumberWorkers() {
	var used []int32
	c := s.best.edited(func(_ int, c *engine.Change) bool {
		if c.Verb == engine.VerbSpawn || c.Verb == engine.VerbSet {
			if !slices.Contains(used, c.Traits.Worker) {
				used = append(used, c.Traits.Worker)
			}
			c.Traits.Worker = int32(slices.Index(used, c.Traits.Worker))
		}
		return true
	})
	c.Config.Ranges.Workers = len(used)
	s.try(c)
}

// reduceSwitches moves a worker's later steps next to its earlier steps, as long as the Case still fails.
func (s *shrinker) reduceSwitches() {
	for i := 1; i < len(s.best.Config.Ranges.Order) && s.ctx.Err() == nil; i++ {
		order := s.best.Config.Ranges.Order
		ahead := slices.Index(order[i:], order[i-1])
		if ahead <= 0 {
			continue
		}
		from, to := i+ahead, i+ahead
		for to < len(order) && order[to] == order[from] {
			to++
		}
		if f := s.runInOrder(slices.Concat(order[:i], order[from:to], order[i:from], order[to:])); f != nil && switches(f.Order) < switches(order) {
			s.keep(s.best, f)
		}
	}
}

// runInOrder runs the best Case, and follows the given order wherever that worker can run.
func (s *shrinker) runInOrder(order []int) *Failure {
	search := s.search(s.best)
	t := &trial{engine: engine.New(search.Config)}
	for step := 0; step < search.Steps && search.result.Failure == nil; step++ {
		search.advance(t, step, func(runnable []ranges.Pending) int {
			i := 0
			if n := len(t.order); n < len(order) {
				i = slices.IndexFunc(runnable, func(p ranges.Pending) bool { return p.Worker == order[n] })
			}
			return runnable[max(i, 0)].Worker
		})
		search.recordFindings(t, step)
	}
	return search.result.Failure
}
