// Package learn works out a server's rule from the events in its log.
//
// Each Enter and Leave is a sample of the rule's boundary: a pair that was just outside on
// one tick and just inside on the next. The package fits each family of rules to those
// samples, by voting, so that the bugs in a log do not move the result. It takes the simplest
// rule that explains nearly all the samples, with numbers rounded as a person would write them.
//
// In this package, o is an observer and s is a subject.
package learn

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"aoiviz/engine/interest"
	"aoiviz/internal/settings"
)

// ErrTooFewEvents means that a log has too few events to learn from.
var ErrTooFewEvents = errors.New("too few events to learn the rule from")

const (
	minCrossings  = 20
	maxScannedLag = 10     // how many constant lags are tried one by one
	fitSample     = 1500   // crossings that the families are compared on
	maxCrossings  = 20_000 // that limits by id are fitted to

	// These are shares of the crossings.
	goodShare     = 0.95 // a rule that explains this many ends the search
	familyMargin  = 0.01 // how many more a more complex rule must explain
	timingMargin  = 0.04 // how many more a later timing must explain
	minLooseShare = 0.9  // a varying lag can make a wrong rule fit, so it must explain this many
)

// Rule is a learned rule.
type Rule struct {
	// Assignments holds the settings that state the rule. It leaves out the settings that were given.
	Assignments []settings.Assignment
	// Summary says the rule in words, such as "a square of ±30 m with no band".
	Summary string
	// Lateness says how the events are late, or is "". They are at most LateTicks late.
	Lateness  string
	LateTicks int
	// CentreEvidence says why the server seems to measure to its subjects' centres, or is "".
	// That is a bug, so the rule measures to their surfaces anyway.
	CentreEvidence string
}

// learner holds the state of one call of Learn.
type learner struct {
	*Sample
	ctx     context.Context
	given   given
	leaves  bool // the server logs Leaves
	heights bool
	corner  [2]int32

	best  fit
	tried []timing
}

// fit is a model under a timing.
type fit struct {
	model
	timing    timing
	explained float64 // the share of the crossings
}

// Learn returns the rule that best explains the Sample. The settings that have the fixed
// keys keep their values in current. Learn may be called only once.
func (s *Sample) Learn(ctx context.Context, current settings.Settings, fixed []settings.Key) (Rule, error) {
	l := learner{Sample: s, ctx: ctx, given: newGiven(current, fixed), leaves: s.sendsLeaves(), heights: s.hasHeights(), corner: s.lowCorner()}
	if l.given.has(settings.LogLeaves) {
		l.leaves = current.Log.Leaves
	}
	if n := len(l.crossings(instant)); n < minCrossings {
		return Rule{}, fmt.Errorf("%w: moves caused %d Enter and Leave rows, and at least %d are needed", ErrTooFewEvents, n, minCrossings)
	}
	if current.Log.EffectiveRule() == settings.ByExpression {
		return l.ruleForExpression(), nil
	}
	l.search()
	l.tuneLag()
	l.tuneCellSize()
	l.polishLengths()
	evidence := l.removeCentreBug(&l.best.model)
	rule := l.rule(l.best)
	rule.CentreEvidence = evidence
	return rule, ctx.Err()
}

// search tries the timings from the simplest, until one gives a good fit. It leaves the
// slower searches for a grid until it knows that it needs them.
func (l *learner) search() {
	l.best, l.tried = l.fitUnder(instant, roundSizes, roundSizes), []timing{instant}
	periodic, isPeriodic := l.periodic()
	if isPeriodic {
		l.tryTiming(periodic)
	} else if sparse, isSparse := l.sparse(); isSparse {
		l.tryTiming(sparse)
	}
	l.tryGrids(boxSizes, familyMargin)
	if searched := l.best.timing; searched.sparseTicks == 0 {
		if l.searchLags(periodic.period); l.best.timing != searched {
			l.tryGrids(boxSizes, familyMargin)
		}
	}
	if !l.done() {
		l.tryGrids(allSizes, timingMargin)
	}
	l.searchLaggedBoxes()
}

func (l *learner) done() bool { return l.best.explained >= goodShare || l.ctx.Err() != nil }

func (l *learner) searchLags(period int) {
	capped := false
	// A window that is wider than the lag gives a rough model, whose delays show the lag.
	for _, window := range [...]int{12, 48} {
		if l.done() {
			break
		}
		rough := l.fitUnder(timing{window: period + window}, roundSizes, roundSizes)
		capped = capped || rough.cap > 0
		for _, t := range l.lagged(&rough.model, period) {
			l.tryTiming(t)
		}
	}
	// Under a cap, the delays say little, because a subject may have waited for a place.
	for lag := 1; lag <= maxScannedLag && capped && period == 0; lag++ {
		l.tryTiming(timing{lag: lag, window: 1})
	}
	if l.best.timing.varies() {
		l.preferConstantLag()
	}
}

// searchLaggedBoxes tries a box under some constant lags, if a grid fits best but badly. The
// delays under a rough model do not show the lag of a box, because no rough model is near enough.
func (l *learner) searchLaggedBoxes() {
	const badShare = 0.7
	if l.best.explained >= badShare || l.best.timing.window != 1 || l.best.family != box && l.best.family != cells {
		return
	}
	for lag := 2; lag <= maxScannedLag && !l.done(); lag += 2 {
		if f := l.fitUnder(timing{lag: lag, window: 1}, boxSizes, boxSizes); f.explained > max(l.best.explained+timingMargin, badShare) {
			l.best = f
		}
	}
}

