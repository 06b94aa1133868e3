package learn

import (
	"maps"
	"math"
	"slices"

	"aoiviz/internal/settings"
)

// This file adjusts the best fit, once the search has found its family and roughly its timing.

// tuneLag moves a constant lag one step at a time, for as long as that explains more. A lag
// that is wrong by one step can still fit well, because a band or a shifted grid makes up for it.
func (l *learner) tuneLag() {
	if l.best.timing.window != 1 || l.best.explained < 0 {
		return
	}
	for _, by := range [...]int{1, -1} {
		for l.best.explained < 1 && l.best.timing.lag+by >= 0 && l.ctx.Err() == nil {
			f := l.refit(l.best.model, timing{lag: l.best.timing.lag + by, window: 1})
			if f.explained < l.best.explained+familyMargin/2 {
				break
			}
			l.best = f
		}
	}
}

// tuneCellSize tries the round sizes next to those of the best box. The search for a box
// knows its reach only to a quarter of a cell, which can make a nearby size score higher.
func (l *learner) tuneCellSize() {
	const nearShare = 0.05
	if l.best.family != box || l.given.cellCm[0] != 0 {
		return
	}
	for axis := range l.best.grid.CellCm {
		found := float64(l.best.grid.CellCm[axis])
		for _, cm := range roundSizes.sizes(found*(1-nearShare), found*(1+nearShare)) {
			if l.best.explained >= 1-familyMargin || l.ctx.Err() != nil {
				return
			}
			m := l.best.model
			m.grid.CellCm[axis] = int32(cm)
			if f := l.refit(m, l.best.timing); f.explained > l.best.explained+familyMargin {
				l.best = f
			}
		}
	}
}

// refit fits a model's numbers again under another timing. It keeps the family and the size of the cells.
func (l *learner) refit(from model, t timing) fit {
	all := thin(l.crossings(t), maxCrossings)
	some, m := thin(all, fitSample), model{family: from.family, shape: from.shape, grid: from.grid, limits: from.limits}
	m.toCentre, m.towardsZero = from.toCentre, from.towardsZero
	switch {
	case len(all) == 0:
		return fit{explained: -1}
	case m.family == radial || m.towardsZero:
		l.fitOwnLimits(&m, some, t.leeway())
	case m.family == rectangle:
		m = fitRectangle(some, t.leeway())
	default:
		l.placeGrid(&m, some, m.reachCm(), t.leeway())
		l.alignGrid(&m, some, t.leeway())
	}
	m = l.refine(m, all, some, t)
	return fit{m, t, m.share(all)}
}

// edge is one part of a model's boundary that has its own limits, such as one axis of a
// rectangle, or the circle of one class of observers.
type edge struct {
	limits         limits
	enters, leaves []span // of the crossings that no other part of the boundary can have caused
}

func (e *edge) add(c *crossing, measure func(pair, placement) int64) {
	if s := c.span(measure); c.enter {
		e.enters = append(e.enters, s)
	} else {
		e.leaves = append(e.leaves, s)
	}
}

// edges returns the parts of a model's boundary. The first has the model's usual limits. The second
// part of a rectangle has its limits in y.
func (m *model) edges(crossings []crossing) []*edge {
	edges := []*edge{{limits: m.limits}}
	if m.family == rectangle {
		edges = append(edges, &edge{limits: m.limitsY})
	}
	for i := range crossings {
		c := &crossings[i]
		if c.isSwap(m.cap) || c.hasOwnRadii() {
			continue
		}
		own := m.limitsOf(c.pair)
		if m.family == rectangle && m.measure(c.pair, c.outer) <= own.of(!c.enter) {
			edges[1].add(c, gapY)
		}
		if !m.withinOtherLimits(c.pair, c.outer, own, !c.enter) {
			continue
		}
		n := slices.IndexFunc(edges, func(e *edge) bool { return e.limits == own })
		if n < 0 {
			n, edges = len(edges), append(edges, &edge{limits: own})
		}
		edges[n].add(c, m.measure)
	}
	return edges
}

