package main

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aoiviz/assets"
	"aoiviz/replays"
)

// Where things are in the window as it opens.
var (
	canvas       = image.Rect(190, 100, 980, 590)
	aoiLane      = image.Rect(112, 676, 730, 705)
	findingsLane = image.Rect(112, 737, 730, 755)
	workerLanes  = image.Rect(855, 643, 1270, 758)

	viewList, regionList          = image.Pt(120, 76), image.Pt(120, 120)
	scheduleList                  = image.Pt(120, 516)
	exploreButton                 = image.Pt(45, 120)
	ringsBox, enterField          = image.Pt(13, 208), image.Pt(150, 406)
	faultsHeader, crossingOnlyBox = image.Pt(60, 362), image.Pt(13, 428)
	noWorldBox                    = image.Pt(13, 230)
	naiveButton                   = image.Pt(710, 19)
	onlySelectedBox               = image.Pt(17, 632)
	firstFinding                  = image.Pt(1100, 425)
)

// item returns the nth entry of a list that has dropped down.
func item(list image.Point, n int) image.Point { return list.Add(image.Pt(-10, 23+22*n)) }

func openScene(t *testing.T, text string) *desktop {
	t.Helper()
	d := openWindow(t, writeFile(t, filepath.Join(t.TempDir(), "scene"), text))
	d.wantTitle("playing")
	d.keys("Home")
	return d
}

const couple = `
ticks: 40
entities: [{id: hero, player: true, at: [12, 12]}, {id: mina, player: true, at: [42, 12]}]`

func TestDraggingAcrossTheBoundary(t *testing.T) {
	d := openScene(t, couple)
	d.wantTitle("tick 0, hero sees 1")
	hero, mina := d.wantBlobs(1, canvas, assets.Player)[0], d.wantBlobs(1, canvas, assets.Seen)[0]
	east := func(metres int) image.Point { return hero.Add(mina.Sub(hero).Mul(metres).Div(30)) }
	d.wantBlobs(0, aoiLane, assets.Muted)

	// Paused, time moves only with the pointer: two moves are two ticks.
	d.drag(mina, east(52))
	d.wantTitle("tick 2, hero sees 1")
	d.wantBlobs(1, canvas, assets.Band)
	d.drag(east(52), east(70))
	d.wantTitle("tick 4, hero sees 0")
	leave := d.wantBlobs(1, aoiLane, assets.Muted)[0]

	d.keys("comma", "comma")
	d.wantTitle("tick 2, hero sees 1")
	d.click(leave)
	d.wantTitle("tick 3, hero sees 0")

	// Another strategy runs the same drag again.
	d.keys("2")
	d.wantTitle("A-1, tick 3, hero sees 0")

	// A teleport into the band loses what a drag there kept.
	d.keys("Home")
	d.do("keydown", "alt")
	d.drag(mina, east(52))
	d.do("keyup", "alt")
	d.wantTitle("tick 1, hero sees 0")

	d.click(east(52))
	d.wantTitle("tick 1, mina sees 0")
}

func TestNudgingToTheCentimetre(t *testing.T) {
	d := openScene(t, "entities: [{id: hero, player: true}, {id: wolf, at: [51.02, 0]}]")
	d.keys("shift+Right", "Right")
	d.wantTitle("tick 2, hero sees 0")
	d.keys("Right")
	d.wantTitle("tick 3, hero sees 1")
}

func TestStrategiesAndFindings(t *testing.T) {
	d := openWindow(t)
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
	d.keys("Home", "n")
	d.wantTitle("B, tick 44")
	d.keys("3")
	d.wantBlobs(0, findingsLane, assets.Finding)

	// The menu opens another scenario, and coming back loses nothing.
	d.keys("m")
	d.click(image.Pt(80, 57+26*10))
	d.wantTitle("Ghost Enter: naive, playing, 1 finding")
	d.keys("m")
	d.click(image.Pt(80, 57))
	d.wantTitle("Tour: A-2, tick 44")
}

