// Package uitest helps to test the window's packages without a display.
package uitest

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/replays"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Scenarios for tests.
const (
	// Couple has a player, and an entity that the player sees.
	Couple = "title: Couple\nticks: 20\nentities: [{id: hero, player: true}, {id: wolf, at: [30, 0]}]\n"

	// Everything adds an item of every other kind.
	Everything = Couple + `blocks: [{id: crate, at: [5, 9], shape: {kind: cube, size: [2, 2, 2]}}]
walls: [{id: gate, from: [20, -5], to: [20, 5], door: true}]
crowds: [{count: 3, area: [-9, -9, 9, 9], shape: {kind: capsule}}]
map: {image: map.png, width: 100}
`
)

// BadInput is text that is wrong for most fields.
var BadInput = []string{
	"NaN", "1e308", "-1", "0", "0.001", "~", "[]", "{a: b", "1, 2, 3, 4, 5",
	"a\nb\x1b[0m\u202e", strings.Repeat("늑", 3000),
}

// Must stops the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// UseTempFolder makes a new folder both the current folder and the user's configuration folder.
func UseTempFolder(t testing.TB) {
	folder := t.TempDir()
	t.Chdir(folder)
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} { // for Linux, macOS and Windows
		t.Setenv(name, folder)
	}
}

// WriteFile writes a file.
func WriteFile(t *testing.T, name, text string) {
	t.Helper()
	Must(t, os.WriteFile(name, []byte(text), 0o600))
}

// Poll calls done until it reports true. The time limit only stops a broken test from hanging.
func Poll(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(60 * time.Second); !done(); time.Sleep(100 * time.Microsecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}

// Press returns the input of an update in which a key goes down.
func Press(key ebiten.Key) input.State { return input.State{Keys: map[ebiten.Key]int{key: 1}} }

// Clipboard is an [input.Clipboard] that leaves the system's clipboard alone.
type Clipboard struct{ Text string }

// Read implements [input.Clipboard].
func (c *Clipboard) Read() (string, bool) { return c.Text, true }

// Write implements [input.Clipboard].
func (c *Clipboard) Write(text string) bool {
	c.Text = text
	return true
}

// Answer returns the input that replaces the text of a prompt, and accepts it.
func Answer(text string) []input.State {
	selectAll := Press(ebiten.KeyA)
	selectAll.Control = true
	typing := input.State{Text: text}
	if text == "" {
		typing = Press(ebiten.KeyBackspace)
	}
	return []input.State{selectAll, typing, Press(ebiten.KeyEnter)}
}

// Settled reports whether a workspace's session has answered, and has filled in the timeline of a short run.
func Settled(w *workspace.Workspace) bool {
	const shortRun = 1000
	result, steps := w.Session().Result(), w.Editor().Document().Steps()
	return w.Session().Answered() && (!result.Request.RunAhead || steps > shortRun || len(result.Run.Timeline.Steps) >= steps)
}

// WantSavable checks that a workspace's scenario could be saved and opened again.
func WantSavable(t *testing.T, w *workspace.Workspace, after string) {
	t.Helper()
	source, ok := w.Editor().Document().Editable()
	s := w.Editor().Settings()
	if !ok || s.Level.File != "" { // a bundled level has no file to refer to
		return
	}
	text, err := source.TextAt("saved.yaml", s)
	if err == nil {
		_, err = replays.Read("saved.yaml", strings.NewReader(text))
	}
	if err != nil {
		t.Errorf("after %.80q: %.200v", after, err)
	}
}

// Env holds the parts that most of the window's packages are given.
type Env struct {
	Workspaces *workspace.Set
	Dialogs    *dialog.Host
	Toast      *widget.Toast
	t          *testing.T
}

// New returns an Env with no documents, in a temporary folder.
func New(t *testing.T) *Env {
	UseTempFolder(t)
	e := &Env{Dialogs: &dialog.Host{}, Toast: &widget.Toast{}, t: t}
	e.Workspaces = workspace.NewSet(e.Toast, e.Dialogs.Close)
	t.Cleanup(func() {
		for _, w := range e.Workspaces.All() {
			e.Workspaces.Close(w)
		}
	})
	return e
}

// Open shows a scenario or a log, paused at its first tick.
func (e *Env) Open(text string) *workspace.Workspace {
	e.t.Helper()
	doc, err := replays.Read("scene", strings.NewReader(text))
	Must(e.t, err)
	w := e.Workspaces.Add(doc)
	w.Playback().Pause()
	e.Settle()
	return w
}

// Settle exchanges requests and results until the workspace that is shown is [Settled].
func (e *Env) Settle() {
	e.t.Helper()
	Poll(e.t, "the session", func() bool {
		w := e.Workspaces.Current()
		if w.Session().Poll() {
			w.ApplyResult()
		}
		w.SendRequest()
		return Settled(w)
	})
}

// Answer types into the open prompt, and accepts it.
func (e *Env) Answer(text string) {
	e.t.Helper()
	for _, in := range Answer(text) {
		if !e.Dialogs.HandleInput(in) {
			e.t.Fatalf("nothing asks for %.40q", text)
		}
	}
	e.Settle()
}
