package main

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"aoiviz/assets"
)

// These tests cover what needs a real window: reading input from Ebitengine, the
// sidebar that debugui draws, and signals. The tests in package ui cover the rest.

// Where things are in a window of the default size.
var (
	canvas = image.Rect(0, 40, 1010, 622)

	viewList, scheduleList = image.Pt(120, 76), image.Pt(120, 582)
	ringsBox, enterField   = image.Pt(13, 208), image.Pt(150, 472)
)

// item returns the nth entry of a list that has dropped down.
func item(list image.Point, n int) image.Point { return list.Add(image.Pt(-10, 23+22*n)) }

const twoPlayers = "ticks: 40\nentities: [{id: hero, player: true, at: [12, 12]}, {id: mina, player: true, at: [42, 12]}]\n"

// openScene opens a file called scene.yaml, pauses at its first tick, and returns where its two players are drawn.
func openScene(t *testing.T) (d *desktop, hero, mina image.Point) {
	t.Helper()
	d = newDesktop(t)
	d.launch("aoiviz", writeFile(t, filepath.Join(d.dir, "scene.yaml"), twoPlayers))
	d.wantTitle("playing")
	d.do("key", "Home")
	d.wantTitle("tick 0, hero sees 1")
	return d, d.wantBlobs(1, canvas, assets.Player)[0], d.wantBlobs(1, canvas, assets.Seen)[0]
}

func TestMouseAndKeysInTheRealWindow(t *testing.T) {
	d, hero, mina := openScene(t)
	east := func(metres int) image.Point { return hero.Add(mina.Sub(hero).Mul(metres).Div(30)) }

	// The window polls its input. A key that changes the title shows that the press before it has been seen.
	d.do("keydown", "alt")
	d.point(mina)
	d.do("mousedown", "1", "key", "2")
	d.wantTitle("A-1")
	d.point(east(52))
	d.do("key", "3")
	d.wantTitle("A-2")
	d.do("mouseup", "1", "keyup", "alt")
	d.wantTitle("tick 1, hero sees 0, 0 findings, unsaved")

	d.do("keydown", "ctrl", "key", "s")
	d.wantTitle("0 findings - ")
	if text, _ := os.ReadFile(filepath.Join(d.dir, "scene.yaml")); !strings.Contains(string(text), "entity: mina, teleport:") {
		t.Errorf("the file is %q", text)
	}

	d.do("keyup", "ctrl", "click", "5") // the wheel zooms out around mina
	zoomed := east(52).Add(hero.Sub(east(52)).Mul(10).Div(12))
	d.wantBlobs(1, image.Rectangle{Min: zoomed, Max: zoomed}.Inset(-3), assets.Player)

	d.do("keydown", "shift", "key", "Right")
	d.wantTitle("tick 2, hero sees 0, 0 findings, unsaved")
}

func TestTheSidebarInTheRealWindow(t *testing.T) {
	d, hero, mina := openScene(t)

	d.do("key", "F2")

	// The 2 goes to the field, and does not choose a strategy. Keys that arrive within one frame all count.
	d.clickControl(enterField)
	d.do("type", "--delay", "0", "2.9e1")
	d.do("key", "Return")
	d.wantTitle("A-2, tick 0, hero sees 0")
	d.clickControl(enterField)
	d.do("type", "--delay", "0", "0.5e2")
	d.do("key", "Return")
	d.wantTitle("A-2, tick 0, hero sees 1")

	wantBand := func(shown bool) {
		d.until("the band to appear or disappear", func() string {
			c := d.screen().RGBAAt(hero.X-(mina.X-hero.X)*105/60, hero.Y+5) // 52.5 m west
			return unless(c.R > c.B == shown, "%v", c)
		})
	}
	wantBand(true)
	d.clickControl(ringsBox)
	wantBand(false)
	d.do("mousemove", "900", "200", "click", "1", "key", "period") // a tap elsewhere must not reach the check box
	d.wantTitle("tick 1")
	wantBand(false)

	// A list that drops down over a field does not give that field the keyboard.
	d.clickControl(scheduleList)
	d.hover(item(scheduleList, 0))
	d.do("click", "1", "key", "period")
	d.wantTitle("tick 2")
	d.do("key", "2")
	d.wantTitle("A-1, tick 2")

	d.clickControl(viewList)
	d.hover(item(viewList, 2)) // the solver
	d.do("click", "1", "key", "period")
	d.wantTitle("tick 3")
	d.do("keydown", "shift", "key", "period")
	d.wantTitle("tick 3 job 1")
}

func TestShortcutsOnOtherKeyboards(t *testing.T) {
	if _, err := exec.LookPath("setxkbmap"); err != nil {
		t.Skip(err)
	}
	for _, layout := range []string{"de", "fr"} {
		t.Run(layout, func(t *testing.T) {
			d := newDesktop(t)
			d.check(exec.Command("setxkbmap", "-display", strings.TrimPrefix(d.display, "DISPLAY="), layout).Run())
			d.launch("aoiviz", writeFile(t, filepath.Join(d.dir, "scene.yaml"), twoPlayers))
			d.wantTitle("playing")
			d.do("key", "Home")
			d.wantTitle("tick 0,")
			d.do("key", "Right")
			d.wantTitle("tick 1, hero sees 1, 0 findings, unsaved")
			d.do("key", "comma")
			d.wantTitle("tick 0,")
			d.do("key", "question")
			d.until("the help", func() string {
				c := d.screen().RGBAAt(150, 400)
				return unless(c == color.RGBA(assets.Panel), "%v", c)
			})
			d.do("keydown", "ctrl", "key", "z")
			d.wantTitle("0 findings - ")
		})
	}
}

func TestASignalKeepsTheWorkAndLeavesNoTempFile(t *testing.T) {
	d, hero, _ := openScene(t)
	count := func(pattern string) int {
		names, _ := filepath.Glob(filepath.Join(d.dir, pattern)) // the patterns are valid
		return len(names)
	}
	d.point(hero)
	d.do("mousedown", "1", "key", "g")
	d.until("the GIF to begin", func() string { return unless(count("*.part") == 1, "no temporary file") })

	// The button is still down, so this drag has not been autosaved yet.
	d.point(canvas.Min.Add(image.Pt(50, 50)))
	d.wantTitle("tick 1,")
	d.check(d.program.Process.Signal(syscall.SIGTERM))
	d.check(d.program.Wait())
	if temporary, kept := count("*.part"), count("aoiviz/unsaved/*.json"); temporary != 0 || kept != 1 {
		t.Errorf("%d temporary files are left, and %d scenes were kept", temporary, kept)
	}
}
