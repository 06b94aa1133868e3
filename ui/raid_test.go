package ui

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/render"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
	"aoiviz/ui/internal/widget"
)

var pictures = flag.String("pictures", "", "write the pictures of docs/designing.md to this `folder`, which must be an absolute path")

func (d *testApp) savePicture(name string) {
	if *pictures != "" {
		d.toast.Show("")
		d.mouse(restingPoint, false)
		file, err := os.Create(filepath.Join(*pictures, name))
		uitest.Must(d.t, err)
		defer file.Close()
		uitest.Must(d.t, render.WritePNG(file, &d.list))
	}
}

// at returns where the canvas shows a position, which is in metres.
func (d *testApp) at(x, y float64) display.Vec {
	return d.current().Viewport().ToScreen(geom.Vec{X: 100 * x, Y: 100 * y}.Point())
}

// findControl moves the pointer along a line, until it is on a control whose tooltip contains help.
func (d *testApp) findControl(from, to display.Vec, spacing float64, help string) (display.Vec, bool) {
	for done := 0.0; done < to.Sub(from).Len(); done += spacing {
		d.held.Pointer = from.Add(to.Sub(from).Unit().Mul(done))
		if d.update(input.State{}); d.controls.Hovered() != nil && strings.Contains(d.controls.Hovered().Help, help) {
			return d.held.Pointer, true
		}
	}
	return display.Vec{}, false
}

// clickOnTheRight clicks the control on the right whose tooltip contains help. It scrolls the properties to find it.
func (d *testApp) clickOnTheRight(help string) {
	d.t.Helper()
	side := d.docks().Right.Area()
	top, bottom := display.V(side.Max.X-60, side.Min.Y+20), display.V(side.Max.X-60, side.Max.Y-20)
	for _, notches := range []float64{0, 9, -3, -3, -3} {
		d.held.Pointer = bottom.Sub(display.V(0, 40))
		d.update(input.State{Wheel: display.V(0, notches)})
		if at, found := d.findControl(top, bottom, 17, help); found {
			d.click(at)
			return
		}
	}
	d.t.Fatalf("no control says %q", help)
}

// clickProperty clicks a row of the properties panel, which it recognises by its tooltip.
func (d *testApp) clickProperty(name string) {
	d.t.Helper()
	for _, row := range d.properties.Rows() {
		if row.Name == name {
			d.clickOnTheRight(reflect.ValueOf(row.Control).FieldByName("Help").String())
			return
		}
	}
	d.t.Fatalf("there is no property called %s", name)
}

func (d *testApp) setProperty(name, value string) {
	d.t.Helper()
	d.clickProperty(name)
	d.answer(value)
}

// chooseItem chooses from the menu that is open, whose items are given.
func (d *testApp) chooseItem(items []widget.Action, label string) {
	d.t.Helper()
	i := slices.IndexFunc(items, func(a widget.Action) bool { return a.Label == label })
	if i < 0 || !d.controls.MenuIsOpen() {
		d.t.Fatalf("no menu offers %q", label)
	}
	d.keys(append(slices.Repeat([]string{"ArrowDown"}, i+1), "Enter")...)
}

func (d *testApp) rightClick(at display.Vec, label string) {
	d.t.Helper()
	d.held.Pointer = at
	d.send(input.State{RightPressed: true})
	d.chooseItem(d.editMenu(), label)
}

func (d *testApp) addStep(label string) {
	d.t.Helper()
	d.keys("A")
	d.chooseItem(d.builder.StepMenu(), label)
}

// onTrack returns a place on the script track. Lane -1 is the header.
func (d *testApp) onTrack(tick, lane int) display.Vec {
	area := d.docks().Bottom.Area()
	return display.V(d.current().Playback().Span().X(float64(tick), render.TimelineTrack(area)), area.Min.Y+34+20*float64(lane))
}

func (d *testApp) withShift(do func()) {
	d.held.Shift = true
	do()
	d.held.Shift = false
}

