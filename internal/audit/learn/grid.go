package learn

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/audit"
)

// This file finds a server's cells, one axis at a time.
//
// On one axis, an observer at o reaches R in each direction and sees every cell that it
// reaches. A range of k cells of size c is the case R = k·c. A subject at s > o+R is
// then out exactly if a grid line lies between o+R and s. So each placement is out for one
// arc of the possible origins, on a circle of length c. For each candidate c and R, every
// crossing votes for the arc of its outer placement, and against the arc of its inner
// placement. This is a Hough transform, and its peak is the origin.

const (
	maxRangeCells = 12
	maxBoxCells   = 6
	searchBins    = 128 // of the circle of origins, while sizes are compared
	searchSample  = 300 // crossings
)

// gridSearch says how many candidates a search tries.
type gridSearch uint8

const (
	roundSizes gridSearch = iota // the sizes that a person would choose, with a range in cells
	boxSizes                     // the same sizes, with a range in quarters of a cell
	allSizes                     // every size, in steps of a thousandth, with a range in cells
)

// axisSample is a crossing on one axis.
type axisSample struct {
	innerO, innerS, outerO, outerS float64
	enter                          bool
}

func axisSamples(crossings []crossing, axis int) []axisSample {
	at := func(p geom.Point) float64 { return float64([2]int32{p.X, p.Y}[axis]) }
	samples := make([]axisSample, len(crossings))
	for i, c := range crossings {
		samples[i] = axisSample{at(c.inner.o), at(c.inner.s), at(c.outer.o), at(c.outer.s), c.enter}
	}
	return samples
}

// vote fills votes with the score of each origin, where bin i is the origin i·cellCm/len(votes).
func vote(votes []int32, samples []axisSample, cellCm float64, reachCm limits) {
	clear(votes)
	bins, perCell := len(votes), 1/cellCm
	// Until the last loop, votes holds the differences between neighbouring bins.
	add := func(o, s, reachCm float64, weight int32) {
		start, length := o+reachCm, s-o-reachCm
		if s < o {
			start, length = s, o-s-reachCm
		}
		if length >= cellCm {
			votes[0] += weight
		} else if length > 0 {
			turns := (start + 0.5) * perCell
			from := (turns - math.Floor(turns)) * float64(bins)
			first, end := int(from)+1, int(from+length*perCell*float64(bins))+1
			if first >= bins {
				first, end = first-bins, end-bins
			}
			if end >= bins {
				votes[0], end = votes[0]+weight, min(end-bins, bins-1)
			}
			votes[first] += weight
			votes[end] -= weight
		}
	}
	for _, s := range samples {
		reach := float64(reachCm.of(!s.enter))
		add(s.outerO, s.outerS, reach, 1)
		add(s.innerO, s.innerS, reach, -1)
	}
	for i := 1; i < bins; i++ {
		votes[i] += votes[i-1]
	}
}

// sizes returns the cell sizes from lowCm to highCm that a search tries.
func (search gridSearch) sizes(lowCm, highCm float64) (sizes []int64) {
	if search == allSizes {
		for cm := max(lowCm, 10); cm <= highCm; cm += max(cm/1000, 1) {
			sizes = append(sizes, int64(cm))
		}
		return sizes
	}
	for cm := int64(10); float64(cm) <= highCm; {
		if float64(cm) >= lowCm {
			sizes = append(sizes, cm)
		}
		switch {
		case cm < 200:
			cm += 10
		case cm < 2000:
			cm += 50
		case cm < 13000:
			cm += 100
		default:
			cm += int64(math.Pow10(int(math.Log10(float64(cm)))-1)) / 2
		}
	}
	return sizes
}

// axisFit is a cell size and a reach on one axis.
type axisFit struct {
	cellCm, reachCm int64
	score           int32
}

// searchAxis returns the size and the reach with the highest peak. If fixedCm is not 0, it is the only size.
func searchAxis(enters []axisSample, search gridSearch, fixedCm int64) (best axisFit) {
	// The farthest that a subject is ever seen is R + c, and a fifth of the Enters are nearly that far.
	gaps := make([]float64, len(enters))
	for i, s := range enters {
		gaps[i] = math.Abs(s.innerS - s.innerO)
	}
	nearCm := 0.95 * quantile(gaps, 0.8)
	farCm := max(1.7*nearCm, min(1.1*quantile(gaps, 0.98), 3*nearCm))

	votes := make([]int32, searchBins)
	for quarters := int64(0); quarters <= 4*maxRangeCells; quarters++ {
		if search != boxSizes && quarters%4 != 0 || search == boxSizes && quarters > 4*maxBoxCells {
			continue
		}
		cellsSeen := float64(quarters)/4 + 1
		sizes := []int64{fixedCm}
		if fixedCm == 0 {
			sizes = search.sizes(nearCm/cellsSeen, farCm/cellsSeen)
		}
		for _, cellCm := range sizes {
			reachCm := cellCm * quarters / 4
			vote(votes, enters, float64(cellCm), limits{reachCm, reachCm})
			if score := slices.Max(votes); score > best.score {
				best = axisFit{cellCm, reachCm, score}
			}
		}
	}
	return best
}