func TestSettingsLayersAndCamera(t *testing.T) {
	d := openScene(t, couple)
	hero, mina := d.wantBlobs(1, canvas, assets.Player)[0], d.wantBlobs(1, canvas, assets.Seen)[0]

	// The 2 goes to the field, and does not pick a strategy.
	d.click(enterField)
	d.keys("2", "9", "Return")
	d.wantTitle("A-2, tick 0, hero sees 0")
	d.click(enterField)
	d.keys("x", "Return", "period")
	d.wantTitle("tick 1, hero sees 0")
	d.click(enterField)
	d.keys("5", "0", "Tab")
	d.wantTitle("tick 1, hero sees 1")

	// Keys that come within one frame all count.
	d.click(enterField)
	d.do("type", "--delay", "0", "1e-9")
	d.keys("BackSpace", "1", "Return")
	d.wantTitle("tick 1, hero sees 0")
	d.click(enterField)
	d.do("type", "--delay", "0", "0.5e2")
	d.keys("Return")
	d.wantTitle("tick 1, hero sees 1")

	// A list that drops down over a field does not give it the keyboard.
	d.click(scheduleList)
	d.click(item(scheduleList, 0))
	d.keys("2")
	d.wantTitle("A-1, tick 1")

	wantBand := func(shown bool) {
		d.until("the band to come or go", func() string {
			c := d.screen()(hero.X-(mina.X-hero.X)*105/60, hero.Y+5) // 52.5 m west
			return unless(c.R > c.B == shown, "%v", c)
		})
	}
	wantBand(true)
	d.click(ringsBox)
	wantBand(false)
	d.do("mousemove", "900", "200", "click", "1") // a tap elsewhere leaves the box alone
	wantBand(false)

	by := image.Pt(-60, 30)
	d.drag(image.Pt(900, 200), image.Pt(900, 200).Add(by))
	d.wantBlobs(1, image.Rectangle{Min: hero, Max: hero}.Add(by).Inset(-2), assets.Player)
	d.point(hero.Add(by))
	d.do("click", "4")
	d.wantBlobs(1, image.Rectangle{Min: mina, Max: mina}.Add(by).Add(mina.Sub(hero).Div(5)).Inset(-2), assets.Seen)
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
	d.keys("period")
	d.wantTitle("tick 110, a sees 0")
	d.keys("space")
	d.wantTitle("tick 140, a sees 1")

	// Only the second of these Enters involves a.
	enters := d.wantBlobs(2, aoiLane, assets.Seen)
	d.click(onlySelectedBox)
	d.wantBlobs(1, aoiLane, assets.Seen)
	d.keys("t")

	d.point(image.Pt(enters[1].X, 632))
	d.do("click", "--repeat", "5", "4")
	d.wantBlobs(1, aoiLane, assets.Seen)
	d.drag(image.Pt(120, 632), image.Pt(enters[1].X+20, 632))
	d.wantTitle("tick 120, a sees 1")
}

func TestSteppingThroughARace(t *testing.T) {
	d := openWindow(t, "ghost-enter")
	d.keys("Home", "n")
	d.wantTitle("naive, tick 24 step 3,")
	d.keys("shift+comma")
	d.wantTitle("tick 24 step 2,")
	d.until("the guilty step to be dimmed", func() string { return unless(d.blobs(workerLanes, assets.Finding) == nil, "it lit") })
	d.keys("shift+comma", "shift+comma")
	d.wantTitle("tick 0 step 10,")
	d.keys("shift+period")
	d.wantTitle("tick 24 step 1,")

	d.keys("Escape")
	d.click(viewList)
	d.click(item(viewList, 4))
	d.wantTitle("tick 24, hero")
	d.until("a note on the replica", func() string {
		c := d.screen()(canvas.Min.X+6, canvas.Min.Y+4)
		return unless(c.R > assets.Panel.R, "%v", c)
	})

	d.keys("c")
	d.wantTitle("1 finding, beside A-2 with 0 findings")
	d.wantBlobs(2, canvas, assets.Player)
}

