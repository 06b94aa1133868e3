package learn

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/audit"
)

// placement is where the two entities of a pair are at one moment.
type placement struct{ o, s geom.Point }

func (p placement) spread(cm int32) placement {
	p.o, p.s = audit.Spread(p.o, p.s, cm)
	return p
}

// crossing is a sample of the rule's boundary: an event, with a placement of its pair
// that the server took to be inside, and a placement that it took to be outside.
type crossing struct {
	*change
	inner, outer placement
}

func (t timing) place(p pair, step int) placement {
	if t.sparseTicks > 0 {
		return placement{p.o.smooth[step-p.o.first], p.s.smooth[step-p.s.first]}
	}
	return placement{p.o.pos[step-p.o.first], p.s.pos[step-p.s.first]}
}

// crossings returns the events that ordinary moves caused, under a timing. Both placements
// are moved away from the boundary, to allow for the error in the positions.
func (l *learner) crossings(t timing) (all []crossing) {
	slackCm := max((l.quantumCm+1)/2, t.errorCm, 1)
	for i := range l.changes {
		c := &l.changes[i]
		now, before := c.step-t.lag, c.step-t.lag-t.window
		if last := max(now, c.step); !c.o.steady(before, last) || !c.s.steady(before, last) || !c.ordinary() {
			continue
		}
		if first := max(c.o.first, c.s.first); first > 0 && first == before {
			continue // a server may send a new entity too much, and correct that on the next step
		}
		if !l.leaves && l.history[c.pair][0].step != c.step {
			continue // a repeated Enter may come at any distance
		}
		inner, outer := t.place(c.pair, now), t.place(c.pair, before)
		if !c.enter {
			inner, outer = outer, inner
		}
		all = append(all, crossing{c, inner.spread(-slackCm), outer.spread(slackCm)})
	}
	return all
}

// thin returns at most limit items, evenly spaced.
func thin[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[i*len(items)/limit]
	}
	return kept
}

func filter[T any](items []T, keep func(*T) bool) (kept []T) {
	for i := range items {
		if keep(&items[i]) {
			kept = append(kept, items[i])
		}
	}
	return kept
}

// quantile returns the value below which a share of the values lie. It sorts values, which must not be empty.
func quantile[T cmp.Ordered](values []T, share float64) T {
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}

// span is a closed range of limits, each of which would explain one sample.
type span struct{ low, high int64 }

// span returns the limits on a measure that would explain the crossing.
func (c *crossing) span(measure func(pair, placement) int64) span {
	return span{measure(c.pair, c.inner), measure(c.pair, c.outer) - 1}
}

const unbounded = math.MaxInt32

// roundUnits are the steps in which people choose lengths, in centimetres.
var roundUnits = [...]int64{10000, 5000, 1000, 500, 100, 50, 25, 10, 5, 1}

// bestLimit returns the roundest limit that is in nearly the most spans, and how many
// spans hold it. This is the interval stabbing problem, so outliers do not move the
// result. See roundScore for leeway.
func bestLimit(spans []span, leeway float64) (limit int64, count int) {
	lows, highs := make([]int64, 0, len(spans)), make([]int64, 0, len(spans))
	for _, s := range spans {
		if s.low <= s.high {
			lows, highs = append(lows, s.low), append(highs, s.high)
		}
	}
	slices.Sort(lows)
	slices.Sort(highs)
	var best span
	most, ended := 0, 0
	for i, low := range lows {
		for highs[ended] < low {
			ended++
		}
		if n := i + 1 - ended; n > most {
			most, best = n, span{low, highs[ended]}
		}
	}
	best.high = min(best.high, 2*best.low+roundUnits[2]) // it may be unbounded

	countAt := func(limit int64) int {
		started, _ := slices.BinarySearch(lows, limit+1)
		ended, _ := slices.BinarySearch(highs, limit)
		return started - ended
	}
	middle := (best.low + best.high) / 2
	limit, count = middle, most
	bestScore := math.Inf(-1)
	for rank, unit := range roundUnits {
		round := (middle + unit/2) / unit * unit
		if score := roundScore(countAt(round), most, rank, leeway); round > 0 && score > bestScore {
			limit, count, bestScore = round, countAt(round), score
		}
	}
	return limit, count
}

// roundScore weighs how many samples a number explains against its rank in roundUnits. A number
// that is four ranks rounder may give up the share leeway of the most that any number explains.
func roundScore(explained, most, rank int, leeway float64) float64 {
	return float64(explained) - float64(leeway*float64(most*rank))/4
}
