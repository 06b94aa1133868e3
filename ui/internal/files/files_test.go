package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aoiviz/engine/geom"
	"aoiviz/internal/yamledit"
	"aoiviz/replays"
	"aoiviz/ui/internal/uitest"
)

type testManager struct {
	*Manager
	t   *testing.T
	now time.Time
}

func openCouple(t *testing.T) *testManager {
	env := uitest.New(t)
	uitest.WriteFile(t, "scene.yaml", uitest.Couple)
	m := &testManager{t: t, Manager: NewManager(StartLoad("scene.yaml", replays.Options{}, nil), Options{
		Workspaces: env.Workspaces, Dialogs: env.Dialogs, Toast: env.Toast, Warn: func(message string) { t.Log(message) },
	})}
	m.waitIdle()
	return m
}

func (m *testManager) check() {
	m.now = m.now.Add(time.Second)
	m.Update(m.now, false)
}

func (m *testManager) waitIdle() {
	uitest.Poll(m.t, "the disk", func() bool { m.Update(m.now, false); return m.Idle() })
	m.check()
	m.writes.wait()
}

func (m *testManager) setTitle(title string) {
	uitest.Must(m.t, m.workspaces.Current().Editor().EditInitialState(func(text *yamledit.Editor) { text.SetTop("title", title) }))
}

func (m *testManager) autosaved() (texts string) {
	names, _ := filepath.Glob(configPath("unsaved", "*.json")) // the pattern is valid
	for _, name := range names {
		text, err := os.ReadFile(name)
		uitest.Must(m.t, err)
		texts += string(text)
	}
	return texts
}

func TestABusyDiskDelaysNoEdit(t *testing.T) {
	m := openCouple(t)
	busy := make(chan struct{})
	m.writes.add(func() error { <-busy; return nil })
	for _, title := range []string{"First", "Second"} {
		m.setTitle(title)
		m.check()
	}
	early := m.autosaved()
	close(busy)
	m.waitIdle()
	if late := m.autosaved(); early != "" || !strings.Contains(late, "title: Second") {
		t.Errorf("autosaved %q while the disk was busy, and %q after", early, late)
	}
	m.Save()
	if m.writes.wait(); m.autosaved() != "" {
		t.Errorf("%q is still there after saving", m.autosaved())
	}
}

func TestAFailedAutosaveIsAMessage(t *testing.T) {
	m := openCouple(t)
	uitest.WriteFile(t, configPath("unsaved"), "a file, where the folder should be")
	m.setTitle("Edited")
	m.waitIdle()
	if m.check(); !strings.Contains(m.toast.Message(), "would not survive a crash") {
		t.Errorf("the toast says %q", m.toast.Message())
	}
}

// The released program writes this format.
func TestRecoveringAnAutosaveWhoseFileIsGone(t *testing.T) {
	m := openCouple(t)
	uitest.Must(t, writeConfigFile(configPath("unsaved", "old.json"),
		[]byte(`{"title":"Old","name":"/no/such.yaml","text":"title: Old\n","base":"","settings":[["aoi.leave","70"]]}`)))
	m.Recover(m.Recoverable()[0])
	e := m.workspaces.Current().Editor()
	if e.Text() != "title: Old\n" || e.Settings().Engine.Interest.LeaveCm != 7000 || !e.Dirty() || m.Recoverable() != nil {
		t.Errorf("recovered %q; the toast says %q", e.Text(), m.toast.Message())
	}
}

// The second release writes this format for a log.
func TestRecoveringAnAutosaveOfALog(t *testing.T) {
	m := openCouple(t)
	uitest.WriteFile(t, "a.csv", "tick,id,x,y\n0,a,0,0\n1,a,0,0\n")
	uitest.WriteFile(t, "b.csv", "tick,id,x,y\n0,b,300,0\n1,b,300,0\n")
	uitest.Must(t, writeConfigFile(configPath("unsaved", "old.json"), []byte(`{"title":"a.csv","name":"a.csv",
		"options":{"merge":["b.csv"],"overrides":[{"origin":"--set","key":"log.scale","value":"0.01"}]},
		"text":"","base":"","settings":[],"commands":[{"step":1,"verb":"place","id":"a","at":{"X":700,"Y":0,"Z":0}}]}`)))
	m.wantRecoveredDrag()
}

func TestTheDragsOnALogAreRecoveredWithItsOptions(t *testing.T) {
	m := openCouple(t)
	uitest.WriteFile(t, "a.csv", "tick,id,x,y\n0,a,0,0\n1,a,0,0\n")
	uitest.WriteFile(t, "b.csv", "tick,id,x,y\n0,b,300,0\n1,b,300,0\n")
	uitest.WriteFile(t, "units.yaml", "log: {scale: 0.01}\n")
	m.openTogether([]string{"a.csv", "b.csv", "units.yaml"})
	m.waitIdle()
	m.workspaces.Current().Editor().Place(1, "a", geom.Point{X: 700})
	m.waitIdle()

	clear(m.autosaves) // as if another run had written it
	t.Chdir(t.TempDir())
	if m.wantRecoveredDrag(); len(m.workspaces.All()) != 3 {
		t.Errorf("there are %d workspaces, want 3", len(m.workspaces.All()))
	}
}

// wantRecoveredDrag recovers a log in which a was dragged to 7 m, and b is at 3 m.
func (m *testManager) wantRecoveredDrag() {
	m.t.Helper()
	m.Recover(m.Recoverable()[0])
	m.waitIdle()
	w := m.workspaces.Current()
	w.Playback().PauseAt(1)
	uitest.Poll(m.t, "tick 1", func() bool { w.SendRequest(); w.Session().Poll(); return w.CaughtUp() })
	a, _ := w.Snapshot().Body("a")
	if b, _ := w.Snapshot().Body("b"); a.Pos.X != 700 || b.Pos.X != 300 || !w.Editor().Dirty() {
		m.t.Errorf("a is at %v and b is at %v; the toast says %q", a.Pos, b.Pos, m.toast.Message())
	}
}

func TestCompletions(t *testing.T) {
	openCouple(t)
	uitest.Must(t, os.Mkdir("Scenes", 0o700))
	var labels []string
	for _, c := range completeWithRecent("sc") {
		labels = append(labels, c.Label)
	}
	if want := []string{"Scenes/", "scene.yaml"}; !slices.Equal(labels, want) {
		t.Errorf("got %q, want %q", labels, want)
	}
	if first := completeWithRecent("")[0]; !filepath.IsAbs(first.Value) || filepath.Base(first.Value) != "scene.yaml" {
		t.Errorf("the most recent file is %q", first.Value)
	}
}
