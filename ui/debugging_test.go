package ui

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/replays"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/uitest"
)

// Where things are in a window of the default size.
var (
	canvas        = image.Rect(0, 40, 1010, 622)
	aoiLane       = image.Rect(112, 704, 1000, 732)
	designAOILane = image.Rect(112, 740, 1000, 770) // under the script track
	findingsLane  = image.Rect(112, 770, 1000, 796)
	workerLanes   = image.Rect(615, 675, 1005, 770)

	naiveButton     = display.V(790, 19)
	onlySelectedBox = display.V(17, 664)
	firstFinding    = display.V(1100, 712)
)

func around(p display.Vec) image.Rectangle {
	return image.Rect(int(p.X), int(p.Y), int(p.X), int(p.Y)).Inset(-2)
}

const twoPlayers = `
ticks: 40
entities: [{id: hero, player: true, at: [12, 12]}, {id: mina, player: true, at: [42, 12]}]`

func TestDraggingAcrossTheBoundary(t *testing.T) {
	d := openScene(t, twoPlayers)
	d.wantTitle("tick 0, hero sees 1")
	hero, mina := d.wantBlobs(1, canvas, assets.Player)[0], d.wantBlobs(1, canvas, assets.Seen)[0]
	east := func(metres float64) display.Vec { return hero.Add(mina.Sub(hero).Mul(metres / 30)) }
	d.wantBlobs(0, designAOILane, assets.Muted)

	// While paused, time moves only with the pointer: two moves are two ticks.
	d.drag(mina, east(52))
	d.wantTitle("tick 2, hero sees 1")
	d.wantBlobs(1, canvas, assets.Band)
	d.drag(east(52), east(70))
	d.wantTitle("tick 4, hero sees 0")
	leave := d.wantBlobs(1, designAOILane, assets.Muted)[0]

	d.keys("Comma", "Comma")
	d.wantTitle("tick 2, hero sees 1")
	d.click(leave)
	d.wantTitle("tick 3, hero sees 0")

	// Another strategy runs the same drag again.
	d.keys("2")
	d.wantTitle("A-1, tick 3, hero sees 0")

	// An entity that is dragged into the band stays visible, but an entity that teleports there does not.
	d.keys("Home")
	d.held.Alt = true
	d.drag(mina, east(52))
	d.held.Alt = false
	d.wantTitle("tick 1, hero sees 0")

	d.click(east(52))
	d.wantTitle("tick 1, mina sees 0")
}

func TestNudgingToTheCentimetre(t *testing.T) {
	d := openScene(t, "entities: [{id: hero, player: true}, {id: wolf, at: [51.02, 0]}]")
	d.keys("Shift-ArrowRight", "ArrowRight")
	d.wantTitle("tick 2, hero sees 0")
	d.keys("ArrowRight")
	d.wantTitle("tick 3, hero sees 1")
}

func TestStrategiesAndFindings(t *testing.T) {
	d := openBundled(t, "tour")
	d.wantTitle("Tour: A-2, playing, 0 findings")
	d.keys("End")
	d.click(naiveButton)
	d.wantTitle("naive, tick 299")
	d.wantBlobs(1, findingsLane, assets.Finding)
	d.click(firstFinding)
	d.wantTitle("naive, tick 44 step ")
	d.keys("4")
	d.wantTitle("B, tick 44")
	d.wantTitle("1 tolerated")
	d.keys("Home", "N")
	d.wantTitle("B, tick 44")
	d.keys("3")
	d.wantBlobs(0, findingsLane, assets.Finding)

	// The menu opens another scenario, and coming back loses nothing.
	d.keys("M")
	d.click(display.V(80, 57+26*float64(slices.Index(replays.BundledNames(), "ghost-enter"))))
	d.wantTitle("Ghost Enter: naive, playing, 1 finding")
	d.keys("M")
	d.click(display.V(80, 57))
	d.wantTitle("Tour: A-2, tick 44")
}

