package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aoiviz/internal/display"
	"aoiviz/replays"
)

// desk is the app with no window, in a folder of its own. The tests in cmd/aoiviz
// cover what needs a display.
type desk struct {
	*app
	t      *testing.T
	warned []string
}

const couple = "title: Couple\nticks: 20\nentities: [{id: hero, player: true}, {id: wolf, at: [30, 0]}]\n"

// newDesk opens a file called scene.yaml, paused at its first tick.
func newDesk(t *testing.T, text string) *desk {
	t.Helper()
	folder := t.TempDir()
	t.Chdir(folder)
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} { // one for each OS
		t.Setenv(name, folder)
	}
	d := &desk{t: t}
	d.put("scene.yaml", text)
	d.launch("scene.yaml")
	return d
}

func (d *desk) launch(name string) {
	a := newApp(startLoad(name, replays.Options{}), func(message string) { d.warned = append(d.warned, message) })
	d.app = a
	d.t.Cleanup(func() {
		if !isClosed(a.session.stop) {
			a.close()
		}
	})
	d.settle()
	d.do(toStart)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (d *desk) put(name, text string) { must(d.t, os.WriteFile(name, []byte(text), 0o600)) }

// until runs updates until something holds.
func (d *desk) until(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(100 * time.Microsecond) {
		d.receive()
		d.advance()
		if holds() {
			d.compose()
			return
		}
		if time.Now().After(deadline) {
			d.t.Fatalf("waited for %s; the window says %q", what, d.overlay.message)
		}
	}
}

// settle looks at the disk, and waits for all that goes on in the background.
func (d *desk) settle() {
	d.t.Helper()
	d.checked = time.Time{}
	d.until("quiet", func() bool {
		return d.caughtUp() && d.loading == nil && d.keeper.idle() && d.latestChore((*chore).cancellable) == nil
	})
}

func (d *desk) do(actions ...*action) {
	d.t.Helper()
	for _, action := range actions {
		action.do(d.app)
		d.settle()
	}
}

// point moves the mouse, with its button down or up.
func (d *desk) point(at display.Vec, down bool) {
	p := &d.pointer
	p.at, p.pressed, p.down = at, down && !p.down, down
	d.compose()
	d.usePointer()
	p.pressed, p.wheel = false, display.Vec{}
}

// answer types into the sheet that is on show, and accepts it.
func (d *desk) answer(text string) {
	d.t.Helper()
	f, ok := d.overlay.sheet.(form)
	if !ok {
		d.t.Fatalf("nothing asks for %q", text)
	}
	*f.typed() = field{text: text}
	d.compose()
	f.accept(d.app)
	d.settle()
}

// edit makes a change that is not saved.
func (d *desk) edit() {
	d.nudge(100, 0)
	d.settle()
}

// wantSaid looks wherever the window may put a complaint.
func (d *desk) wantSaid(part string) {
	d.t.Helper()
	said := d.overlay.message + "\n" + d.about()
	if p, ok := d.overlay.sheet.(*picker); ok {
		said += "\n" + p.problem
	}
	if !strings.Contains(said, part) {
		d.t.Errorf("the window says %q, want %q", said, part)
	}
}

func (d *desk) wantNoDrafts() {
	d.t.Helper()
	if drafts, _ := filepath.Glob("*.part"); drafts != nil {
		d.t.Errorf("%v were left", drafts)
	}
}
