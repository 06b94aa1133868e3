package learn

import (
	"fmt"
	"maps"
	"slices"

	"aoiviz/internal/audit"
)

// Two known bugs move the whole boundary: measuring to a subject's centre, and rounding cells
// towards zero. The search must explain their events, or it would fit a wrong range, grid or lag
// to them. But the learned rule leaves the bug out, so that the audit reports the bug.

// fitRadial returns a model of a shape. It measures to the subjects' centres if that explains clearly more.
func (l *learner) fitRadial(surface model, crossings []crossing, leeway float64) model {
	l.fitOwnLimits(&surface, crossings, leeway)
	if !slices.ContainsFunc(crossings, func(c crossing) bool { return c.s.extentCm > 0 }) {
		return surface
	}
	centre := model{shape: surface.shape, toCentre: true}
	if l.fitOwnLimits(&centre, crossings, leeway); centre.share(crossings) > surface.share(crossings)+familyMargin {
		return centre
	}
	return surface
}

// removeCentreBug deletes the subjects' limits that differ from the usual limits only by the
// subject's radius. It returns the evidence that the server measures to centres, or "".
func (l *learner) removeCentreBug(m *model) (evidence string) {
	if m.family != radial {
		return ""
	}
	listed := len(m.bySubject)
	maps.DeleteFunc(m.bySubject, func(id string, own limits) bool {
		extentCm, shortfallCm := int64(l.byID[id].extentCm), m.limits.enter-own.enter
		if m.toCentre { // the subjects that differ are those that the server measures correctly
			shortfallCm = -shortfallCm
		}
		const parts = 5 // a range that is fitted to a few subjects is rough, so it may be off by one part of the radius
		return extentCm > 0 && parts*max(shortfallCm-extentCm, extentCm-shortfallCm) <= extentCm
	})
	if m.toCentre || len(m.bySubject) < listed {
		return "large subjects enter and leave as if they had no radius"
	}

	// If all subjects have the same radius, the events cannot show the bug, but a range that is not round suggests it.
	subjects := filter(l.tracks, func(t **track) bool { return (*t).observed })
	if len(subjects) == 0 || slices.ContainsFunc(subjects, func(t *track) bool { return t.extentCm != subjects[0].extentCm }) {
		return ""
	}
	if toCentreCm := m.limits.enter + int64(subjects[0].extentCm); roundness(toCentreCm) > roundness(m.limits.enter) {
		return fmt.Sprintf("every subject has a radius of %s m, so %s m to its surface is %s m to its centre",
			metres(int64(subjects[0].extentCm)), metres(m.limits.enter), metres(toCentreCm))
	}
	return ""
}

// roundness returns the largest of roundUnits that divides a length.
func roundness(cm int64) int64 {
	return roundUnits[slices.IndexFunc(roundUnits[:], func(unit int64) bool { return cm%unit == 0 })]
}

// fitTruncated returns the best model of round, square cells whose indexes are rounded towards zero.
// It reports false if no position is negative, or if the user has given another origin.
func (l *learner) fitTruncated(crossings []crossing, leeway float64) (best model, ok bool) {
	if min(l.corner[0], l.corner[1]) >= 0 || l.given.originCm != nil && *l.given.originCm != [2]int32{} {
		return best, false
	}
	crossings = thin(crossings, searchSample)
	gaps := make([]int64, len(crossings))
	for i, c := range crossings {
		gaps[i] = max(gap(c.inner.o.X, c.inner.s.X), gapY(c.pair, c.inner))
	}
	candidates := [][2]int64{l.given.cellCm}
	if l.given.cellCm[0] == 0 {
		typicalCm := float64(quantile(gaps, 0.5))
		candidates = nil
		for _, cm := range roundSizes.sizes(typicalCm/(maxRangeCells+1), typicalCm) {
			candidates = append(candidates, [2]int64{cm, cm})
		}
	}
	most := 0
	for _, cm := range candidates {
		m := model{family: cells, towardsZero: true, grid: audit.Grid{CellCm: [2]int32{int32(cm[0]), int32(cm[1])}}}
		l.fitOwnLimits(&m, crossings, leeway)
		if n := m.count(crossings); n > most {
			best, most = m, n
		}
	}
	return best, most > 0
}

// truncatedGap is [audit.Grid.Gap] for a server that finds a cell by integer division.
func truncatedGap(cellCm [2]int32, at placement) int64 {
	return max(gap(at.o.X/cellCm[0], at.s.X/cellCm[0]), gap(at.o.Y/cellCm[1], at.s.Y/cellCm[1]))
}
