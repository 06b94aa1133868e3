package incident

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
)

const (
	minPlaced     = 8    // findings
	nearlyAll     = 0.9  // of the findings must be in a place or a period
	maxEventShare = 0.35 // a place or a period with more of the events is not small
)

// interval is a closed range of coordinates or ticks.
type interval struct{ low, high int64 }

var everywhere = interval{math.MinInt64, math.MaxInt64}

func (r interval) holds(n int64) bool { return r.low <= n && n <= r.high }

// area is a rectangle, as an interval in x and an interval in y.
type area [2]interval

func coordinates(p geom.Point) [2]int64 { return [2]int64{int64(p.X), int64(p.Y)} }

func (a area) holds(p geom.Point) bool { return a[0].holds(int64(p.X)) && a[1].holds(int64(p.Y)) }

func (a area) holdsOneSide(o *audit.Onset) bool {
	return a.holds(o.ObserverPos) || a.holds(o.SubjectPos)
}

// mark is a coordinate or a tick of one finding.
type mark struct {
	at      int64
	finding int
}

// shortestCover returns the shortest interval that has a mark of nearly all the findings,
// by a sliding window. It then grows the interval to take in the marks of other
// findings that lie close by. It sorts marks.
func shortestCover(marks []mark, findings int) (best interval, ok bool) {
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Compare(a.at, b.at) })
	need, inWindow, start := int(math.Ceil(nearlyAll*float64(findings))), map[int]int{}, 0
	for _, m := range marks {
		for inWindow[m.finding]++; len(inWindow) >= need; start++ {
			first := marks[start]
			if !ok || m.at-first.at < best.high-best.low {
				best, ok = interval{first.at, m.at}, true
			}
			if inWindow[first.finding]--; inWindow[first.finding] == 0 {
				delete(inWindow, first.finding)
			}
		}
	}
	outsideBy := func(at int64) int64 { return max(best.low-at, at-best.high, 0) }
	nearest := map[int]int64{} // by finding
	for _, m := range marks {
		if at, seen := nearest[m.finding]; !seen || outsideBy(m.at) < outsideBy(at) {
			nearest[m.finding] = m.at
		}
	}
	grown := best
	for _, at := range nearest {
		if outsideBy(at) <= (best.high-best.low)/2 {
			grown = interval{min(grown.low, at), max(grown.high, at)}
		}
	}
	return grown, ok
}

// trimLow raises the start of an interval past the marks whose finding has a later mark in it. The marks are sorted.
func trimLow(r interval, marks []mark) interval {
	low, seen := r.low, map[int]bool{}
	for _, m := range slices.Backward(marks) {
		if r.holds(m.at) && !seen[m.finding] {
			low, seen[m.finding] = m.at, true
		}
	}
	return interval{low, r.high}
}

// narrow limits an area on one axis, to where nearly all its findings have one side.
func (g *grouper) narrow(a area, axis int) area {
	var marks []mark
	findings := g.filter(g.rest, func(f *audit.Finding) bool { return a.holdsOneSide(&f.Onset) })
	for _, i := range findings {
		for _, p := range [...]geom.Point{g.Findings[i].Onset.ObserverPos, g.Findings[i].Onset.SubjectPos} {
			if a.holds(p) {
				marks = append(marks, mark{coordinates(p)[axis], i})
			}
		}
	}
	if cover, ok := shortestCover(marks, len(findings)); ok {
		// Widen it to whole metres.
		cover.high = int64(math.Ceil(float64(cover.high)/100)) * 100
		a[axis] = interval{int64(math.Floor(float64(trimLow(cover, marks).low)/100)) * 100, cover.high}
	}
	return a
}

// byPlace looks for a strip or a rectangle in which nearly all the findings have one side.
func (g *grouper) byPlace() Incident {
	if len(g.rest) < minPlaced || !g.Has.Positions {
		return Incident{}
	}
	shareOf := func(a area) float64 { return g.Baseline.share(func(e *event) bool { return a.holdsOneSide(&e.Onset) }) }
	smaller := func(a, b area) int { return cmp.Compare(shareOf(a), shareOf(b)) }
	strips := []area{g.narrow(area{everywhere, everywhere}, 0), g.narrow(area{everywhere, everywhere}, 1)}
	best, box := slices.MinFunc(strips, smaller), slices.MinFunc([]area{g.narrow(strips[0], 1), g.narrow(strips[1], 0)}, smaller)
	// A strip is simpler, so a rectangle must have far fewer of the events.
	if 5*shareOf(box) < 2*shareOf(best) {
		best = box
	}
	bestShare := shareOf(best)
	findings := g.filter(g.rest, func(f *audit.Finding) bool { return best.holdsOneSide(&f.Onset) })
	if bestShare > maxEventShare || !farCommoner(len(findings), len(g.rest), bestShare) {
		return Incident{}
	}
	return Incident{Likely: audit.Place, Findings: findings, Summary: "all these findings have one side at " + g.describeArea(best)}
}

// describeArea leaves out each limit beyond which almost nothing happens, as at the edge of the map.
func (g *grouper) describeArea(a area) string {
	var parts []string
	for axis, r := range a {
		isEdge := func(beyond interval) bool {
			outside := area{everywhere, everywhere}
			outside[axis] = beyond
			return g.Baseline.share(func(e *event) bool { return outside.holdsOneSide(&e.Onset) }) < 0.005
		}
		switch name := "xy"[axis : axis+1]; {
		case r == everywhere:
		case isEdge(interval{r.high + 1, math.MaxInt64}):
			parts = append(parts, fmt.Sprintf("%s ≥ %d", name, r.low/100))
		case isEdge(interval{math.MinInt64, r.low - 1}):
			parts = append(parts, fmt.Sprintf("%s ≤ %d", name, r.high/100))
		default:
			parts = append(parts, fmt.Sprintf("%d ≤ %s ≤ %d", r.low/100, name, r.high/100))
		}
	}
	return strings.Join(parts, " and ")
}

// byPeriod looks for a tick, or a short period, in which nearly all the findings began.
func (g *grouper) byPeriod() Incident {
	marks := make([]mark, len(g.rest))
	for n, i := range g.rest {
		marks[n] = mark{int64(g.Findings[i].From), i}
	}
	period, ok := shortestCover(marks, len(marks))
	findings := g.filter(g.rest, func(f *audit.Finding) bool { return period.holds(int64(f.From)) })
	share := g.Baseline.share(func(e *event) bool { return period.holds(int64(e.Tick)) })
	if !ok || len(findings) < minPlaced || share > maxEventShare || !farCommoner(len(findings), len(g.rest), share) {
		return Incident{}
	}

	ends, commonestEnd := map[int64]int{}, int64(0)
	for _, i := range g.filter(findings, func(f *audit.Finding) bool { return f.Kind.Lasting() && f.Healed }) {
		end := int64(g.Findings[i].To)
		if ends[end]++; ends[end] > ends[commonestEnd] {
			commonestEnd = end
		}
	}
	in, from, to := Incident{Findings: findings}, world.Tick(period.low), world.Tick(period.high)
	switch {
	case 2*ends[commonestEnd] > len(findings) && from < to:
		in.Likely, in.Summary = audit.Late, fmt.Sprintf("the events of %s were held back until after %s", g.Log.Period(from, to), g.Log.When(world.Tick(commonestEnd)))
	case from == to:
		in.Summary = fmt.Sprintf("all these findings began %s (%s)", g.Log.At(from), g.describeKinds(findings))
	default:
		in.Summary = fmt.Sprintf("all these findings began during %s (%s)", g.Log.Period(from, to), g.describeKinds(findings))
	}
	return in
}
