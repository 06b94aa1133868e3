package learn

import (
	"cmp"

	"aoiviz/engine/interest"
	"aoiviz/internal/audit"
)

// family is a kind of rule. Each is a way to measure a pair, which is then compared with a limit.
type family uint8

const (
	radial    family = iota // a distance, by an [interest.Shape]
	rectangle               // the gap in x, with another limit on the gap in y
	cells                   // a number of cells
	box                     // the distance to the subject's cell
)

// limits holds the measures up to which a pair enters, and up to which it stays.
type limits struct{ enter, leave int64 }

func (l limits) of(entered bool) int64 {
	if entered {
		return l.leave
	}
	return l.enter
}

func (l limits) withEnter(enter int64) limits { return limits{enter, enter + l.leave - l.enter} }

// model is one rule of a family.
type model struct {
	family family
	shape  interest.Shape // of a radial model
	grid   audit.Grid     // of a model of cells or a box
	limits limits

	// These are bugs. See knownbugs.go.
	toCentre    bool // a radial model ignores the subject's radius
	towardsZero bool // a model of cells rounds their indexes towards zero

	limitsY    limits // of a rectangle
	verticalCm int64  // or 0
	cap        int    // or 0

	byObserver, bySubject map[string]limits // the ids whose limits differ
}

func gap(a, b int32) int64 { return max(int64(a)-int64(b), int64(b)-int64(a)) }

func heightCm(p pair, at placement) int64 { return audit.HeightGapCm(at.o, at.s, p.s.extentCm) }

func gapY(_ pair, at placement) int64 { return gap(at.o.Y, at.s.Y) }

func (m *model) measure(p pair, at placement) int64 {
	switch m.family {
	case rectangle:
		return gap(at.o.X, at.s.X)
	case cells:
		if m.towardsZero {
			return truncatedGap(m.grid.CellCm, at)
		}
		return m.grid.Gap(at.o, at.s)
	case box:
		return m.grid.BoxCm(at.o, at.s)
	default:
		if m.toCentre {
			return audit.DistanceCm(m.shape, at.o, at.s, 0)
		}
		return audit.DistanceCm(m.shape, at.o, at.s, p.s.extentCm)
	}
}

func (m *model) limitsOf(p pair) limits {
	l := m.limits
	if m.family != cells && p.hasOwnRadii() {
		config := interest.Config{EnterCm: int32(l.enter), LeaveCm: int32(l.leave)}
		enterCm, leaveCm := config.Radii(&p.o.standing)
		l = limits{int64(enterCm), int64(leaveCm)}.withEnter(int64(cmp.Or(p.s.standing.SeenWithinCm, enterCm)))
	}
	if m.byObserver == nil && m.bySubject == nil {
		return l
	}
	if own, ok := m.byObserver[p.o.id]; ok {
		l = own
	}
	if own, ok := m.bySubject[p.s.id]; ok {
		l = own
	}
	return l
}

// inside reports whether a pair is visible, given whether it was entered. It ignores the cap.
func (m *model) inside(p pair, at placement, entered bool) bool {
	l := m.limitsOf(p)
	return m.measure(p, at) <= l.of(entered) && m.withinOtherLimits(p, at, l, entered)
}

// withinOtherLimits checks a pair against the limit in y and the height limit, if the model has them.
func (m *model) withinOtherLimits(p pair, at placement, l limits, entered bool) bool {
	return (m.family != rectangle || gapY(p, at) <= m.limitsY.of(entered)) &&
		(m.verticalCm == 0 || heightCm(p, at) <= l.withEnter(m.verticalCm).of(entered))
}

// explains reports whether the model has its boundary between a crossing's two placements.
// Under a cap, it also explains an event by which one subject takes the place of another.
func (m *model) explains(c *crossing) bool {
	return m.inside(c.pair, c.inner, !c.enter) && (c.isSwap(m.cap) || !m.inside(c.pair, c.outer, !c.enter))
}

// isSwap reports whether an Enter may have waited for a place, or a Leave may have lost its place.
func (c *change) isSwap(places int) bool {
	return places > 0 && (c.enter && c.before >= places || !c.enter && c.after >= places)
}

func (m *model) count(crossings []crossing) (explained int) {
	for i := range crossings {
		if m.explains(&crossings[i]) {
			explained++
		}
	}
	return explained
}

// share returns the fraction of the crossings that the model explains.
func (m *model) share(crossings []crossing) float64 {
	return float64(m.count(crossings)) / float64(max(len(crossings), 1))
}

// fitLimits returns the limits on a measure that the most crossings cross. It gives
// them a band only if the band explains clearly more.
func fitLimits(crossings []crossing, measure func(pair, placement) int64, leeway float64) limits {
	var enters, leaves []span
	for _, c := range crossings {
		if s := c.span(measure); c.enter {
			enters = append(enters, s)
		} else {
			leaves = append(leaves, s)
		}
	}
	enter, entersExplained := bestLimit(enters, leeway)
	leave, leavesExplained := bestLimit(leaves, leeway)
	both, explained := bestLimit(append(enters, leaves...), leeway)
	if gain := entersExplained + leavesExplained - explained; leave > enter && float64(gain) >= max(2, (0.02+leeway)*float64(explained)) {
		return limits{enter, leave}
	}
	return limits{both, both}
}
