package history_test

import (
	"testing"

	"aoiviz/engine/world"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/replays"
)

func TestAnAuditOnlyHistoryHasExactlyTheFindingsOfTheAudit(t *testing.T) {
	doc, err := replays.OpenBundled("server-log")
	if err != nil {
		t.Fatal(err)
	}
	want, err := auditrun.Run(doc, nil)
	if err != nil || len(want.Findings) == 0 {
		t.Fatal(want, err)
	}
	h := history.New(doc, doc.Settings.Engine, history.DefaultBudget).WithAuditOnly(true)
	h.RunAheadTo(doc.Steps() - 1)
	timeline := h.Timeline("")
	if simulated := timeline.Count(0, doc.Steps(), history.RangeEnter) + timeline.Count(0, doc.Steps(), history.AOIEnter); simulated > 0 {
		t.Errorf("%d events were simulated", simulated)
	}
	if got := timeline.FindingCount(); got != len(want.Findings) {
		t.Errorf("got %d findings, want %d", got, len(want.Findings))
	}
	for _, f := range want.Findings {
		if f.Kind != "ghost" || f.Tolerated {
			continue
		}
		h.Seek(doc.StepAt(f.From))
		snap := view.Capture(h, view.Focus{Observer: f.Observer, Subject: f.Subject})
		if snap.Subject == world.Nobody || snap.Relations[snap.Subject] != view.Seen || !snap.Server.Pair.Wrong() {
			t.Errorf("the server does not see the ghost %+v: %+v", f, snap.Server.Pair)
		}
	}
}
