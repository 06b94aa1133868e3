package learn

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/textfmt"
)

const maxDelaySteps = 200

// timing says when a server's events come. An event on step t reports a boundary that was
// crossed between the steps t-lag-window and t-lag.
type timing struct {
	lag, window int
	period      int // pairs are rechecked every this many steps, or 0

	// The fields below are set if positions are logged less often than events.
	sparseTicks, sparseSteps int   // the usual ticks between an entity's positions, and the most steps in that time
	errorCm                  int32 // of an interpolated position
	staleCm                  int32 // how far an entity moves between positions, if entities are logged on different ticks
}

var instant = timing{window: 1}

// lateSteps returns for how many steps a correct pair may seem wrong.
func (t timing) lateSteps() int {
	switch {
	case t.sparseTicks > 0:
		return t.sparseSteps
	case t.period > 0:
		return t.lag + t.period
	}
	return t.lag + t.window - 1
}

// varies reports whether the lag differs from event to event, with no pattern.
func (t timing) varies() bool { return t.window > 1 && t.period == 0 && t.sparseTicks == 0 }

// leeway returns the share of its samples that a number may give up, to be rounder.
func (t timing) leeway() float64 {
	switch {
	case t.sparseTicks > 0:
		return 0.02
	case t.window > 1:
		return 0.01
	}
	return 0.005
}

// String is "" for events that come at once.
func (t timing) String() string {
	switch {
	case t.sparseTicks > 0:
		return fmt.Sprintf("positions are logged every %d ticks, and events at their exact times", t.sparseTicks)
	case t.period > 0 && t.lag > 0:
		return fmt.Sprintf("pairs are rechecked every %d ticks, and events come %s late", t.period, textfmt.Count(t.lag, "tick"))
	case t.period > 0:
		return fmt.Sprintf("pairs are rechecked every %d ticks", t.period)
	case t.window > 1:
		return fmt.Sprintf("events come up to %s late", textfmt.Count(t.lateSteps(), "tick"))
	case t.lag > 0:
		return fmt.Sprintf("events come %s late", textfmt.Count(t.lag, "tick"))
	}
	return ""
}

// periodic looks for a period that divides nearly every gap between one observer's
// events. Each observer may have its own phase. Spawns and teleports may be handled at
// once, so their events are left out.
func (l *learner) periodic() (timing, bool) {
	gaps, total, last := map[int]int{}, 0, map[*track]int{}
	for _, c := range l.changes {
		if !c.o.steady(c.step-1, c.step) || !c.s.steady(c.step-1, c.step) {
			continue
		}
		if previous := last[c.o]; previous > 0 && previous < c.step {
			gaps[c.step-previous]++
			total++
		}
		last[c.o] = c.step
	}
	for period := maxDelaySteps; period > 1 && total >= minCrossings/2; period-- {
		multiples := 0
		for gap, n := range gaps {
			if gap%period == 0 {
				multiples += n
			}
		}
		if 10*multiples >= 8*total {
			return timing{window: period, period: period}, true
		}
	}
	return timing{}, false
}

// sparse reports whether many events come on steps when neither entity has a new
// position. If so, it interpolates the tracks.
func (l *learner) sparse() (timing, bool) {
	still := filter(l.changes, func(c *change) bool { return c.step > 0 && !c.o.moved(c.step) && !c.s.moved(c.step) })
	if 3*len(still) < len(l.changes) {
		return timing{}, false
	}
	var gaps []int
	var strides []float64
	movers := make([]int, len(l.ticks)) // by step
	for _, t := range thin(l.tracks, maxObservers) {
		last := t.first
		for step := t.first + 1; t.alive(step); step++ {
			if t.moved(step) {
				gaps, strides = append(gaps, int(l.ticks[step]-l.ticks[last])), append(strides, t.strideCm(step))
				last, movers[step] = step, movers[step]+1
			}
		}
	}
	if len(gaps) == 0 {
		return timing{}, false
	}
	t, strideCm := timing{sparseTicks: quantile(gaps, 0.5)}, quantile(strides, 0.95)
	for first, step := 0, 0; step < len(l.ticks); step++ {
		for int(l.ticks[step]-l.ticks[first]) > t.sparseTicks {
			first++
		}
		t.sparseSteps = max(t.sparseSteps, step-first)
	}
	if t.sparseSteps < 2 {
		return timing{}, false
	}
	if stepsWithRows := len(filter(movers, func(n *int) bool { return *n > 0 })); 2*stepsWithRows*t.sparseTicks > 3*int(l.ticks[len(l.ticks)-1]-l.ticks[0]) {
		t.staleCm = int32(strideCm)
	}
	margin, shortest := max(t.sparseSteps/10, 1), t.sparseTicks
	for step := 1; step < len(l.ticks); step++ {
		shortest = min(shortest, int(l.ticks[step]-l.ticks[step-1]))
	}
	// A busier part of the log may have a step on every tick.
	t.sparseSteps = min(t.sparseTicks/max(shortest, 1), 2*t.sparseSteps)
	t.lag, t.window, t.errorCm = -margin, 2*margin+1, int32(strideCm/50)
	for _, track := range l.tracks {
		l.interpolate(track, t.sparseTicks, 3*strideCm)
	}
	return t, true
}