// polishLengths fits the lengths of the best model again. The search fitted each length by itself, before it
// knew the other parts of the rule. Here each length gets only its own crossings, and all parts share one band.
func (l *learner) polishLengths() {
	m, t := l.best.model, l.best.timing
	if l.best.explained < 0 || m.family == cells || m.family == box || l.given.fixesLimits(&m) {
		return
	}
	all := thin(l.crossings(t), maxCrossings)
	edges := m.edges(all)
	if slices.ContainsFunc(edges, func(e *edge) bool { return len(e.enters) < minCrossings/4 }) {
		return
	}
	polished := fitEdges(edges, t)
	if m.limits = polished[0]; m.family == rectangle {
		m.limitsY = polished[1]
	}
	m.byObserver, m.bySubject = maps.Clone(m.byObserver), maps.Clone(m.bySubject)
	for _, table := range [...]map[string]limits{m.byObserver, m.bySubject} {
		for id, own := range table {
			if n := slices.IndexFunc(edges, func(e *edge) bool { return e.limits == own }); n >= 0 {
				table[id] = polished[n]
			}
		}
		// Two classes that differed only by noise may now have the same limits.
		maps.DeleteFunc(table, func(_ string, own limits) bool { return own == m.limits })
	}
	allowance := 0.0
	if t.sparseTicks > 0 {
		allowance = 2 * t.leeway()
		if m.verticalCm > 0 && !l.given.has(settings.Vertical) {
			m.verticalCm = m.centredVertical(all)
		}
	}
	if share := m.share(all); share >= l.best.explained-allowance {
		l.best.model, l.best.explained = m, share
	}
}

// centredVertical returns the height limit by [centreOf], or the current limit if too few pairs crossed it.
func (m *model) centredVertical(crossings []crossing) int64 {
	var spans []span
	for i := range crossings {
		c := &crossings[i]
		if own := m.limitsOf(c.pair); !c.isSwap(m.cap) && m.measure(c.pair, c.outer) <= own.of(!c.enter) {
			s, band := c.span(heightCm), own.of(!c.enter)-own.enter
			spans = append(spans, span{s.low - band, s.high - band})
		}
	}
	if len(spans) < minCrossings/2 {
		return m.verticalCm
	}
	return centreOf(spans, m.verticalCm)
}

// fitEdges returns new limits for each edge, all with the same band. It gives them a band only if the first edge has one.
func fitEdges(edges []*edge, t timing) []limits {
	estimate := func(spans []span) int64 {
		limit, _ := bestLimit(spans, t.leeway())
		if t.sparseTicks > 0 {
			return centreOf(spans, limit)
		}
		return limit
	}
	var band int64
	if first := edges[0]; first.limits.leave > first.limits.enter {
		enter := estimate(first.enters)
		leaves := slices.Clone(first.leaves)
		for _, e := range edges[1:] {
			leaves = append(leaves, shift(e.leaves, enter-estimate(e.enters))...)
		}
		band = max(estimate(leaves)-enter, 0)
	}
	fitted := make([]limits, len(edges))
	for i, e := range edges {
		enter := estimate(append(shift(e.leaves, -band), e.enters...))
		fitted[i] = limits{enter, enter + band}
	}
	return fitted
}

func shift(spans []span, by int64) []span {
	shifted := make([]span, len(spans))
	for i, s := range spans {
		shifted[i] = span{s.low + by, s.high + by}
	}
	return shifted
}

// centreOf returns the roundest number that is near the median of the middles of the spans that hold a
// rough limit. Interpolated positions give spans that are centred on the true limit, with noise. A
// vote is a poor estimate for such spans, because a wide range of limits is in nearly all of them.
func centreOf(spans []span, rough int64) int64 {
	var middles []int64
	for _, s := range spans {
		// A span that just misses the rough limit counts too, or that limit would pull the median towards itself.
		if width := s.high - s.low; s.low-width <= rough && rough <= s.high+width {
			middles = append(middles, (s.low+s.high)/2)
		}
	}
	if len(middles) == 0 {
		return rough
	}
	// The error is about three standard errors of a median, plus the bias from paths that are not straight.
	median, spread := quantile(middles, 0.5), float64(quantile(middles, 0.75)-quantile(middles, 0.25))
	errorCm := int64(spread*(3/math.Sqrt(float64(len(middles)))+0.2)) + 1
	for _, unit := range roundUnits {
		if round := (median + unit/2) / unit * unit; round > 0 && max(round-median, median-round) <= errorCm {
			return round
		}
	}
	return rough
}
