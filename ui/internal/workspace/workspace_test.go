package workspace_test

import (
	"testing"

	"aoiviz/engine/ranges"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/playback"
	"aoiviz/ui/internal/uitest"
)

func TestLeavingTheSolversModeRestoresTheCamera(t *testing.T) {
	w := uitest.New(t).Open(uitest.Couple)
	wide := w.Scene().Camera
	if w.ToggleMode(view.ModeSolver); w.Scene().Camera == wide {
		t.Error("the camera did not zoom in")
	}
	if w.ToggleMode(view.ModeClient); w.Scene().Camera != wide || w.Mode() != view.ModeClient {
		t.Errorf("the mode is %v, and the camera is %v", w.Mode(), w.Scene().Camera)
	}
}

func TestTheModeOfAWorkerThatIsRemovedEnds(t *testing.T) {
	env := uitest.New(t)
	w := env.Open(uitest.Couple)
	w.SetMode(view.ModeWorker(1))
	uitest.Must(t, w.SetSetting(settings.Workers, "1"))
	if env.Settle(); w.Mode() != view.ModeTruth {
		t.Errorf("the mode is %v", w.Mode())
	}
}

func TestCancelLeavesOneStateAtATime(t *testing.T) {
	w := uitest.New(t).Open(uitest.Couple)
	w.Selection().SelectSubject("wolf")
	w.SetMode(view.ModeSolver)
	w.Playback().SetLoop(&playback.Range{First: 1, Last: 2})
	w.Playback().SetSolverJob(2)
	for cancelled := range 5 {
		s := w.Scene()
		for i, on := range []bool{s.SolverJob > 0, s.SelectedSpan != nil, s.Mode == view.ModeSolver, w.Selection().Focus().Subject != ""} {
			if on != (i >= cancelled) {
				t.Errorf("after %d calls, state %d is %t", cancelled, i, on)
			}
		}
		w.Cancel()
	}
}

func TestChoosingTheComparedStrategySwapsTheSides(t *testing.T) {
	w := uitest.New(t).Open(uitest.Couple)
	w.ToggleComparison()
	uitest.Must(t, w.SetSetting(settings.Strategy, "naive"))
	if s, ok := w.Comparison(); !ok || s != ranges.A2 {
		t.Errorf("the comparison is %v, %t", s, ok)
	}
}

func TestHoveringReplacesTheSubjectExceptAfterAJump(t *testing.T) {
	env := uitest.New(t)
	w := env.Open("entities: [{id: hero, player: true}, {id: wolf, at: [9, 0]}, {id: bat, at: [0, 9]}]")
	hover := func(moved bool, want string) {
		t.Helper()
		w.Selection().Hover("bat", moved)
		if env.Settle(); w.Snapshot().Focus.Subject != want {
			t.Errorf("the subject is %q, want %q", w.Snapshot().Focus.Subject, want)
		}
	}
	hover(true, "bat")
	w.JumpTo(view.JumpTo{Tick: 3, Observer: "hero", Subject: "wolf"})
	hover(false, "wolf")
	hover(true, "bat")
}