// bestOrigin returns the roundest origin whose score is nearly the highest. Of the equivalent
// origins it picks 0, or else the last grid line below the map's low corner.
func bestOrigin(samples []axisSample, cellCm int64, reachCm limits, cornerCm int32, leeway float64) (originCm int32) {
	votes := make([]int32, min(cellCm, 1<<16))
	vote(votes, samples, float64(cellCm), reachCm)
	peak := int(max(slices.Max(votes), 0))
	bestScore := roundScore(int(votes[0]), peak, 0, leeway)
	for bin, n := range votes {
		if float64(n) <= bestScore {
			continue
		}
		phase := int64(bin) * cellCm / int64(len(votes))
		origin := int64(cornerCm) - ((int64(cornerCm)-phase)%cellCm+cellCm)%cellCm
		// An origin is no likelier for being rounder than 5 m.
		rank := max(slices.IndexFunc(roundUnits[:], func(unit int64) bool { return origin%unit == 0 }), slices.Index(roundUnits[:], 500))
		if score := roundScore(int(n), peak, rank, 1.5*leeway); score > bestScore {
			originCm, bestScore = int32(origin), score
		}
	}
	return originCm
}

// fitGrids returns the models of cells or of a box that a search finds.
func (l *learner) fitGrids(crossings []crossing, search gridSearch, leeway float64) (models []model) {
	enters := thin(filter(crossings, func(c *crossing) bool { return c.enter }), searchSample)
	if len(enters) == 0 {
		return nil
	}
	var fits [2]axisFit
	for axis := range fits {
		if fits[axis] = searchAxis(axisSamples(enters, axis), search, l.given.cellCm[axis]); fits[axis].score == 0 {
			return nil
		}
	}
	// Most cells are square, and one axis may have too few samples to show that.
	candidates := [][2]axisFit{fits}
	if fits[0].cellCm != fits[1].cellCm && l.given.cellCm[0] == 0 {
		candidates = [][2]axisFit{{fits[0], fits[0]}, {fits[1], fits[1]}, fits}
	}
	if search == boxSizes && l.given.cellCm[0] == 0 {
		// A reach between two quarters of a cell can fit half cells better than whole cells.
		double := func(f axisFit) axisFit { return axisFit{cellCm: 2 * f.cellCm, reachCm: max(f.reachCm-f.cellCm, 0)} }
		x, y := fits[0], fits[1]
		candidates = append(candidates, [2]axisFit{double(x), double(y)}, [2]axisFit{double(x), y}, [2]axisFit{x, double(y)})
	}
	for _, c := range candidates {
		m := model{family: cells, grid: audit.Grid{CellCm: [2]int32{int32(c[0].cellCm), int32(c[1].cellCm)}}}
		if search == boxSizes {
			m.family = box
		}
		l.placeGrid(&m, enters, [2]limits{{c[0].reachCm, c[0].reachCm}, {c[1].reachCm, c[1].reachCm}}, leeway)
		l.alignGrid(&m, crossings, leeway)
		models = append(models, m)
	}
	return models
}

// alignGrid fits the limits and the origin in turn, starting from a rough origin.
func (l *learner) alignGrid(m *model, crossings []crossing, leeway float64) {
	for range 2 {
		l.fitOwnLimits(m, crossings, leeway)
		l.placeGrid(m, crossings, m.reachCm(), leeway)
	}
}

func (m *model) reachCm() (reachCm [2]limits) {
	for axis, cellCm := range m.grid.CellCm {
		if reachCm[axis] = m.limits; m.family == cells {
			reachCm[axis] = limits{m.limits.enter * int64(cellCm), m.limits.leave * int64(cellCm)}
		}
	}
	return reachCm
}

func (l *learner) placeGrid(m *model, crossings []crossing, reachCm [2]limits, leeway float64) {
	if l.given.originCm != nil {
		m.grid.OriginCm = *l.given.originCm
		return
	}
	for axis, cellCm := range m.grid.CellCm {
		m.grid.OriginCm[axis] = bestOrigin(axisSamples(crossings, axis), int64(cellCm), reachCm[axis], l.corner[axis], leeway)
	}
}
