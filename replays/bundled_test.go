package replays_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

type bundledRun struct {
	name     string
	strategy ranges.Strategy
}

// bundledResults lets the tests share their runs, because hotspot takes seconds.
var bundledResults = map[bundledRun]*check.Result{}

func checkBundled(t *testing.T, name string, strategy ranges.Strategy) *check.Result {
	t.Helper()
	run := bundledRun{name, strategy}
	if bundledResults[run] == nil {
		doc, err := replays.OpenBundled(name, settings.Assign("test", settings.Strategy, strategy.String()))
		if err != nil {
			t.Fatal(err)
		}
		bundledResults[run] = check.Run(doc, func(int, int) {})
	}
	return bundledResults[run]
}

func TestBundledScenariosShowWhatTheySay(t *testing.T) {
	underNaive := map[string][]string{
		"tour":            {"44 range ghost hero bat"},
		"duplicate-enter": {"24 range duplicate-enter hero wolf", "103 range duplicate-leave hero wolf"},
		"ghost-enter":     {"24 range ghost hero bat"},
		"wrong-hit":       {"23 range ghost archer stag", "26 range wrong-hit archer stag", "34 range wrong-hit archer stag", "73 range duplicate-enter archer stag"},
		"missed-enter":    {"24 range missed hero boar", "100 aoi missed hero boar", "159 client diverged hero boar"},
	}
	for _, name := range replays.BundledNames() {
		if _, err := os.Stat(filepath.Join("bundled", name+".csv.gz")); err == nil {
			continue // a log is tested with audit
		}
		for _, strategy := range []ranges.Strategy{ranges.A1, ranges.A2, ranges.Mixed} {
			if c := checkBundled(t, name, strategy); !c.OK || c.Expectations == 0 || strategy != ranges.Mixed && len(c.Findings) > 0 {
				t.Error(c)
			}
		}
		var found []string
		for _, f := range checkBundled(t, name, ranges.Naive).Findings {
			found = append(found, fmt.Sprintf("%d %s %s %s %s", f.From, f.Layer, f.Kind, f.Observer, f.Subject))
		}
		if name == "hotspot" && len(found) == 0 || name != "hotspot" && !slices.Equal(found, underNaive[name]) {
			t.Errorf("%s under naive: findings = %q", name, found)
		}
	}
	if files, _ := filepath.Glob(filepath.Join("bundled", "*.yaml")); len(files) != len(replays.BundledNames()) {
		t.Errorf("%q are not all in BundledNames", files)
	}
}

func TestTheParentScenarioShowsAnOrphan(t *testing.T) {
	doc, err := replays.OpenBundled("parent", settings.Assign("test", settings.Faults, "child-first"))
	if err != nil {
		t.Fatal(err)
	}
	if found := check.Run(doc, func(int, int) {}).Findings; len(found) == 0 || fmt.Sprint(found[0].Kind) != "orphan" {
		t.Errorf("findings = %v", found)
	}
}

func TestAFileWinsOverABundledName(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("tour", []byte("title: mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if doc, err := replays.Open("tour"); err != nil || doc.Title != "mine" {
		t.Errorf("opened %+v, %v", doc, err)
	}
}

func TestTheSolverScenarioShowsWhatItSays(t *testing.T) {
	doc, err := replays.OpenBundled("solver")
	if err != nil {
		t.Fatal(err)
	}
	e, highest, last := engine.New(doc.Settings.Engine), map[string]int32{}, map[string]geom.Point{}
	for step := range doc.Steps() {
		f := e.Step(doc.Tick(step), doc.Commands(step))
		for s, b := range f.World.Bodies {
			id := f.World.Entities[s].ID
			if highest[id], last[id] = max(highest[id], b.Pos.Z), b.Pos; id == "knight" && b.Pos.Z < 0 {
				t.Fatalf("knight is in the pond on tick %d", step)
			}
		}
	}
	if highest["hero"] != 300 || highest["rider"] != 300 || last["knight"].X < 1050 || last["crate"].X < -1200 || last["ball"].X < 400 {
		t.Errorf("highest %v, last %v", highest, last)
	}
}
