package main

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"aoiviz/assets"
)

var toolAt = map[string]int{"player": 78, "entity": 130, "boss": 180, "crowd": 230, "wall": 280, "door": 324, "block": 372, "area": 418, "patrol": 467}

func (d *desktop) take(tool string) { d.click(image.Pt(toolAt[tool], 57)) }

// property clicks the nth row of the workbench's inspector.
func (d *desktop) property(n int) { d.click(image.Pt(1180, 128+24*n)) }

func (d *desktop) wantFile(name string, parts ...string) (text string) {
	d.Helper()
	for _, part := range parts {
		d.until(part+" in "+name, func() string {
			data, _ := os.ReadFile(filepath.Join(d.dir, name)) // it may be yet to come
			text = string(data)
			return unless(strings.Contains(text, part), "%q", text)
		})
	}
	return text
}

func (d *desktop) wantCheck(name string, code int, part string) {
	d.Helper()
	check := exec.Command("aoiviz", "check", filepath.Join(d.dir, name))
	if out, _ := check.CombinedOutput(); check.ProcessState.ExitCode() != code || !bytes.Contains(out, []byte(part)) {
		d.Fatalf("check exits %d, want %d and %q:\n%s", check.ProcessState.ExitCode(), code, part, out)
	}
}

func TestADesignersWholeJob(t *testing.T) {
	d := openWindow(t)
	var picture bytes.Buffer
	d.check(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 80, 60))))
	writeFile(t, filepath.Join(d.dir, "map.png"), picture.String())

	// At this scale a pixel is 30 cm.
	d.keys("ctrl+n", "ctrl+o")
	d.enter("map.png")
	d.drag(image.Pt(400, 340), image.Pt(600, 340))
	d.enter("60")

	for _, thing := range []struct {
		tool, id string
		at       image.Point
	}{{"player", "hero", image.Pt(500, 330)}, {"entity", "thief", image.Pt(700, 330)}, {"boss", "ogre", image.Pt(400, 200)}} {
		d.take(thing.tool)
		d.click(thing.at)
		d.property(0)
		d.enter(thing.id)
	}
	d.drag(image.Pt(428, 200), image.Pt(460, 200)) // its radius
	d.property(3)
	d.enter("horde")
	d.take("patrol")
	d.click(image.Pt(380, 180))
	d.keys("Return")
	for tool, ends := range map[string]image.Rectangle{"crowd": image.Rect(800, 470, 900, 560), "wall": image.Rect(600, 150, 600, 270), "door": image.Rect(600, 270, 600, 300)} {
		d.take(tool)
		d.drag(ends.Min, ends.Max)
	}
	d.take("block")
	d.drag(image.Pt(300, 450), image.Pt(380, 500))
	d.drag(image.Pt(409, 475), image.Pt(340, 400)) // its turn
	d.take("area")
	for _, corner := range []image.Point{{230, 130}, {950, 130}, {950, 580}, {230, 580}} {
		d.click(corner)
	}
	d.keys("Return")
	d.property(4) // the scene's leave radius
	d.enter("56.5")
	d.property(11) // who learns hp
	d.keys("b")
	d.click(image.Pt(500, 298))
	d.wantTitle("tick 0, hero sees 1, 0 findings, unsaved")

	// The drag ends near enough to snap to the enter ring, so one centimetre decides.
	d.drag(image.Pt(700, 298), image.Pt(669, 298))
	d.wantTitle("tick 2, hero sees 2")
	d.keys("Right")
	d.wantTitle("tick 3, hero sees 2")
	d.wantBlobs(1, image.Rect(640, 280, 700, 310), assets.Band)
	d.keys("o")
	d.wantTitle("playing")
	d.keys("Home", "period", "shift+p", "period", "p")
	d.wantTitle("tick 2, hero sees 2, 0 findings")
	d.keys("ctrl+s")
	d.enter("ambush")
	d.wantFile("ambush.yaml", "map: {image: map.png, at: [0, 0], width: 127.12}\narea: [[", "aoi: {leave: 56.5}", "hp: owner", "door: true", "yaw: 90", "count: 20",
		"radius: 18}, team: horde}", "entity: ogre, patrol:", "[24.8, 6], [24.81, 6]], loop: 5}\n",
		"expect:\n  - {tick: 1, observer: hero, hides: [thief]}\n  - {tick: 2, observer: hero, sees: [thief]}\n")
	d.wantCheck("ambush.yaml", 0, "2 of 2 expectations held")

	// What fails on screen fails in check, and can be undone and redone.
	d.keys("shift+p")
	d.wantTitle("1 unmet, unsaved")
	d.keys("ctrl+z")
	d.wantTitle("0 findings - ")
	d.keys("ctrl+shift+z", "ctrl+s")
	d.wantTitle("1 unmet - ")
	d.wantCheck("ambush.yaml", 1, "at tick 2, hero should not see thief, but it is 50.00 m away")
}

