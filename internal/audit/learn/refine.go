package learn

import (
	"maps"
	"slices"

	"aoiviz/engine/interest"
	"aoiviz/internal/settings"
)

// withCap returns m with a cap, if the observers' counts of subjects stop at a ceiling
// at which one subject often takes the place of another.
func (l *learner) withCap(m model, crossings []crossing, leeway float64) (model, bool) {
	if m.family != radial || !l.leaves {
		return m, false
	}
	// The ceiling is the steepest fall in the histogram of counts. A bug may push a few observers above it.
	histogram, places := map[int]int{}, 0
	for _, c := range crossings {
		histogram[c.after]++
	}
	for _, n := range slices.Sorted(maps.Keys(histogram)) {
		if histogram[n] >= 3*histogram[n+1] && (places == 0 || histogram[n] > histogram[places]) {
			places = n
		}
	}
	if places == 0 || 50*histogram[places] < len(crossings) {
		return m, false
	}
	m.cap = places
	if free := filter(crossings, func(c *crossing) bool { return !c.isSwap(places) }); len(free) >= minCrossings/2 {
		l.fitOwnLimits(&m, free, 2*leeway)
		return m, true
	}
	// The observers are always full, so the log shows only how far the radius reaches at least.
	spans := make([]span, len(crossings))
	for i, c := range crossings {
		spans[i] = span{m.measure(c.pair, c.inner), unbounded}
	}
	m.limits.enter, _ = bestLimit(spans, 0)
	m.limits.leave = m.limits.enter
	return m, true
}

// probe is a pair whose state is known, on a step when timing cannot explain a wrong state.
type probe struct {
	pair
	now, earlier placement
	entered      bool
}

// probes yields the pairs of an entity on a few steps of its life.
func (l *learner) probes(t *track, asObserver bool, when timing, yield func(probe)) {
	const stepsPerTrack = 8
	delay := when.lateSteps() + 1
	for step := t.first + delay; t.alive(step); step += len(t.pos)/stepsPerTrack + 1 {
		for _, other := range l.tracks {
			p := pair{other, t}
			if asObserver {
				p = pair{t, other}
			}
			if other == t || !p.o.sampled || !p.o.steady(step-delay, step) || !p.s.steady(step-delay, step) || !p.ordinary() {
				continue
			}
			if entered, known := l.entered(p, step); known {
				yield(probe{p, instant.place(p, step), instant.place(p, step-delay), entered})
			}
		}
	}
}

// withVertical returns m with a height limit, if one explains the events that m does
// not, or the pairs that m has inside and the server has not entered.
func (l *learner) withVertical(m model, crossings []crossing, when timing) (model, bool) {
	if m.family != radial || m.shape == interest.Sphere || !l.heights || l.given.has(settings.Vertical) {
		return m, false
	}
	var spans, needy []span // the samples that need no height limit, and those that need one
	for i := range crossings {
		c := &crossings[i]
		band := m.limits.of(!c.enter) - m.limits.enter
		if low := heightCm(c.pair, c.inner) - band; m.explains(c) {
			spans = append(spans, span{low, unbounded})
		} else if m.inside(c.pair, c.inner, !c.enter) {
			needy = append(needy, span{low, heightCm(c.pair, c.outer) - band - 1})
		}
	}
	const probedObservers = 30
	for _, t := range thin(filter(l.tracks, func(t **track) bool { return (*t).sampled && m.cap == 0 }), probedObservers) {
		l.probes(t, true, when, func(p probe) {
			if !p.entered && m.inside(p.pair, p.now, false) && m.inside(p.pair, p.earlier, false) {
				needy = append(needy, span{0, max(heightCm(p.pair, p.now), heightCm(p.pair, p.earlier)) - 1})
			}
		})
	}
	m.verticalCm, _ = bestLimit(slices.Concat(spans, needy), when.leeway()/5)
	holds := func(s *span) bool { return s.low <= m.verticalCm && m.verticalCm <= s.high }
	gained, lost := len(filter(needy, holds)), len(spans)-len(filter(spans, holds))
	return m, m.verticalCm > 0 && gained >= 5 && 3*gained >= len(needy) && 10*lost <= gained
}

// classifier sorts ids into classes that share their limits.
type classifier struct {
	model   model // with no limits by id
	byID    map[string][]crossing
	ids     []string // the id with the most crossings is first
	classes []limits
}

func (c *classifier) explained(id string, class limits) int {
	m := c.model
	m.limits = class
	return m.count(c.byID[id])
}

