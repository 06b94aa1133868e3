package compare_test

import (
	"testing"

	"aoiviz/engine/ranges"
	"aoiviz/internal/analysis/compare"
	"aoiviz/replays"
)

func TestRunTotalsEachStrategyOverAllSeeds(t *testing.T) {
	doc, err := replays.OpenBundled("ghost-enter")
	if err != nil {
		t.Fatal(err)
	}
	const seeds = 2
	var done, total int
	r := compare.Run(doc, seeds, func(d, t int) { done, total = d, t })
	if want := len(ranges.Strategies()) * seeds * doc.Steps(); done != want || total != want {
		t.Errorf("progress ended at %d of %d, want %d", done, total, want)
	}

	byName := map[string]compare.Totals{}
	for _, totals := range r.Strategies {
		byName[totals.Strategy] = totals
	}
	if naive := byName["naive"]; naive.Ghosts.Count != seeds || naive.Ghosts.Unhealed != seeds || naive.NotTolerated == 0 {
		t.Errorf("naive must keep its ghost to the end: %+v", naive)
	}
	if b := byName["b"]; b.Ghosts.Count != seeds || b.Ghosts.Unhealed != 0 || b.NotTolerated != 0 || b.Metrics.ScanRepairs != seeds {
		t.Errorf("b must repair its ghost: %+v", b)
	}
	if a2 := byName["a2"]; a2.Ghosts.Count != 0 || a2.Metrics.Relocations == 0 {
		t.Errorf("a2 must have no ghost: %+v", a2)
	}
}