func TestWorkSurvivesACrashAndAnotherEditor(t *testing.T) {
	const scene = "# By hand.\ntitle: Mine\nentities:\n  - {id: hero, player: true}   # us\n  - {id: wolf, at: [50.5, 0]}\n"
	d := newDesktop(t)
	name := writeFile(t, filepath.Join(d.dir, "mine.yaml"), scene)
	d.launch("aoiviz", name)
	d.keys("Home", "shift+Right")
	d.wantTitle("tick 1, hero sees 1, 0 findings, unsaved")
	d.until("the work to be kept", func() string {
		kept, _ := filepath.Glob(filepath.Join(d.dir, "aoiviz", "unsaved", "*.json"))
		return unless(len(kept) == 1, "%v", kept)
	})
	d.crash()

	d.launch("aoiviz")
	d.keys("m")
	d.click(image.Pt(400, 57+26*13))
	d.wantTitle("Mine: ")
	d.keys("ctrl+s")
	d.wantFile("mine.yaml", scene+"\nscript:\n  - {tick: 1, entity: hero, drag: [[1, 0]]}\n")

	writeFile(t, name, strings.Replace(scene, "Mine", "Theirs", 1))
	d.wantTitle("Theirs: ")
	d.keys("ctrl+z")
	d.wantTitle("Mine: ")

	// What cannot be read is not overwritten unasked.
	writeFile(t, name, "walls: [oops")
	d.keys("ctrl+s", "Escape")
	d.wantFile("mine.yaml", "oops")
	d.keys("ctrl+s")
	d.click(image.Pt(735, 449))
	d.wantFile("mine.yaml", "title: Mine")
}

func TestMakingGIFsInTheWindow(t *testing.T) {
	d := openWindow(t, "door")
	hundredths := func(name string) (total int) {
		g, err := gif.DecodeAll(strings.NewReader(d.wantFile(name, "GIF89a")))
		d.check(err)
		for _, delay := range g.Delay {
			total += delay
		}
		return total
	}
	d.keys("Home", "g", "period", "period", "g")
	if n := hundredths("door.gif"); n < 50 {
		t.Errorf("the live GIF lasts %d hundredths of a second", n)
	}

	d.do("keydown", "shift")
	d.drag(image.Pt(114, 632), image.Pt(160, 632))
	d.do("keyup", "shift")
	d.keys("g")
	if n := hundredths("door-2.gif"); n%5 != 0 || n < 25 || n > 150 {
		t.Errorf("the range's GIF lasts %d hundredths of a second", n)
	}
}

func TestASignalKeepsTheWorkAndLeavesNoDraft(t *testing.T) {
	d := openWindow(t, "door")
	count := func(pattern string) int {
		names, _ := filepath.Glob(filepath.Join(d.dir, pattern)) // the patterns are sound
		return len(names)
	}
	d.keys("Home", "g")
	d.until("the GIF to begin", func() string { return unless(count("*.part") == 1, "no draft") })

	// The button is still down, so this drag is in no stash yet.
	d.point(d.wantBlobs(1, canvas, assets.Player)[0])
	d.do("mousedown", "1")
	d.point(canvas.Min.Add(image.Pt(50, 50)))
	d.wantTitle("tick 1,")
	d.check(d.program.Process.Signal(syscall.SIGTERM))
	d.check(d.program.Wait())
	if drafts, kept := count("*.part"), count("aoiviz/unsaved/*.json"); drafts != 0 || kept != 1 {
		t.Errorf("%d drafts are left, and %d scenes kept", drafts, kept)
	}
}
