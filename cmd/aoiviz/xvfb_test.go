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
)

// desktop is the real program on a virtual display of its own, driven as a user
// would and judged by its title and pixels.
type desktop struct {
	*testing.T
	display, dir, window string
	screenDir            string
	program              *exec.Cmd
}

func openWindow(t *testing.T, args ...string) *desktop {
	t.Helper()
	d := newDesktop(t)
	d.launch("aoiviz", args...)
	return d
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
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24", "-fbdir", d.screenDir)
	numbers, err := server.StdoutPipe()
	d.check(err)
	d.start(server)
	number, err := bufio.NewReader(numbers).ReadString('\n')
	d.check(err)
	d.display = "DISPLAY=:" + strings.TrimSpace(number)
	return d
}

// dirInMemory is for the screen's file: on a busy disk, Xvfb would stall and bunch up input.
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
	d.point(resting)
}

// crash ends the program with no chance to tidy up.
func (d *desktop) crash() {
	d.check(d.program.Process.Kill())
	d.until("the window to go", func() string { window, _ := d.try("search", "--name", " - aoiviz$"); return window })
}

// resting is a part of the window where the pointer does nothing.
var resting = image.Pt(600, 19)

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

// do sends input at a person's pace: the program polls, and would not see two
// acts within one frame as two.
func (d *desktop) do(args ...string) {
	d.Helper()
	_, err := d.try(args...)
	d.check(err)
	time.Sleep(200 * time.Millisecond)
}

func (d *desktop) keys(keys ...string) {
	for _, key := range keys {
		parts := strings.Split(key, "+")
		modifiers := strings.Join(parts[:len(parts)-1], "+")
		if modifiers != "" {
			d.do("keydown", modifiers)
		}
		if d.do("key", parts[len(parts)-1]); modifiers != "" {
			d.do("keyup", modifiers)
		}
	}
}

// enter types a line, and accepts it.
func (d *desktop) enter(text string) {
	d.do("type", "--delay", "30", text)
	d.keys("Return")
}

func (d *desktop) point(p image.Point) { d.do("mousemove", fmt.Sprint(p.X), fmt.Sprint(p.Y)) }

func (d *desktop) click(p image.Point) {
	d.point(p)
	d.do("click", "1")
}

func (d *desktop) drag(from, to image.Point) {
	d.point(from)
	d.do("mousedown", "1")
	d.point(from.Add(to).Div(2))
	d.point(to)
	d.do("mouseup", "1")
	d.point(resting)
}

func unless(ok bool, format string, args ...any) string {
	if ok {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// until waits for a condition, which says what it found instead.
func (d *desktop) until(what string, instead func() string) {
	d.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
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
func (d *desktop) screen() func(x, y int) color.NRGBA {
	xwd, err := os.ReadFile(filepath.Join(d.screenDir, "Xvfb_screen0"))
	d.check(err)
	field := func(i int) int { return int(binary.BigEndian.Uint32(xwd[4*i:])) }
	headerBytes, stride, colours := field(0), field(12), field(19)
	return func(x, y int) color.NRGBA {
		p := xwd[headerBytes+12*colours+y*stride+4*x:]
		return color.NRGBA{R: p[2], G: p[1], B: p[0], A: 0xff}
	}
}

// blobs returns the middle of each solid patch of a colour, from left to right.
// Lines and text are too thin to count.
func (d *desktop) blobs(within image.Rectangle, c color.NRGBA) (middles []image.Point) {
	pixel := d.screen()
	is := func(x, y int) bool { return pixel(x, y) == c }
	var patches []image.Rectangle
	for x := within.Min.X; x < within.Max.X; x++ {
		for y := within.Min.Y; y < within.Max.Y; y++ {
			if !is(x, y) || !is(x-1, y-1) || !is(x+1, y-1) || !is(x-1, y+1) || !is(x+1, y+1) {
				continue
			}
			here := image.Rect(x, y, x+1, y+1)
			if last := len(patches) - 1; last >= 0 && patches[last].Inset(-5).Overlaps(here) {
				patches[last] = patches[last].Union(here)
			} else {
				patches = append(patches, here)
			}
		}
	}
	for _, p := range patches {
		middles = append(middles, p.Min.Add(p.Max).Div(2))
	}
	return middles
}

func (d *desktop) wantBlobs(n int, within image.Rectangle, c color.NRGBA) (middles []image.Point) {
	d.Helper()
	d.until(fmt.Sprintf("%d patches of %v in %v", n, c, within), func() string {
		middles = d.blobs(within, c)
		return unless(len(middles) == n, "%v", middles)
	})
	return middles
}