// best returns the first of the classes that explains the most of an id's crossings, and how many.
func (c *classifier) best(id string) (class, explained int) {
	for i, candidate := range c.classes {
		if n := c.explained(id, candidate); n > explained {
			class, explained = i, n
		}
	}
	return class, explained
}

// isClear reports whether a class explains clearly more of an id's crossings than any other class.
func (c *classifier) isClear(id string, class int) bool {
	const minLead = 4
	most := c.explained(id, c.classes[class])
	return !slices.ContainsFunc(c.classes, func(other limits) bool { return other != c.classes[class] && c.explained(id, other)+minLead > most })
}

// findClasses starts a class for each id that no class explains, if limits of its own explain
// nearly all its crossings. An entity with a bug has no such limits. It then fits each
// class to all its members, and puts the largest class first.
func (c *classifier) findClasses(leeway float64) {
	for _, id := range c.ids {
		crossings := len(c.byID[id])
		_, shared := c.best(id)
		needed := max(shared+max(3, crossings/5), (4*crossings+4)/5)
		if needed > crossings {
			continue
		}
		if own := fitLimits(c.byID[id], c.model.measure, 0); c.explained(id, own) >= needed {
			c.classes = append(c.classes, own)
		}
	}
	if len(c.classes) == 1 {
		return
	}
	members := make([][]crossing, len(c.classes))
	for _, id := range c.ids {
		if class, explained := c.best(id); 2*explained > len(c.byID[id]) {
			members[class] = append(members[class], c.byID[id]...)
		}
	}
	slices.SortStableFunc(members, func(a, b []crossing) int { return len(b) - len(a) })
	c.classes = nil
	for _, crossings := range members {
		if len(crossings) == 0 {
			break
		}
		own, shared := c.model, c.model
		own.limits = fitLimits(crossings, c.model.measure, leeway)
		if len(c.classes) > 0 {
			// The classes most likely have the same band.
			if shared.limits = c.classes[0].withEnter(own.limits.enter); shared.share(crossings) >= own.share(crossings)-2*leeway {
				own = shared
			}
		}
		if !slices.Contains(c.classes, own.limits) {
			c.classes = append(c.classes, own.limits)
		}
	}
}

// withOwnLimits returns m with other limits for some observers, or for some subjects.
func (l *learner) withOwnLimits(m model, crossings []crossing, observers bool, when timing) (model, bool) {
	side := func(p pair) *track {
		if observers {
			return p.o
		}
		return p.s
	}
	c := classifier{model: m, byID: map[string][]crossing{}, classes: []limits{m.limits}}
	for _, x := range crossings {
		if !x.hasOwnRadii() {
			c.byID[side(x.pair).id] = append(c.byID[side(x.pair).id], x)
		}
	}
	c.ids = slices.Sorted(maps.Keys(c.byID))
	slices.SortStableFunc(c.ids, func(a, b string) int { return len(c.byID[b]) - len(c.byID[a]) })
	if c.findClasses(when.leeway()); len(c.classes) < 2 {
		return m, false
	}

	m.limits = c.classes[0]
	own, probed := map[string]limits{}, 0
	for _, t := range l.tracks {
		const maxProbed = 300
		class, _ := c.best(t.id)
		if !c.isClear(t.id, class) && probed < maxProbed {
			class, probed = l.probeClass(&c, t, observers, when), probed+1
		}
		if class > 0 && fitsInTable(t.id) {
			own[t.id] = c.classes[class]
		}
	}
	if observers {
		m.byObserver = own
	} else {
		m.bySubject = own
	}
	// An entity whose position is wrong in the server fails both as an observer and as a subject.
	// An entity with its own range differs in only one of those roles.
	otherRole := filter(crossings, func(x *crossing) bool {
		_, isOwn := own[side(pair{x.s, x.o}).id]
		return isOwn
	})
	const maxShortfall = 0.1
	return m, len(own) > 1 || len(own) == 1 && (len(otherRole) < minCrossings/2 || m.share(otherRole) >= m.share(crossings)-maxShortfall)
}

// probeClass picks the class of an entity that has too few crossings, by the states of its pairs.
func (l *learner) probeClass(c *classifier, t *track, asObserver bool, when timing) int {
	wrong := make([]int, len(c.classes))
	for i, class := range c.classes {
		wrong[i] = -c.explained(t.id, class)
	}
	m := c.model
	l.probes(t, asObserver, when, func(p probe) {
		for i, class := range c.classes {
			if m.limits = class; m.inside(p.pair, p.now, p.entered) != p.entered && m.inside(p.pair, p.earlier, p.entered) != p.entered {
				wrong[i]++
			}
		}
	})
	return slices.Index(wrong, slices.Min(wrong))
}
