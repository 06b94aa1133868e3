package session_test

import (
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/replays"
	"aoiviz/ui/internal/session"
	"aoiviz/ui/internal/uitest"
)

func TestEditsReachBothRunsAndSurviveSuspension(t *testing.T) {
	doc, err := replays.Read("scene", strings.NewReader(uitest.Couple))
	uitest.Must(t, err)
	s := session.Start(doc)
	defer s.Close()
	wantVisible := func(step, n int) {
		t.Helper()
		s.Send(session.Request{Step: step, Compare: true, Strategy: ranges.B})
		uitest.Poll(t, "a result", func() bool { s.Poll(); return s.Answered() })
		main, other := s.Result().Run.Snapshot, s.Result().Comparison.Snapshot
		if main.Step != step || main.VisibleCount != n || other.VisibleCount != n || other.Config.Ranges.Strategy != ranges.B {
			t.Errorf("on step %d, hero sees %d and %d; want %d on step %d", main.Step, main.VisibleCount, other.VisibleCount, n, step)
		}
	}
	wantVisible(5, 1)
	if s.Edit(3, engine.Place("wolf", geom.Point{X: 90000})); s.UpToDate() {
		t.Error("the result claims to include an edit that has not been sent")
	}
	wantVisible(5, 0)
	s.Suspend()
	wantVisible(2, 1)
	wantVisible(5, 0)
}