func TestSettingsLayersAndCamera(t *testing.T) {
	d := openScene(t, twoPlayers)
	hero, mina := d.wantBlobs(1, canvas, assets.Player)[0], d.wantBlobs(1, canvas, assets.Seen)[0]

	// The 2 goes to the field, and does not choose a strategy.
	two := uitest.Press(ebiten.KeyDigit2)
	two.Text = "2"
	d.focusEnterRadius()
	d.send(two, input.State{Text: "9"})
	d.keys("Enter")
	d.wantTitle("A-2, tick 0, hero sees 0")
	d.focusEnterRadius()
	d.send(input.State{Text: "x"})
	d.keys("Enter", "Escape", "Period") // the refused text keeps the keyboard until Esc
	d.wantTitle("tick 1, hero sees 0")
	d.focusEnterRadius()
	d.send(input.State{Text: "50"})
	d.keys("Tab")
	d.wantTitle("tick 1, hero sees 1")
	d.focusEnterRadius()
	d.send(input.State{Text: "1e-9"})
	d.keys("Backspace")
	d.send(input.State{Text: "1"})
	d.keys("Enter")
	d.wantTitle("tick 1, hero sees 0")
	d.focusEnterRadius()
	d.send(input.State{Text: "0.5e2"})
	d.keys("Enter")
	d.wantTitle("tick 1, hero sees 1")

	inBand := hero.Sub(mina.Sub(hero).Mul(52.5 / 30)).Add(display.V(0, 5))
	if c := d.pixel(inBand); c.R <= c.B {
		t.Errorf("the band is %v, want amber", c)
	}
	d.toggle("rings and band")
	if c := d.pixel(inBand); c.R > c.B {
		t.Errorf("the hidden band is %v", c)
	}

	by := display.V(-60, 30)
	d.drag(display.V(900, 200), display.V(900, 200).Add(by))
	d.wantBlobs(1, around(hero.Add(by)), assets.Player)
	d.wheel(hero.Add(by), 1)
	d.wantBlobs(1, around(mina.Add(by).Add(mina.Sub(hero).Mul(0.2))), assets.Seen)
}

func TestALogOnTheTimeline(t *testing.T) {
	d := openScene(t, `tick,id,x,y
100,a,9000,0
100,b,9080,0
100,c,9100,60
110,c,9080,30
120,b,9040,0
140,a,9000,0
140,b,9040,0
140,c,9080,30`)
	d.wantTitle("tick 100, a sees 0")
	d.keys("Period")
	d.wantTitle("tick 110, a sees 0")
	d.keys("Space")
	d.waitTitle("tick 140, a sees 1")

	// Only the second of these Enters involves a.
	enters := d.wantBlobs(2, aoiLane, assets.Seen)
	d.click(onlySelectedBox)
	d.wantBlobs(1, aoiLane, assets.Seen)
	d.keys("T")

	d.wheel(display.V(enters[1].X, 664), 5)
	d.wantBlobs(1, aoiLane, assets.Seen)
	d.drag(display.V(120, 664), display.V(enters[1].X+20, 664))
	d.wantTitle("tick 120, a sees 1")
}

func TestSteppingThroughARace(t *testing.T) {
	d := openBundled(t, "ghost-enter")
	d.keys("Home", "N")
	d.wantTitle("naive, tick 24 step 3,")
	d.keys("Shift-Comma")
	d.wantTitle("tick 24 step 2,")
	d.wantBlobs(0, workerLanes, assets.Finding) // the step that caused the finding is dimmed
	d.keys("Shift-Comma", "Shift-Comma")
	d.wantTitle("tick 0 step 10,")
	d.keys("Shift-Period")
	d.wantTitle("tick 24 step 1,")

	d.keys("Escape")
	d.choose("view", "worker 1")
	d.wantTitle("tick 24, hero")
	if c := d.pixel(d.layout.Canvas.Min.Add(display.V(12, 20))); c.R <= assets.Panel.R {
		t.Errorf("found %v, want the note about the replica", c)
	}

	d.keys("C")
	d.waitTitle("1 finding, beside A-2 with 0 findings")
	d.wantBlobs(2, canvas, assets.Player)
}

// The timeline hides its network lanes when a run is computed again, so a scenario must never ask for that.
func TestOnlyARecordingIsComputedAgainForTheClientsView(t *testing.T) {
	d := openScene(t, uitest.Couple)
	d.keys("R", "V")
	if s := d.current().Snapshot(); s.Focus.Recompute || s.Client == nil {
		t.Errorf("in a scenario, recompute is %t, and the client is %v", s.Focus.Recompute, s.Client)
	}
	d.keys("Ctrl-O")
	d.answer("scene.aoiv")
	if d.keys("Home"); !d.current().Snapshot().Recorded {
		t.Error("the recording was computed again before the client's view was asked for")
	}
	d.keys("V")
	if s := d.current().Snapshot(); !s.Focus.Recompute || s.Client == nil {
		t.Errorf("in a recording, recompute is %t, and the client is %v", s.Focus.Recompute, s.Client)
	}
}