func (t *track) strideCm(step int) float64 {
	return t.pos[step-t.first].Vec().Sub(t.pos[step-1-t.first].Vec()).Len()
}

// interpolate spreads each of a track's moves over the ticks before it. It records a break on
// each step whose position cannot be known: those of a jump, and those after the last move.
func (l *learner) interpolate(t *track, gapTicks int, jumpCm float64) {
	t.smooth = slices.Clone(t.pos)
	var unknown []int
	last := t.first
	for step := t.first + 1; t.alive(step); step++ {
		if !t.moved(step) {
			continue
		}
		from, to := t.pos[last-t.first].Vec(), t.pos[step-t.first].Vec()
		duration := float64(min(int(l.ticks[step]-l.ticks[last]), gapTicks))
		jumped := t.strideCm(step) > jumpCm || !t.steady(last, step)
		for between := last + 1; between <= step; between++ {
			remaining := min(float64(l.ticks[step]-l.ticks[between])/duration, 1)
			if t.smooth[between-t.first] = lerp(to, from, remaining); jumped {
				unknown = append(unknown, between)
			}
		}
		last = step
	}
	if end := t.first + len(t.pos) - 1; end > last && int(l.ticks[end]-l.ticks[last]) <= gapTicks {
		for step := last + 1; step <= end; step++ {
			unknown = append(unknown, step)
		}
	}
	t.breaks = slices.Compact(slices.Sorted(slices.Values(append(t.breaks, unknown...))))
}

func lerp(from, to geom.Vec, share float64) geom.Point {
	return from.Add(to.Sub(from).Scale(share)).Point()
}

// delays counts the events by how many steps they came after their pair crossed a model's boundary.
func (l *learner) delays(m *model) (counts [maxDelaySteps + 1]int, total int) {
	for _, c := range thin(l.crossings(instant), fitSample) {
		agreed := false
		for step := c.step; step >= c.step-maxDelaySteps && c.o.steady(step, c.step) && c.s.steady(step, c.step); step-- {
			agrees := m.inside(c.pair, instant.place(c.pair, step), !c.enter) == c.enter
			if agreed && !agrees {
				counts[c.step-step-1]++
				total++
				break
			}
			agreed = agrees
		}
	}
	return counts, total
}

// lagged returns the timings that the delays under a rough model suggest. A lag must
// apply to many events: a few late events are a bug, which a longer grace would hide.
func (l *learner) lagged(m *model, period int) (timings []timing) {
	counts, total := l.delays(m)
	commonest := slices.Index(counts[:], slices.Max(counts[:]))
	// The usual delays are the run of common delays round the commonest.
	common := func(delay int) bool { return delay >= 0 && delay <= maxDelaySteps && counts[delay] > max(total/300, 1) }
	low, high := commonest, commonest
	for common(low - 1) {
		low--
	}
	for common(high+1) || common(high+2) && common(high+3) {
		high++
	}
	if period > 0 {
		return []timing{{lag: max(high+1-period, 0), window: period, period: period}, {lag: low, window: period, period: period}}
	}
	return []timing{{lag: commonest, window: 1}, {lag: low, window: high - low + 1}}
}
