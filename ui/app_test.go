package ui

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/internal/testutil/blobs"
	"aoiviz/render"
	"aoiviz/replays"
	"aoiviz/ui/internal/files"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/uitest"
)

// testApp drives an app with input values and a clock of its own. It judges the
// app by its title, its files, and its picture as the software painter draws it.
type testApp struct {
	*app
	t    *testing.T
	held input.State // the clock, the pointer, the button and the modifiers
}

// restingPoint is a part of the toolbar where the pointer does nothing.
var restingPoint = display.V(600, 19)

func newTestApp(t *testing.T) *testApp {
	uitest.UseTempFolder(t)
	return &testApp{t: t, held: input.State{Now: time.Unix(1e9, 0), Pointer: restingPoint, Clipboard: &uitest.Clipboard{}}}
}

// openBundled starts the app on a bundled scenario.
func openBundled(t *testing.T, name string) *testApp {
	t.Helper()
	d := newTestApp(t)
	d.launch(name, replays.Options{})
	return d
}

// openScene starts the app on a file called scene.yaml, and pauses it at its first tick.
func openScene(t *testing.T, text string) *testApp {
	t.Helper()
	d := newTestApp(t)
	uitest.WriteFile(t, "scene.yaml", text)
	d.launch("scene.yaml", replays.Options{})
	d.wantTitle("playing")
	d.keys("Home")
	return d
}

func (d *testApp) launch(name string, options replays.Options) {
	d.t.Helper()
	d.start(files.StartLoad(name, options, nil))
}

func (d *testApp) start(load *files.Load) {
	d.t.Helper()
	uitest.Must(d.t, load.EarlyError(time.Minute))
	a := newApp(load, func(message string) { d.t.Log(message) })
	d.app = a
	d.t.Cleanup(func() {
		load.Cancel()
		a.close()
	})
	d.waitIdle()
}

// update runs one update, with an event added to the input that is held.
func (d *testApp) update(event input.State) {
	event.Now, event.Pointer, event.Down = d.held.Now, d.held.Pointer, d.held.Down
	event.Shift, event.Control, event.Alt = event.Shift || d.held.Shift, event.Control || d.held.Control, d.held.Alt
	event.Clipboard = d.held.Clipboard
	d.handleInput(event)
	d.advance()
}

// waitIdle lets enough time pass for a check of the disk, and then waits for all background work.
func (d *testApp) waitIdle() {
	d.t.Helper()
	d.held.Now = d.held.Now.Add(400 * time.Millisecond)
	uitest.Poll(d.t, "background work", func() bool {
		d.update(input.State{})
		return uitest.Settled(d.current()) && d.files.Idle() && d.logs.Idle() && d.tasks.Progress() == nil && (d.held.Down || !d.pointer.Activity().Walking)
	})
	d.redraw()
}

func (d *testApp) send(events ...input.State) {
	d.t.Helper()
	for _, event := range events {
		d.update(event)
	}
	d.waitIdle()
}

// keys presses shortcuts, such as "Home" or "Ctrl-Shift-Z", with Ebitengine's names for the keys.
func (d *testApp) keys(shortcuts ...string) {
	d.t.Helper()
	for _, name := range shortcuts {
		var key ebiten.Key
		uitest.Must(d.t, key.UnmarshalText([]byte(name[strings.LastIndex(name, "-")+1:])))
		event := uitest.Press(key)
		event.Shift, event.Control = strings.Contains(name, "Shift-"), strings.Contains(name, "Ctrl-")
		event.Text = map[string]string{"Comma": ",", "Period": ".", "Shift-Comma": "<", "Shift-Period": ">"}[name]
		d.send(event)
	}
}

// answer types into the open prompt or the field that has the keyboard, and accepts it.
func (d *testApp) answer(text string) {
	d.t.Helper()
	if !d.dialogs.IsOpen() && d.controls.Caret().Empty() {
		d.t.Fatalf("nothing asks for %.40q", text)
	}
	d.send(uitest.Answer(text)...)
}

// mouse moves the pointer, with the button down or up.
func (d *testApp) mouse(at display.Vec, down bool) {
	d.t.Helper()
	pressed := down && !d.held.Down
	d.held.Pointer, d.held.Down = at, down
	d.send(input.State{Pressed: pressed})
}