func (d *testApp) wantText(parts ...string) {
	d.t.Helper()
	for _, part := range parts {
		if !strings.Contains(d.text(), part) {
			d.t.Fatalf("the scene has no %q; the toast says %q\n%s", part, d.toast.Message(), d.text())
		}
	}
}

// This is the walk in docs/designing.md.
func TestBuildingARaidWithoutTheYAML(t *testing.T) {
	d := openBundled(t, "door")
	d.keys("Ctrl-N")
	d.current().Viewport().Fit(geom.Around(geom.Point{}, 3800))
	d.setProperty("ticks", "300")
	grid, _ := d.findControl(display.V(520, 57), display.V(760, 57), 20, "grid")
	d.click(grid)
	d.keys("ArrowDown", "ArrowDown", "Enter")

	// The room.
	d.chooseTool("wall")
	d.drag(d.at(-20, 25), d.at(-20, -25))
	d.chooseTool("door")
	d.drag(d.at(-20, 5), d.at(-20, -5))
	d.chooseTool("block")
	d.drag(d.at(0, 12), d.at(4, 16))
	d.drag(d.at(0, -12), d.at(4, -16))
	d.chooseTool("boss")
	d.click(d.at(20, 0))
	d.chooseTool("patrol")
	d.click(d.at(28, 18))
	d.click(d.at(28, -18))
	d.keys("Enter")
	d.setProperty("speed", "2")
	d.wantText("{from: [-20, 25], to: [-20, 5]}", "{from: [-20, -5], to: [-20, -25]}", "patrol: [[20, 0], [28, 18], [28, -18]], speed: 2}")

	// One party, and then a copy of it.
	d.chooseTool("player")
	for _, p := range [][2]float64{{-52, 8}, {-48, 9}, {-40, 7}, {-36, 8}, {-28, 8}} {
		d.click(d.at(p[0], p[1]))
	}
	d.keys("Escape", "Escape")
	d.withShift(func() { d.drag(d.at(-58, 14), d.at(-24, 2)) })
	d.rightClick(d.at(-52, 8), "Align in a row")
	d.rightClick(d.at(-52, 8), "Distribute horizontally")
	d.setProperty("team", "blue")
	d.setProperty("party", "alpha")
	d.keys("Ctrl-C")
	d.mouse(d.at(-40, -8), false)
	d.keys("Ctrl-V")
	d.setProperty("party", "bravo")
	d.wantText("{id: player2, at: [-46, 8], player: true", "{id: player10, at: [-28, -8], player: true", "team: blue, party: bravo}")

	// The enemy team, and its rogue.
	d.chooseTool("entity")
	d.click(d.at(-8, 8))
	d.setProperty("id", "guard")
	d.click(d.at(-8, -8))
	d.setProperty("id", "archer")
	d.click(d.at(-34, 20))
	d.setProperty("id", "rogue")
	d.clickProperty("hidden")
	d.keys("Escape")
	d.withShift(func() {
		for _, at := range []display.Vec{d.at(-8, 8), d.at(-8, -8), d.at(20, 0)} {
			d.click(at)
		}
	})
	d.setProperty("team", "red")

	// The script.
	d.click(d.onTrack(50, -1))
	d.click(d.at(-20, 0))
	d.addStep("Open the door")
	d.drag(d.onTrack(50, 1), d.onTrack(80, 1))
	d.click(d.onTrack(80, -1))
	d.addStep("Show a caption")
	d.setProperty("caption", "The gate opens")
	d.click(d.onTrack(120, -1))
	d.click(d.at(-28, 8))
	d.addStep("Teleport…")
	d.click(d.at(-12, 0))
	d.click(d.onTrack(200, -1))
	d.click(d.at(-34, 20))
	d.clickOnTheRight("becomes a step")
	d.keys("ArrowDown", "Enter")
	d.clickProperty("hidden")
	d.wantText("{id: rogue, at: [-34, 20], hidden: true, team: red}", `
  - {tick: 80, door: door, open: true}
  - {tick: 80, caption: The gate opens}
  - {tick: 120, entity: player5, teleport: [-12, 0]}
  - {tick: 200, entity: rogue, set: {hidden: false}}
`)
	d.clickOnTheRight("Group the list by team")
	d.keys("Ctrl-S")
	d.answer("raid")
	d.wantTitle("raid.yaml: ")

	// The check.
	d.keys("B")
	d.click(d.controlIn(display.R(900, 45, 110, 24), "who sees whom"))
	d.chooseItem(d.bindAll(analysisActions), "Who sees whom")
	d.click(d.at(-40, 8))
	d.click(d.at(-34, 20))
	footer := new(d.matrixArea()).CutBottom(54)
	d.click(d.controlIn(footer, "the first tick"))
	d.answer("0")
	d.click(d.controlIn(footer, "whom the expectation is for"))
	d.keys("ArrowDown", "Enter")
	d.click(d.controlIn(footer, "on ticks 0 to 200, team blue must not see rogue"))
	d.wantTitle("1 unmet")
	d.savePicture("design-matrix.png")
	d.click(d.onTrack(0, -1))
	d.setProperty("until", "199")
	d.keys("Escape", "Ctrl-S", "B")
	d.wantText("{tick: 0, until: 199, team: blue, hides: [rogue]}")
	d.click(d.onTrack(200, -1))
	d.click(d.at(-34, 20))
	d.savePicture("design-build.png")
	d.keys("B")
	d.click(d.onTrack(120, -1))
	d.savePicture("design-run.png")
	wantCheck(t, "raid.yaml", true, "1 of 1 expectation held")
	if n := strings.Count(d.wantFile("raid.yaml"), "team: blue, party: "); n != 10 {
		t.Errorf("the blue team has %d players", n)
	}
}

