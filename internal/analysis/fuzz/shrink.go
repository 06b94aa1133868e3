package fuzz

import (
	"context"
	"slices"
)

// maxShrinkAttempts bounds the number of times that shrinking starts the program.
const maxShrinkAttempts = 2000

// shrinker makes a failing scene smaller by delta debugging: it tries a smaller scene,
// and keeps that scene if it fails in the same way.
type shrinker struct {
	judge    *judge
	filter   *positionFilter
	progress func(entities, ticks int)

	best     scene
	outcome  outcome // of best
	attempts int
	improved bool  // in the current pass
	err      error // it ends the shrinking
}

func (s *shrinker) run(ctx context.Context) {
	s.best.ticks = s.best.ticks[:s.outcome.ticks]
	if f := s.outcome.findings[0]; s.outcome.failure == nil { // most findings need only their own pair
		s.try(ctx, s.best.keepEntities(func(i int) bool { return s.best.entities[i].id == f.Observer || s.best.entities[i].id == f.Subject }))
	}
	for s.improved = true; s.improved; {
		s.improved = false
		s.removeChunks(ctx, func() int { return len(s.best.ticks) }, func(from, to int) scene {
			return scene{s.best.entities, slices.Concat(s.best.ticks[:from], s.best.ticks[to:])}
		})
		s.removeChunks(ctx, func() int { return len(s.best.entities) }, func(from, to int) scene {
			return s.best.keepEntities(func(i int) bool { return i < from || i >= to })
		})
		for e := range s.best.entities {
			s.simplify(ctx, e)
		}
	}
}

// try keeps a candidate if it fails in the same way, and reports whether it did.
func (s *shrinker) try(ctx context.Context, candidate scene) bool {
	if s.err != nil || s.attempts == maxShrinkAttempts || len(candidate.ticks) == 0 || len(candidate.entities) == 0 {
		return false
	}
	s.attempts++
	s.progress(len(s.best.entities), len(s.best.ticks))
	var result outcome
	if result, s.err = s.judge.play(ctx, candidate); s.err != nil || !result.sameKind(s.outcome) {
		return false
	}
	candidate.ticks = candidate.ticks[:result.ticks]
	s.best, s.outcome, s.improved = candidate, result, true
	return true
}

// removeChunks tries to remove halves of a list, then quarters, and so on down to single items.
func (s *shrinker) removeChunks(ctx context.Context, length func() int, without func(from, to int) scene) {
	for size := max(length()/2, 1); size > 0; size /= 2 {
		for from := 0; from < length(); {
			if !s.try(ctx, without(from, min(from+size, length()))) {
				from += size
			}
		}
	}
}

// simplify tries to make one entity a non-player, and then to simplify each of its states.
func (s *shrinker) simplify(ctx context.Context, e int) {
	if candidate := s.best.clone(); candidate.entities[e].player {
		candidate.entities[e].player = false
		s.try(ctx, candidate)
	}
	for tick := 0; tick < len(s.best.ticks); tick++ { //nolint:intrange // a successful try may shorten the scene
		now := s.best.ticks[tick][e]
		if tick > 0 && now == s.best.ticks[tick-1][e] {
			continue
		}
		// The entity could stay as it was, or start as it is now. Its position could be rounder.
		if tick > 0 && !s.replaceState(ctx, e, now, s.best.ticks[tick-1][e]) {
			s.replaceState(ctx, e, s.best.ticks[tick-1][e], now)
		}
		if !s.replaceState(ctx, e, now, state{now.generation, roundPoint(now.at, 100), false}) {
			s.replaceState(ctx, e, now, state{now.generation, now.at, false})
		}
	}
}

// replaceState tries giving an entity another state on every tick on which it has the old state.
func (s *shrinker) replaceState(ctx context.Context, e int, old, replacement state) bool {
	candidate, changed := s.best.clone(), false
	for _, states := range candidate.ticks {
		if states[e] == old && old != replacement {
			states[e], changed = replacement, true
		}
	}
	return changed && s.filter.allowsScene(candidate) && s.try(ctx, candidate)
}
