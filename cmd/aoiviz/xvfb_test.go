package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aoiviz/internal/testutil/blobs"
)

// desktop runs the real program on a virtual display. A test sends it input, and
// then waits for the title or the pixels to show the result.
type desktop struct {
	*testing.T
	display, dir, window string
	screenDir            string
	program              *exec.Cmd
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "" {
			t.Fatalf("window tests must run in CI: %v", err)
		} else if err != nil {
			t.Skipf("window tests need Xvfb and xdotool: %v", err)
		}
	}
	d := &desktop{T: t, dir: t.TempDir(), screenDir: dirInMemory(t)}
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24", "-fbdir", d.screenDir)
	numbers, err := server.StdoutPipe()
	d.check(err)
	d.start(server)
	number, err := bufio.NewReader(numbers).ReadString('\n')
	d.check(err)
	d.display = "DISPLAY=:" + strings.TrimSpace(number)
	return d
}

// dirInMemory returns a folder for the screen's file. On a busy disk, Xvfb would stall.
func dirInMemory(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/dev/shm", "aoiviz-screen") //nolint:usetesting // t.TempDir is on disk
	if err != nil {
		return t.TempDir()
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// launch starts a program in the desktop's folder, and gives its window the focus.
func (d *desktop) launch(name string, args ...string) {
	d.program = exec.Command(name, args...)
	d.program.Env, d.program.Dir, d.program.Stderr = append(os.Environ(), d.display, "XDG_CONFIG_HOME="+d.dir), d.dir, d.Output()
	d.start(d.program)
	d.until("the window", func() string {
		d.window, _ = d.try("search", "--name", " - aoiviz$")
		return unless(d.window != "", "none")
	})
	d.do("windowmove", d.window, "0", "0", "windowfocus", d.window)
	d.point(image.Pt(600, 19)) // the pointer does nothing there
}

func (d *desktop) check(err error) {
	if d.Helper(); err != nil {
		d.Fatal(err)
	}
}

func (d *desktop) start(cmd *exec.Cmd) {
	d.check(cmd.Start())
	d.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // it may have gone already
		_ = cmd.Wait()
	})
}

func (d *desktop) try(args ...string) (string, error) {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = append(os.Environ(), d.display)
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// do sends input with xdotool.
func (d *desktop) do(args ...string) {
	d.Helper()
	_, err := d.try(args...)
	d.check(err)
}

func (d *desktop) point(p image.Point) { d.do("mousemove", fmt.Sprint(p.X), fmt.Sprint(p.Y)) }

// highlighted reports whether debugui shades the control at p as being under the pointer.
func (d *desktop) highlighted(p image.Point) bool {
	button, field := color.RGBA{R: 79, G: 83, B: 91, A: 0xff}, color.RGBA{R: 19, G: 23, B: 31, A: 0xff}
	screen := d.screen()
	for i := range 9 * 9 { // some pixels may be text
		if c := screen.RGBAAt(p.X-4+i%9, p.Y-4+i/9); c == button || c == field {
			return true
		}
	}
	return false
}

// hover points at a control of the sidebar, and waits until the window has seen that.
func (d *desktop) hover(p image.Point) {
	d.Helper()
	d.point(p)
	d.until(fmt.Sprint("a highlight at ", p), func() string { return unless(d.highlighted(p), "none") })
}

// clickControl clicks a control of the sidebar, and waits until debugui shades it as pressed.
func (d *desktop) clickControl(p image.Point) {
	d.Helper()
	d.hover(p)
	d.do("mousedown", "1")
	d.until(fmt.Sprint("a press at ", p), func() string { return unless(!d.highlighted(p), "only a highlight") })
	d.do("mouseup", "1")
}

func unless(ok bool, format string, args ...any) string {
	if ok {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// until polls a condition. The condition returns "" when it holds, and otherwise what it found instead.
func (d *desktop) until(what string, instead func() string) {
	d.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if found := instead(); found == "" {
			return
		} else if time.Now().After(deadline) {
			d.Fatalf("waited for %s, but found %s", what, found)
		}
	}
}

func (d *desktop) wantTitle(part string) {
	d.Helper()
	d.until(fmt.Sprintf("%q in the title", part), func() string {
		title, _ := d.try("getwindowname", d.window)
		return unless(strings.Contains(title, part), "%q", title)
	})
}

// screen returns the pixels, from the XWD file that Xvfb draws into.
func (d *desktop) screen() *image.RGBA {
	xwd, err := os.ReadFile(filepath.Join(d.screenDir, "Xvfb_screen0"))
	d.check(err)
	field := func(i int) int { return int(binary.BigEndian.Uint32(xwd[4*i:])) }
	headerBytes, width, height, stride, colours := field(0), field(4), field(5), field(12), field(19)
	pix := xwd[headerBytes+12*colours:]
	for i := 0; i+4 <= len(pix); i += 4 {
		pix[i], pix[i+2], pix[i+3] = pix[i+2], pix[i], 0xff // from BGRX
	}
	return &image.RGBA{Pix: pix, Stride: stride, Rect: image.Rect(0, 0, width, height)}
}

func (d *desktop) wantBlobs(n int, within image.Rectangle, c color.NRGBA) (centres []image.Point) {
	d.Helper()
	d.until(fmt.Sprintf("%d patches of %v in %v", n, c, within), func() string {
		centres = blobs.Find(d.screen(), within, c)
		return unless(len(centres) == n, "%v", centres)
	})
	return centres
}