func (d *testApp) click(at display.Vec) {
	d.t.Helper()
	d.mouse(at, true)
	d.mouse(at, false)
}

// drag moves the pointer twice with the button down.
func (d *testApp) drag(from, to display.Vec) {
	d.t.Helper()
	d.mouse(from, true)
	d.mouse(from.Add(to).Mul(0.5), true)
	d.mouse(to, true)
	d.mouse(to, false)
	d.mouse(restingPoint, false)
}

func (d *testApp) wheel(at display.Vec, notches int) {
	d.held.Pointer = at
	for range notches {
		d.send(input.State{Wheel: display.V(0, 1)})
	}
}

// sidebarRow returns the row of a type that satisfies is.
func sidebarRow[R panel.Row](d *testApp, is func(R) bool) R {
	d.t.Helper()
	for _, section := range d.sidebar.Sections(d.sidebarButtons()...) {
		for _, row := range section.Rows {
			if r, ok := row.(R); ok && is(r) {
				return r
			}
		}
	}
	d.t.Fatal("the sidebar has no such row")
	panic("unreachable")
}

func (d *testApp) choose(list, option string) {
	d.t.Helper()
	row := sidebarRow(d, func(r panel.Choice) bool { return r.Name == list && slices.Contains(r.Options, option) })
	row.Choose(slices.Index(row.Options, option))
	d.waitIdle()
}

func (d *testApp) toggle(checkbox string) {
	d.t.Helper()
	sidebarRow(d, func(r panel.Checkbox) bool { return r.Name == checkbox }).Toggle()
	d.waitIdle()
}

func (d *testApp) focusEnterRadius() {
	d.t.Helper()
	d.controls.Focus(sidebarRow(d, func(r panel.TextField) bool { return r.Name == "enter" }).Field)
}

func (d *testApp) wantTitle(part string) {
	d.t.Helper()
	if title := d.title(); !strings.Contains(title, part) {
		d.t.Fatalf("the title is %q, want %q in it; the toast says %q", title, part, d.toast.Message())
	}
}

// waitTitle lets time pass until the title contains part.
func (d *testApp) waitTitle(part string) {
	d.t.Helper()
	uitest.Poll(d.t, part+" in the title", func() bool {
		d.waitIdle()
		return strings.Contains(d.title(), part)
	})
}

// wantMessage looks in every place where the window may show a problem.
func (d *testApp) wantMessage(part string) {
	d.t.Helper()
	if shown := d.toast.Message() + "\n" + d.banner() + "\n" + d.dialogs.Problem(); !strings.Contains(shown, part) {
		d.t.Errorf("the window says %q, want %q", shown, part)
	}
}

func (d *testApp) wantFile(name string, parts ...string) string {
	d.t.Helper()
	data, err := os.ReadFile(name)
	uitest.Must(d.t, err)
	for _, part := range parts {
		if !strings.Contains(string(data), part) {
			d.t.Fatalf("%s has no %q:\n%s", name, part, data)
		}
	}
	return string(data)
}

func (d *testApp) wantNoTempFiles() {
	d.t.Helper()
	if names, _ := filepath.Glob("*.part"); names != nil {
		d.t.Errorf("%v were left behind", names)
	}
}

func (d *testApp) text() string { return d.current().Editor().Text() }

// picture paints the display list as it is now.
func (d *testApp) picture() *image.RGBA {
	d.t.Helper()
	var file bytes.Buffer
	uitest.Must(d.t, render.WritePNG(&file, &d.list))
	picture, err := png.Decode(&file)
	uitest.Must(d.t, err)
	return picture.(*image.RGBA)
}

func (d *testApp) pixel(at display.Vec) color.RGBA { return d.picture().RGBAAt(int(at.X), int(at.Y)) }

// wantBlobs checks how many solid patches of a colour there are, and returns their
// centres from left to right. Lines and text are too thin to count.
func (d *testApp) wantBlobs(n int, within image.Rectangle, c color.NRGBA) (centres []display.Vec) {
	d.t.Helper()
	for _, p := range blobs.Find(d.picture(), within, c) {
		centres = append(centres, display.V(float64(p.X), float64(p.Y)))
	}
	if len(centres) != n {
		d.t.Fatalf("the patches of %v in %v are at %v, want %d of them", c, within, centres, n)
	}
	return centres
}
