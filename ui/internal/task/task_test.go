package task

import (
	"strings"
	"testing"

	"aoiviz/internal/settings"
	"aoiviz/ui/internal/uitest"
)

func TestAResultIsShownOnlyForTheRunThatItDescribes(t *testing.T) {
	env := uitest.New(t)
	w := env.Open(uitest.Couple + "script: [{tick: 5, entity: wolf, place: [90, 0]}]")
	r := NewRunner(env.Workspaces, env.Dialogs, env.Toast, func(string) {})
	wantHeatMap := func(want bool, when string) {
		t.Helper()
		env.Settle()
		uitest.Poll(t, "the jobs", func() bool { return !r.Update() })
		if got := w.Scene().Heat != nil; got != want {
			t.Errorf("%s, the heat map is shown: %t; the toast says %q", when, got, env.Toast.Message())
		}
	}

	r.ToggleHeatMap()
	if r.ToggleHeatMap(); len(r.Progress()) != 1 || !strings.Contains(env.Toast.Message(), "already in progress") {
		t.Errorf("a second request gave %v and %q", r.Progress(), env.Toast.Message())
	}
	wantHeatMap(true, "after the job")
	uitest.Must(t, w.SetSetting(settings.Leave, "60"))
	wantHeatMap(false, "after an edit")

	r.ToggleHeatMap()
	w.Undo()
	wantHeatMap(false, "after an edit during the job")

	r.ToggleHeatMap()
	r.CancelLatest()
	wantHeatMap(false, "after cancelling")
}