func TestExploringFromTheWindow(t *testing.T) {
	d := openScene(t, `
ticks: 10
sync: {strategy: naive, schedule: [0, 0, 0, 1, 1, 1]}
entities: [{id: hero, player: true, at: [20, 0]}, {id: wolf, at: [101, 0]}]
script: [{tick: 5, entity: hero, place: [30, 0]}, {tick: 5, entity: wolf, place: [99, 0]}]`)
	d.wantTitle("0 findings")
	d.click(exploreButton)
	d.wantTitle("Smallest duplicate-enter under naive: naive, tick 1 step ")
}

func TestSwitchingRegion(t *testing.T) {
	d := openScene(t, `
entities: [{id: hero, player: true}, {id: miner, player: true, region: cave}, {id: bat, at: [20, 0], region: cave}]
script: [{tick: 1, entity: bat, set: {region: ""}}]`)
	d.wantTitle("hero sees 0")
	d.click(regionList)
	d.click(item(regionList, 1))
	d.wantTitle("tick 0, miner sees 1")
	d.keys("period")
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

	d.click(faultsHeader)
	d.click(crossingOnlyBox)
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

	// At the pointer it would see far, but the battle area stops it short.
	d.do("keydown", "shift")
	d.drag(hero, hero.Add(hero.Sub(near).Mul(3).Div(2)))
	d.do("keyup", "shift")
	d.wantTitle("hero sees 0, 0 findings")

	d.keys("s", "shift+period", "shift+period")
	d.wantTitle(" job 2,")
	d.click(noWorldBox)
	d.keys("space")
	d.wantTitle("2 findings")
}

func TestPickingALogsColumns(t *testing.T) {
	log := writeFile(t, filepath.Join(t.TempDir(), "log.csv"), "f,who,east,north\n1,a,0,0\n1,b,3000,0\n2,a,0,0\n2,b,3000,0\n")
	d := openWindow(t, log)
	d.wantTitle("tick 0")
	for _, p := range []image.Point{{355, 502}, {520, 300}, {464, 502}, {491, 502}, {475, 568}, {910, 604}} { // tick; east is x; y; cm; save
		d.click(p)
	}
	d.keys("Return")
	d.wantTitle("tick 2, a sees 1")
	if config, _ := os.ReadFile(log + ".aoiviz.yaml"); !strings.Contains(string(config), `log: {scale: 0.01, columns: 'tick=f,id=who,x=east,y=north'}`) {
		t.Errorf("the config is %q", config)
	}
}

func TestFollowingALiveLog(t *testing.T) {
	rows := func(from, to int) (text string) {
		for tick := from; tick < to; tick++ {
			text = fmt.Sprintf("%s%d,a,0,0\n%[2]d,b,%d,0\n", text, tick, 60-tick)
		}
		return text
	}
	log := writeFile(t, filepath.Join(t.TempDir(), "log.csv"), "tick,id,x,y,event,observer,subject\n0,,,,leave,a,b\n"+rows(0, 8))
	d := openWindow(t, "--follow", log)
	d.wantTitle("live, 0 findings")
	d.keys("space")
	d.wantTitle("tick 4,")

	file, err := os.OpenFile(log, os.O_APPEND|os.O_WRONLY, 0)
	d.check(err)
	_, err = file.WriteString(rows(8, 30))
	d.check(cmp.Or(err, file.Close()))
	d.wantTitle("tick 4, a sees 0, 2 findings")
	d.keys("End", "space")
	d.wantTitle("tick 26, a sees 1")

	d.keys("r")
	d.until("a recording", func() string {
		doc, err := replays.Open(filepath.Join(d.dir, "log.aoiv"))
		return unless(err == nil && doc.Steps() == 27, "%v", err)
	})
}