const commentedScene = `ticks: 200
walls:
  - {from: [-30, 20], to: [30, 20]} # north
entities:
  # Ours.
  - {id: hero, player: true, at: [-20, 0]} # the tank
  - {id: mage, player: true, at: [-9.5, 4]}
  - {id: boss, at: [20, -8], shape: {kind: sphere, radius: 2}}
script:
  # The boss's round.
  - {tick: 1, entity: boss, patrol: [[20, -30], [40, -30]], speed: 5}
  - {tick: 60, entity: hero, teleport: [0, -20]}
`

func TestEachEditIsOneUndoStepAndKeepsTheComments(t *testing.T) {
	d := openScene(t, commentedScene)
	d.keys("B")
	for want, edit := range map[string]func(){
		"{id: hero2, player: true":             func() { d.keys("Ctrl-D") },
		"entity: hero2, teleport":              func() { d.keys("Ctrl-C", "Ctrl-V") },
		"at: [-20, 4]} # the tank":             func() { d.rightClick(d.at(-20, 0), "Align top") },
		"at: [-10, 4]":                         func() { d.rightClick(d.at(-20, 0), "Snap to the grid") },
		"team: blue} # the tank":               func() { d.setProperty("team", "blue") },
		"at: [-8.5, 4]":                        func() { d.keys("Shift-ArrowRight") },
		"mage, reward: gold":                   func() { d.addStep("Send a reward") },
		"# Ours.\n  - {id: boss":               func() { d.keys("Ctrl-X") },
		"-20]}\n  # The boss's round.\n  - {t": func() { d.drag(d.onTrack(1, 0), d.onTrack(100, 0)) },
		"door: true":                           func() { d.chooseTool("door"); d.drag(d.at(-5, 20), d.at(5, 20)); d.keys("Escape") },
	} {
		d.keys("Escape")
		d.click(d.at(-20, 0))
		d.withShift(func() { d.click(d.at(-9.5, 4)) })
		edit()
		d.wantText(want, "# north", "# Ours.", "# The boss's round.")
		if d.keys("Ctrl-Z"); d.text() != commentedScene {
			t.Fatalf("undoing the edit that gave %q left\n%s", want, d.text())
		}
	}
}

