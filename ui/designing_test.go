package ui

import (
	"fmt"
	"image"
	"image/gif"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"aoiviz/assets"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/display"
	"aoiviz/internal/report"
	"aoiviz/replays"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/tool"
	"aoiviz/ui/internal/uitest"
)

var toolButtonX = map[string]float64{"player": 78, "entity": 130, "boss": 180, "crowd": 230, "wall": 280, "door": 324, "block": 372, "area": 418, "patrol": 467}

func (d *testApp) chooseTool(name string) { d.click(display.V(toolButtonX[name], 57)) }

func TestADesignersWholeJob(t *testing.T) {
	d := openBundled(t, "tour")
	d.docks().Bottom.Size = 254 // the positions below are for a canvas that is 508 points high
	at := func(x, y float64) display.Vec { return display.V(x-79, y-70) }
	uitest.WriteFile(t, "map.png", blackPNG(t, 80, 60))

	// At this scale, a pixel is 30 cm.
	d.keys("Ctrl-N", "Ctrl-O")
	d.answer("map.png")
	d.drag(at(400, 340), at(600, 340))
	d.answer("60")

	for _, entity := range []struct {
		tool, id string
		at       display.Vec
	}{{"player", "hero", at(500, 330)}, {"entity", "thief", at(700, 330)}, {"boss", "ogre", at(400, 200)}} {
		d.chooseTool(entity.tool)
		d.click(entity.at)
		d.clickProperty("id")
		d.answer(entity.id)
	}
	d.keys("Escape")
	d.drag(at(428, 200), at(460, 200)) // the handle of its radius
	d.clickProperty("team")
	d.answer("horde")
	d.chooseTool("patrol")
	d.click(at(380, 180))
	d.keys("Enter")
	for name, ends := range map[string][2]display.Vec{"crowd": {at(800, 470), at(900, 560)}, "wall": {at(600, 150), at(600, 270)}, "door": {at(600, 270), at(600, 300)}} {
		d.chooseTool(name)
		d.drag(ends[0], ends[1])
	}
	d.chooseTool("block")
	d.drag(at(300, 450), at(380, 500))
	d.keys("Escape")
	d.drag(at(409, 475), at(340, 400)) // the handle that rotates it
	d.chooseTool("area")
	for _, corner := range []display.Vec{at(230, 150), at(950, 150), at(950, 580), at(230, 580)} {
		d.click(corner)
	}
	d.keys("Enter")
	d.clickProperty("leave")
	d.answer("56.5")
	d.clickProperty("hp")
	d.keys("ArrowDown", "Enter")
	d.keys("B")
	d.click(at(500, 330))
	d.wantTitle("tick 0, hero sees 1, 0 findings, unsaved")

	// The drag ends near enough to snap to the enter ring, so one centimetre decides.
	d.drag(at(700, 330), at(669, 330))
	d.wantTitle("tick 2, hero sees 2")
	d.keys("ArrowRight")
	d.wantTitle("tick 3, hero sees 2")
	d.wantBlobs(1, image.Rect(560, 245, 620, 275), assets.Band)
	d.keys("O")
	d.wantTitle("playing")
	d.keys("Home", "Period", "Shift-P", "Period", "P")
	d.wantTitle("tick 2, hero sees 2, 0 findings")
	d.keys("Ctrl-S")
	d.answer("ambush")
	d.wantFile("ambush.yaml", "map: {image: map.png, at: [0, 0], width: 127.12}\narea: [[", "aoi: {leave: 56.5}", "hp: owner", "door: true", "yaw: 90", "count: 20",
		"radius: 18}, team: horde}", "entity: ogre, patrol:", "[24.8, 6], [24.81, 6]], loop: 5}\n",
		"expect:\n  - {tick: 1, observer: hero, hides: [thief]}\n  - {tick: 2, observer: hero, sees: [thief]}\n")
	wantCheck(t, "ambush.yaml", true, "2 of 2 expectations held")

	// What fails in the window also fails in check, and can be undone and redone.
	d.keys("Shift-P")
	d.wantTitle("1 unmet, unsaved")
	d.keys("Ctrl-Z")
	d.wantTitle("0 findings - ")
	d.keys("Ctrl-Shift-Z", "Ctrl-S")
	d.wantTitle("1 unmet - ")
	wantCheck(t, "ambush.yaml", false, "at tick 2, hero should not see thief, but it is 50.00 m away")
}

