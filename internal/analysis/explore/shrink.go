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

// ErrElusive is returned for a failure that no transcript of the run repeats.
var ErrElusive = errors.New("the failure needs an order that could not be found again")

// shrinker holds the smallest Case so far. Each pass offers it smaller ones.
type shrinker struct {
	ctx  context.Context
	like oracle.Finding
	best Case
}

// Shrink returns a Case with the same kind of finding as a Failure of run, and
// as few entities, ticks, commands and switches between workers as it can find.
func Shrink(ctx context.Context, run Run, f *Failure) (Case, error) {
	s := shrinker{ctx: ctx, like: f.Finding}
	original := run.Config
	run.Config = newSearch(run, Options{}).Config

	// Most failures need only their pair, and the tick before.
	pair := func(id string) bool { return id == f.Finding.Observer || id == f.Finding.Subject }
	everyone := func(string) bool { return true }
	recent := max(f.Step-f.Finding.Ticks, 0)
	if !s.offer(Transcribe(run, recent, f.Step, pair)) && !s.offer(Transcribe(run, 0, f.Step, pair)) &&
		!s.offer(Transcribe(run, recent, f.Step, everyone)) && !s.offer(Transcribe(run, 0, f.Step, everyone)) {
		return Case{}, errors.Join(ErrElusive, ctx.Err())
	}
	for _, pass := range []func(){s.entities, s.ticks, s.commands, s.ticks, s.details, s.commands, s.workers, s.order} {
		pass()
	}
	s.best.Config.Oracle, s.best.Config.Net = original.Oracle, original.Net
	s.best.Config.Oracle.Enabled = true
	return s.best, ctx.Err()
}

// offer keeps c if some schedule makes it fail in the same way.
func (s *shrinker) offer(c Case) bool {
	if s.ctx.Err() != nil || !c.sound() {
		return false
	}
	search := s.search(c)
	search.budget /= 50
	return s.keep(c, search.run(s.ctx).Failure)
}

func (s *shrinker) search(c Case) *search {
	search := newSearch(c.run(), Options{})
	search.wanted = func(f *oracle.Finding) bool { return f.Kind == s.like.Kind && f.Layer == s.like.Layer }
	return search
}

func (s *shrinker) keep(c Case, f *Failure) bool {
	if f != nil {
		c.Ticks, c.Finding, c.Config.Ranges.Order = c.Ticks[:f.Step+1], f.Finding, f.Order
		s.best = c
	}
	return f != nil
}

// halve offers to drop stretches of a list, from long ones down to single items.
// Without gives the best Case less the items in [from, to).
func (s *shrinker) halve(length func() int, without func(from, to int) Case) {
	for size := length(); size > 0 && s.ctx.Err() == nil; size /= 2 {
		for from := 0; from < length(); {
			if !s.offer(without(from, min(from+size, length()))) {
				from += size
			}
		}
	}
}

func (s *shrinker) entities() {
	s.halve(func() int { return len(s.best.IDs()) }, func(from, to int) Case {
		gone := map[string]bool{}
		for _, id := range s.best.IDs()[from:to] {
			gone[id] = true
		}
		return s.best.edited(func(_ int, c *engine.Change) bool { return !gone[c.ID] && !gone[c.Target] })
	})
}

// ticks merges each tick that can go into the next, and then transcribes the
// result, so that only where the merged ones leave things is kept.
func (s *shrinker) ticks() {
	s.halve(func() int { return len(s.best.Ticks) - 1 }, func(from, to int) Case {
		c := s.best
		c.Ticks = slices.Concat(c.Ticks[:from], [][]engine.Change{slices.Concat(c.Ticks[from : to+1]...)}, c.Ticks[to+1:])
		return Transcribe(c.run(), 0, len(c.Ticks)-1, func(string) bool { return true })
	})
}

func (s *shrinker) commands() {
	s.halve(func() int { return len(slices.Concat(s.best.Ticks...)) }, func(from, to int) Case {
		return s.best.edited(func(n int, _ *engine.Change) bool { return n < from || n >= to })
	})
}

// details makes each entity as plain as it can be.
func (s *shrinker) details() {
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
			s.offer(s.best.edited(func(_ int, c *engine.Change) bool {
				if c.ID == id {
					simplify(c)
				}
				return true
			}))
		}
	}
}

// workers numbers those in use from 0, and drops the rest.
func (s *shrinker) workers() {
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
	s.offer(c)
}

// order moves a worker's steps up to its earlier ones while that keeps the failure.
func (s *shrinker) order() {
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
		if f := s.follow(slices.Concat(order[:i], order[from:to], order[i:from], order[to:])); f != nil && switches(f.Order) < switches(order) {
			s.keep(s.best, f)
		}
	}
}

// follow runs the best Case as near to an order as it can go.
func (s *shrinker) follow(order []int) *Failure {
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
		search.judge(t, step)
	}
	return search.result.Failure
}
