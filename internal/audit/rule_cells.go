package audit

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// cellsRule is log.rule=cells: a pair must be in while it is in the ObservableRange,
// and must be out at all other times.
type cellsRule struct{ grid ranges.Rule }

func newCellsRule(s settings.Settings) Rule { return cellsRule{s.Engine.Rule()} }

func (r cellsRule) gap(p Pair) int64 {
	return r.grid.CellOf(p.ObserverPos).Gap(r.grid.CellOf(p.SubjectPos))
}

func (r cellsRule) Verdict(p Pair) Verdict {
	if r.gap(p) <= r.grid.Cells(p.ExtentCm) {
		return In
	}
	return Out
}

func (r cellsRule) InOnlyIfTruncated(p Pair) bool {
	cellOf := func(p geom.Point) ranges.Cell { return ranges.Cell{X: p.X / r.grid.CellCm, Y: p.Y / r.grid.CellCm} }
	return r.Verdict(p) == Out && cellOf(p.ObserverPos).Gap(cellOf(p.SubjectPos)) <= r.grid.Cells(p.ExtentCm)
}

func (r cellsRule) ReachCm(extentCm int32) int64 {
	return (r.grid.Cells(extentCm) + 1) * int64(r.grid.CellCm)
}

func (r cellsRule) Evidence(p Pair, _ oracle.Kind) string {
	return fmt.Sprintf("%s apart, with a range of %d", textfmt.Count(int(r.gap(p)), "cell"), r.grid.Cells(p.ExtentCm))
}

func (r cellsRule) Describe() string {
	return fmt.Sprintf("cells: must be in within %d cells of %s, and out beyond that", r.grid.Cells(0), textfmt.Metres(r.grid.CellCm))
}

func (cellsRule) Traits() Traits {
	return Traits{
		Settings:      []settings.Key{settings.Cell, settings.Range},
		Layers:        []document.Layer{document.RangeLayer, document.AOILayer, document.ClientLayer},
		RequiresEnter: true,
		ByCell:        true,
	}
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