func TestSavingIncludesWhatIsBeingTyped(t *testing.T) {
	d := openScene(t, uitest.Couple)
	d.keys("B")
	d.clickProperty("title")
	d.send(input.State{Text: "늑대"})
	d.keys("Ctrl-A", "Ctrl-C", "Tab", "Ctrl-V", "Ctrl-S")
	d.wantFile("scene.yaml", "title: 늑대", "about: 늑대")
}

func TestMakingGIFs(t *testing.T) {
	d := openBundled(t, "door")
	hundredths := func(name string) (total int) {
		uitest.Poll(t, name, func() bool { d.update(input.State{}); return !d.tasks.Writing() })
		g, err := gif.DecodeAll(strings.NewReader(d.wantFile(name, "GIF89a")))
		uitest.Must(t, err)
		for _, delay := range g.Delay {
			total += delay
		}
		return total
	}
	d.keys("Home", "G", "Period", "Period", "G")
	if n := hundredths("door.gif"); n < 120 || n > 125 { // each key takes 0.4 seconds
		t.Errorf("the captured GIF lasts %d hundredths of a second", n)
	}

	d.held.Shift = true
	d.drag(display.V(114, 688), display.V(160, 688))
	d.held.Shift = false
	d.keys("G")
	if n := hundredths("door-2.gif"); n%5 != 0 || n < 25 || n > 150 {
		t.Errorf("the range's GIF lasts %d hundredths of a second", n)
	}
}

// Keys and the mouse are used in a random order, so that a key often comes in the middle of a drag.
func TestAnyOrderOfInputLeavesAValidScene(t *testing.T) {
	slow := []*action{explore, tuneRadii, makeGIF, heatMap, revealMap, loopDrag, record, toggleGIF, toEnd}
	var shortcuts input.Shortcuts
	for action := range allActions {
		if action.keys != nil && !slices.Contains(slow, action) {
			shortcuts = append(shortcuts, action.keys[0])
		}
	}
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d, rng := openScene(t, uitest.Everything), rand.New(rand.NewPCG(seed, 0))
			for range 500 {
				d.randomInput(rng, shortcuts)
			}
			for _, w := range d.workspaces.All() {
				uitest.WantSavable(t, w, "random input")
			}
		})
	}
}

func (d *testApp) randomInput(rng *rand.Rand, shortcuts input.Shortcuts) {
	inside := func(r display.Rect) display.Vec {
		return r.Min.Add(display.V(rng.Float64()*r.Width(), rng.Float64()*r.Height()))
	}
	w := d.current()
	switch n, bodies := rng.IntN(10), w.Snapshot().World.Bodies; {
	case !d.controls.Caret().Empty() && n < 5:
		d.answer(uitest.BadInput[rng.IntN(len(uitest.BadInput))])
	case d.dialogs.IsOpen() || d.controls.MenuIsOpen() || !d.controls.Caret().Empty():
		d.keys("Escape")
	case n < 3:
		shortcut := shortcuts[rng.IntN(len(shortcuts))]
		event := uitest.Press(shortcut.Key)
		event.Shift, event.Control = shortcut.Shift, shortcut.Control
		if shortcut.Char != 0 {
			event.Text = string(shortcut.Char)
		}
		d.send(event)
	case n < 4 && w.Building():
		d.builder.SetTool(tool.All()[rng.IntN(len(tool.All()))])
	case n < 5 && len(bodies) > 0:
		d.mouse(w.Viewport().ToScreen(bodies[rng.IntN(len(bodies))].Pos), !d.held.Down)
	case n < 6:
		d.send(input.State{Wheel: display.V(0, rng.NormFloat64()*4)})
	case n < 7 && rng.IntN(3) == 0:
		d.send(input.State{RightPressed: true})
		d.keys(append(slices.Repeat([]string{"ArrowDown"}, 1+rng.IntN(8)), "Enter")...)
	case n < 8:
		d.mouse(inside(d.layout.Canvas), rng.IntN(3) > 0)
	default:
		d.mouse(inside(d.list.Bounds), rng.IntN(2) > 0)
	}
}

// wantCheck checks a saved file as the check command does.
func wantCheck(t *testing.T, name string, ok bool, part string) {
	t.Helper()
	doc, err := replays.Open(name)
	uitest.Must(t, err)
	result := check.Run(doc, func(int, int) {})
	if text := (report.Check{Result: result, Name: name}).String(); result.OK != ok || !strings.Contains(text, part) {
		t.Fatalf("check passes: %t; want %t and %q:\n%s", result.OK, ok, part, text)
	}
}