func TestExploring(t *testing.T) {
	d := openScene(t, `
ticks: 10
sync: {strategy: naive, schedule: [0, 0, 0, 1, 1, 1]}
entities: [{id: hero, player: true, at: [20, 0]}, {id: wolf, at: [101, 0]}]
script: [{tick: 5, entity: hero, place: [30, 0]}, {tick: 5, entity: wolf, place: [99, 0]}]`)
	d.wantTitle("0 findings")
	sidebarRow(d, func(b panel.Buttons) bool { return b[0].Label == "Explore" })[0].Do()
	d.waitIdle()
	d.wantTitle("Smallest duplicate-enter under naive: naive, tick 1 step ")
}

func TestSwitchingRegion(t *testing.T) {
	d := openScene(t, `
entities: [{id: hero, player: true}, {id: miner, player: true, region: cave}, {id: bat, at: [20, 0], region: cave}]
script: [{tick: 1, entity: bat, set: {region: ""}}]`)
	d.wantTitle("hero sees 0")
	d.choose("region", "cave")
	d.wantTitle("tick 0, miner sees 1")
	d.keys("Period")
	d.wantTitle("tick 1, miner sees 0")
}

func TestAClickOnADoorAndAFault(t *testing.T) {
	d := openScene(t, `
ticks: 20
walls: [{id: gate, from: [20, 5], to: [20, 20], door: true}]
entities: [{id: hero, player: true, at: [12, 12]}, {id: thief, at: [42, 12]}]`)
	d.wantTitle("tick 0, hero sees 0")
	d.click(d.wantBlobs(1, canvas, assets.Door)[0])
	d.wantTitle("tick 1, hero sees 1, 0 findings")

	d.toggle("crossing-only")
	d.wantTitle("tick 1, hero sees 0, 2 findings")
}

func TestWalkingAPawnThroughTheSolver(t *testing.T) {
	d := openScene(t, `
ticks: 20
aoi: {enter: 5, leave: 5}
grid: {cell: 5}
area: [[-4, -4], [3, -4], [3, 4], [-4, 4]]
entities: [{id: hero, player: true, shape: {kind: capsule}}, {id: near, at: [-4.5, 0]}, {id: far, at: [8.5, 0]}]`)
	d.wantTitle("tick 0, hero sees 1")
	hero, near := d.wantBlobs(1, canvas, assets.Player)[0], d.wantBlobs(1, canvas, assets.Seen)[0]

	// At the pointer, hero would see far. But the edge of the battle area stops hero before that.
	d.held.Shift = true
	d.drag(hero, hero.Add(hero.Sub(near).Mul(1.5)))
	d.held.Shift = false
	d.wantTitle("hero sees 0, 0 findings")
	if got := d.toast.Message(); !strings.HasPrefix(got, "hero has no way there") {
		t.Errorf("the message is %q", got)
	}

	d.keys("S", "Shift-Period", "Shift-Period")
	d.wantTitle(" job 2,")
	d.toggle("no-world")
	d.keys("Space")
	d.waitTitle("2 findings")
}

func TestFollowingALiveLog(t *testing.T) {
	rows := func(from, to int) (text string) {
		for tick := from; tick < to; tick++ {
			text = fmt.Sprintf("%s%d,a,0,0\n%[2]d,b,%d,0\n", text, tick, 60-tick)
		}
		return text
	}
	d := newTestApp(t)
	waitForSteps := func(n int) {
		uitest.Poll(t, "the log to be read", func() bool { return d.current().Editor().Document().Steps() == n })
		d.waitIdle()
	}
	uitest.WriteFile(t, "log.csv", "tick,id,x,y,event,observer,subject\n0,,,,leave,a,b\n"+rows(0, 8))
	d.launch("log.csv", replays.Options{Follow: true})
	waitForSteps(5)
	d.wantTitle("live, 0 findings")
	d.keys("Space")
	d.wantTitle("tick 4,")

	file, err := os.OpenFile("log.csv", os.O_APPEND|os.O_WRONLY, 0)
	uitest.Must(t, err)
	_, err = file.WriteString(rows(8, 30))
	uitest.Must(t, cmp.Or(err, file.Close()))
	waitForSteps(27)
	d.wantTitle("tick 4, a sees 0, 2 findings")
	d.keys("End", "Space")
	d.wantTitle("the server, tick 26, a sees 0") // it has missed the Enter
	d.keys("Ctrl-2")
	d.wantTitle("tick 26, a sees 1")

	d.keys("R")
	doc, err := replays.Open("log.aoiv")
	if uitest.Must(t, err); doc.Steps() != 27 {
		t.Errorf("the recording has %d steps, want 27", doc.Steps())
	}
}