// preferConstantLag replaces a lag that varies, if a constant lag explains nearly as much.
// For example, a rule with a band and a constant lag looks like a rule with no band and a lag that varies.
func (l *learner) preferConstantLag() {
	last, enough := min(l.best.timing.lateSteps(), 3*maxScannedLag), l.best.explained-timingMargin
	for lag := 1; lag <= last && enough < 1-2*familyMargin; lag++ {
		if f := l.fitUnder(timing{lag: lag, window: 1}, roundSizes, roundSizes); f.explained > enough {
			l.best, enough = f, f.explained
		}
	}
}

func (l *learner) tryTiming(t timing) {
	if l.done() || slices.Contains(l.tried, t) {
		return
	}
	l.tried = append(l.tried, t)
	// A cap explains any event inside the radius, so together with a varying lag it would fit too much.
	f := l.fitUnder(t, roundSizes, roundSizes)
	if f.explained > l.best.explained+timingMargin && (!t.varies() || f.explained >= minLooseShare && f.cap == 0) {
		l.best = f
	}
}

func (l *learner) tryGrids(search gridSearch, margin float64) {
	if l.best.explained >= 1-margin {
		return
	}
	if f := l.fitUnder(l.best.timing, search, search); f.explained > l.best.explained+margin {
		l.best = f
	}
}

// fitUnder returns the simplest model that explains nearly the most events under a timing.
// It tries the searches for a grid from first to last, for as long as no model is good.
func (l *learner) fitUnder(t timing, first, last gridSearch) fit {
	all := thin(l.crossings(t), maxCrossings)
	some := thin(all, fitSample)
	best := fit{timing: t, explained: -1}
	if len(all) == 0 {
		return best
	}
	consider := func(m model) {
		if l.given.allows(&m) {
			m = l.refine(m, all, some, t)
			if share := m.share(all); share > best.explained+familyMargin {
				best.model, best.explained = m, share
			}
		}
	}
	// The families that have no grid go with the first search.
	wantsMore := func(search gridSearch) bool {
		return search >= first && best.explained < 1-familyMargin && l.ctx.Err() == nil
	}
	for _, shape := range [...]interest.Shape{interest.Circle, interest.Square, interest.Sphere} {
		if wantsMore(roundSizes) && (shape != interest.Sphere || l.heights || l.given.has(settings.Shape)) {
			consider(l.fitRadial(model{shape: shape}, some, t.leeway()))
		}
	}
	if wantsMore(roundSizes) {
		consider(fitRectangle(some, t.leeway()))
	}
	for search := first; search <= last && wantsMore(search); search++ {
		for _, m := range l.fitGrids(some, search, t.leeway()) {
			consider(m)
		}
	}
	if wantsMore(roundSizes) {
		if m, ok := l.fitTruncated(some, t.leeway()); ok {
			consider(m)
		}
	}
	return best
}

// fitOwnLimits sets the limits of m, apart from any that were given.
func (l *learner) fitOwnLimits(m *model, crossings []crossing, leeway float64) {
	if usual := filter(crossings, func(c *crossing) bool { return m.family == cells || !c.hasOwnRadii() }); len(usual) > 0 {
		m.limits = fitLimits(usual, m.measure, leeway)
	} else {
		m.limits = l.given.radii()
	}
	l.given.impose(m)
}

func fitRectangle(crossings []crossing, leeway float64) model {
	m := model{family: rectangle}
	// A crossing of one side of the rectangle says nothing about the other side.
	within := func(measure func(pair, placement) int64, l limits) []crossing {
		return filter(crossings, func(c *crossing) bool { return measure(c.pair, c.outer) <= l.of(!c.enter) })
	}
	m.limits = fitLimits(crossings, m.measure, leeway)
	m.limitsY = fitLimits(within(m.measure, m.limits), gapY, leeway)
	m.limits = fitLimits(within(gapY, m.limitsY), m.measure, leeway)
	return m
}

// refine adds a cap, a height limit or limits by id to m, where the evidence is clear.
func (l *learner) refine(m model, all, some []crossing, t timing) model {
	if !l.given.has(settings.Cap) {
		const minCappedShare = 0.8
		share := m.share(some)
		if capped, ok := l.withCap(m, all, t.leeway()); ok && capped.share(some) > max(share+familyMargin, share+(1-share)/3, minCappedShare) {
			m = capped
		}
	}
	if limited, ok := l.withVertical(m, some, t); ok {
		m = limited
	}
	// Limits by id have many numbers, so they must explain most of what is unexplained.
	base, explained := m, m.count(all)
	enough := explained + max(3, (len(all)-explained)/3)
	for _, observers := range [...]bool{true, false} {
		if enough > len(all) || m.family == rectangle || l.given.fixesLimits(&m) {
			break
		}
		if own, ok := l.withOwnLimits(base, all, observers, t); ok {
			if n := own.count(all); n >= enough && 10*n >= 8*len(all) {
				m, enough = own, n+1
			}
		}
	}
	return m
}
