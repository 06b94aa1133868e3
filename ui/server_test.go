package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"aoiviz/assets"
	"aoiviz/internal/serverproc"
	"aoiviz/replays"
	"aoiviz/ui/internal/files"
	"aoiviz/ui/internal/uitest"
	"aoiviz/ui/internal/workspace"
)

func TestDraggingAgainstAServerProgram(t *testing.T) {
	program := filepath.Join(t.TempDir(), "adapter.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "aoiviz/examples/go").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	server := serverproc.New(t.Context(), serverproc.Command{Args: []string{program, "-leave", "90"}, Timeout: time.Minute})
	defer server.Close(0)
	d := newTestApp(t)
	uitest.WriteFile(t, "scene.yaml", twoPlayers)
	d.start(files.StartLoad("scene.yaml", replays.Options{}, server.Attach))
	d.keys("Home")
	w := d.current()
	wantFindings := func(n int) {
		t.Helper()
		if got := w.Session().Result().Run.Findings; len(got) != n {
			t.Fatalf("the findings are %+v, want %d", got, n)
		}
	}
	if wantFindings(0); w.Layout() != workspace.ServerLayout {
		t.Errorf("the layout is %v", w.Layout())
	}

	// The program keeps the two players up to 90 m, so each is a ghost of the other at 70 m.
	hero, mina := d.wantBlobs(1, canvas, assets.Player)[0], d.wantBlobs(1, canvas, assets.Seen)[0]
	d.drag(mina, hero.Add(mina.Sub(hero).Mul(70.0/30)))
	d.keys("End")
	if wantFindings(2); d.text() == twoPlayers {
		t.Error("the drag is not in the scenario's text")
	}

	// F5 runs whatever the file now holds.
	uitest.Must(t, os.Rename(program, program+".old"))
	d.keys("F5")
	if wantFindings(0); w.Editor().Document().Err() == nil {
		t.Error("a missing program gave no error")
	}
	uitest.Must(t, os.Rename(program+".old", program))
	d.keys("F5")
	wantFindings(2)
	uitest.Must(t, w.Editor().Document().Err())
}
