package auditrun_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// openServer opens the log of a public AOI library, or skips the test if the logs are absent.
func openServer(t *testing.T, name string, overrides ...settings.Assignment) *document.Document {
	t.Helper()
	path := filepath.Join("../../../../shared/data/servers", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	doc, err := replays.Open(path, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestRealServers(t *testing.T) {
	const square, towers, zinx = "a square of ±30 m with no band;", "cells of 10 m, with a range of 3;", "cells of 32 × 16 m from (85, 75), with a range of 1;"
	for _, c := range []struct{ log, rule, incident string }{
		{"goaoi_list.csv.gz", square, ""},
		{"goaoi_tower.csv.gz", towers, ""},
		{"zinx.csv.gz", zinx, ""},
		{"cloudwu.csv.gz", "a sphere of 10 m with no band; the server sends no Leave;", ""},
		{"goaoi_list_bug.csv.gz", square, "despawn: 83 despawned on tick 161"},
		{"goaoi_tower_bug.csv.gz", towers, "stale-position: 42 stopped updating at tick 157, or as early as tick 141"},
		{"clock_times_bug.jsonl.gz", "cells of 30 m, with a range of 1;", "teleport: 42 teleported at 10:03:10.750 (tick 155)"},
		{"zinx_whole_map.csv.gz", zinx, "place: all these findings have one side at x ≥ 405:"},
		{"pomelo.csv.gz", "cells of 20 m, with a range of 2;", "unknown: no common cause"},
	} {
		r, err := auditrun.Options{Learn: true}.Run(t.Context(), openServer(t, c.log))
		if err != nil {
			t.Fatal(err)
		}
		var incidents []string
		for _, in := range r.Incidents {
			incidents = append(incidents, in.Likely+": "+in.Summary)
		}
		got := strings.Join(incidents, "\n")
		if !strings.HasPrefix(r.Learned.Summary, c.rule) || len(incidents) > 1 || !strings.HasPrefix(got, c.incident) || r.OK != (c.incident == "") {
			t.Errorf("%s: learned %s, with the incidents:\n%s", c.log, r.Learned.Summary, got)
		}
	}
}

func TestTowersThatSlideInwardsPassWithAnExpression(t *testing.T) {
	const sees = "let near = [o.x, o.y]; let far = [s.x, s.y]; all(0..1, abs(floor(far[#] / 20) - min(max(floor(near[#] / 20), 2), 12)) <= 2)"
	doc := openServer(t, "pomelo.csv.gz", settings.Assign("test", settings.LogSees, sees), settings.Assign("test", settings.LogReach, "142"), settings.Assign("test", settings.Ticks, "60"))
	if r, err := (auditrun.Options{}).Run(t.Context(), doc); err != nil || !r.OK {
		t.Errorf("%v: %+v", err, r.Incidents)
	}
}

func TestAnAuditCanBeCancelled(t *testing.T) {
	doc, err := replays.OpenBundled("server-log")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	steps := 0
	_, err = auditrun.Options{Learn: true, Progress: func(_, _ int) { steps++; cancel() }}.Run(ctx, doc)
	if !errors.Is(err, context.Canceled) || steps != 1 {
		t.Errorf("%v, after %d steps", err, steps)
	}
}
