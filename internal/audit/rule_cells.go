package audit

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// cellsRule is log.rule=cells: a pair must be in while it is in the ObservableRange,
// and must be out beyond the range and its band.
type cellsRule struct {
	Grid
	ownRanges
	auto ranges.Rule // gives the range of a pair that has none of its own
	band int64
}

func newCellsRule(s settings.Settings) Rule {
	r := &cellsRule{Grid: gridOf(s), ownRanges: newOwnRanges(s, 1), auto: s.Engine.Rule(), band: int64(s.Log.BandCells)}
	r.auto.CellCm = min(r.CellCm[0], r.CellCm[1])
	return r
}

func (r *cellsRule) observerLimits(observer world.Slot, extentCm int32) limits {
	auto := r.auto
	if observer != world.Nobody {
		auto = auto.For(r.world.Bodies[observer].ReachCm)
	}
	cells := auto.Cells(extentCm)
	return r.asObserver(observer, limits{cells, cells + r.band})
}

func (r *cellsRule) limits(p Pair) limits {
	return r.asSubject(p.Subject, r.observerLimits(p.Observer, p.ExtentCm))
}

func (r *cellsRule) Verdict(p Pair) Verdict {
	return r.limits(p).verdict(r.Gap(p.ObserverPos, p.SubjectPos))
}

func (r *cellsRule) InOnlyIfTruncated(p Pair) bool {
	cellOf := func(p geom.Point) ranges.Cell {
		return ranges.Cell{X: (p.X - r.OriginCm[0]) / r.CellCm[0], Y: (p.Y - r.OriginCm[1]) / r.CellCm[1]}
	}
	return r.Verdict(p) == Out && cellOf(p.ObserverPos).Gap(cellOf(p.SubjectPos)) <= r.limits(p).enter
}

func (r *cellsRule) ReachCm(observer world.Slot, extentCm int32) int64 {
	return (r.observerLimits(observer, extentCm).leave + 1) * r.longestSideCm()
}

func (r *cellsRule) FarVisible(subject world.Slot) bool { return r.hasSubjectRange(subject) }

func (r *cellsRule) Evidence(p Pair, _ oracle.Kind) string {
	return fmt.Sprintf("%s apart, with a range of %d", textfmt.Count(int(r.Gap(p.ObserverPos, p.SubjectPos)), "cell"), r.limits(p).enter)
}

func (r *cellsRule) Describe() string {
	cells, out := r.auto.Cells(0), "beyond that"
	if r.band > 0 {
		out = fmt.Sprint("beyond ", cells+r.band)
	}
	return fmt.Sprintf("cells: must be in within %s of %v, and out %s%s", textfmt.Count(int(cells), "cell"), r.Grid, out, r.describeOwn())
}

func (r *cellsRule) Traits() Traits {
	return Traits{Settings: []settings.Key{settings.Cell, settings.Range}, Layers: rangeFirst, RequiresEnter: true, HasBand: r.band > 0, Columns: r.columns()}
}

// fitCells suggests a range in cells if at least 80% of the Enters came just after a
// change of cell, with the pair that many cells apart.
func fitCells(samples *eventSamples, current settings.Settings, traits Traits) *Fit {
	var cells int64
	counts := map[int64]int{}
	for _, s := range samples.enters {
		if s.changedCell {
			if counts[s.gap]++; counts[s.gap] > counts[cells] {
				cells = s.gap
			}
		}
	}
	fits := len(samples.enters) >= minEnters && 10*counts[cells] >= 8*len(samples.enters)
	inUse := slices.Contains(traits.Settings, settings.Range) && cells == current.Engine.Rule().Cells(0)
	if !fits || inUse {
		return nil
	}
	return (&Fit{Range: &cells}).set(settings.LogRule, settings.ByCells).set(settings.Range, cells)
}