func TestWhatIsDraggedInBuildModeStaysUnderThePointer(t *testing.T) {
	d := openScene(t, commentedScene)
	d.keys("B")
	d.click(d.onTrack(100, -1))
	boss := func() display.Vec {
		body, _ := d.current().Snapshot().Body("boss")
		return d.current().Viewport().ToScreen(body.Pos)
	}
	to := boss().Sub(display.V(65, 0))
	if d.drag(boss(), to); boss().Sub(to).Len() > 1.5 {
		t.Errorf("the boss is at %v, want %v", boss(), to)
	}
}

func TestOnlyWhatDeleteWouldTakeHasARing(t *testing.T) {
	d := openScene(t, commentedScene)
	d.keys("B")
	d.click(d.at(-20, 0))
	onRing := d.at(-20, 0).Sub(display.V(11, 0))
	ringed := d.pixel(onRing)
	d.chooseTool("crowd")
	d.drag(d.at(30, 0), d.at(40, 10))
	if plain := d.pixel(onRing); plain.R+40 > ringed.R {
		t.Errorf("the hero's ring was %v, and is now %v", ringed, plain)
	}
	d.keys("Delete", "Escape")
	d.click(d.at(-20, 0))
	d.keys("Delete")
	d.wantMessage("Also deleted 1 step that named it.")
}

func TestTheOutlinerFindsAndSelects(t *testing.T) {
	d := openScene(t, commentedScene)
	d.keys("B")
	row := func(i int) display.Vec { return d.docks().Right.Area().Min.Add(display.V(60, 75+22*float64(i))) }
	wantSelected := func(want string) {
		t.Helper()
		var ids []string
		for _, item := range d.current().Items().List() {
			ids = append(ids, item.ID())
		}
		if got := fmt.Sprint(ids); got != want {
			t.Errorf("%s are selected, want %s", got, want)
		}
	}
	d.click(row(1))
	d.withShift(func() { d.click(row(2)) })
	wantSelected("[mage boss]")
	d.setProperty("team", "red")
	d.keys("Escape")
	d.clickOnTheRight("Group the list by team")
	d.click(row(0))
	wantSelected("[mage boss]")
	d.click(row(-1))
	d.answer("HER")
	d.wantShown("1 of 4", "no team") // headings are not counted, and a match keeps its heading
	d.click(row(1))
	wantSelected("[hero]")
}

func TestTheInspectorHasNoHeadingWithoutItsHint(t *testing.T) {
	d := openScene(t, commentedScene)
	d.mouse(restingPoint, false)
	d.wantShown("Who sees whom", "Point at an entity")
	if d.keys("Ctrl-E"); strings.Contains(d.shownText(), "Who sees whom") != strings.Contains(d.shownText(), "Point at an entity") {
		t.Errorf("under a menu, the window says %s", d.shownText())
	}
}

func TestUndoNeverLeavesAnotherItemSelected(t *testing.T) {
	d := openScene(t, commentedScene)
	d.addStep("Show a caption")
	d.keys("Ctrl-Z", "Delete")
	if d.text() != commentedScene {
		t.Errorf("the scene is\n%s", d.text())
	}
}

func TestEscGivesUpALongSeek(t *testing.T) {
	d := openScene(t, commentedScene)
	w := d.current()
	w.Playback().Seek(settings.MaxTicks)
	for range 3 {
		d.held.Now = d.held.Now.Add(200 * time.Millisecond)
		d.update(input.State{})
	}
	if bar := w.Waiting(); !strings.Contains(bar.Text, "Esc cancels") {
		t.Errorf("the progress bar says %q", bar.Text)
	}
	d.keys("Escape")
	d.wantTitle("tick 0,")
}
