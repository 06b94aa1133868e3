package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/render/screen"
	"aoiviz/replays"
)

// sceneDrawer returns a function that makes the window's display list for a scenario, with all of it in view.
func sceneDrawer(scenario string) func() *display.List {
	doc := must(replays.Read("zone", strings.NewReader(scenario)))
	h := history.New(doc, doc.Settings.Engine, 0)
	h.Seek(20)
	scene := view.Scene{RunView: view.CaptureRun(h, view.Focus{}, ""), Span: view.NewSpan(0, 199), Layers: view.AllLayers(), Interactive: true, Playing: true}
	var list display.List
	var renderer render.Renderer
	return func() *display.List {
		list.Reset(display.V(1280, 800), 1)
		layout := render.NewLayout(&list, render.Panels{Right: true, Bottom: true, Legend: true})
		scene.Camera, scene.Pointer = view.FitCamera(doc.InitialBounds, layout.Viewports()[0]), layout.Canvas.Centre()
		renderer.DrawWithTitle(&list, &scene, layout, doc.Title)
		return &list
	}
}

func benchWindow() []row {
	draw := sceneDrawer(zoneScenario("players: 0.1"))
	took := measure(100, timed(func() {}, func() { draw() }))[0]
	rows := []row{{"display list, 10,000 in view", ms(took)}}

	var blank, empty, full time.Duration
	out, err := exec.Command("xvfb-run", "-a", "-s", "-screen 0 1280x800x24", must(os.Executable()), frameRateCommand).Output()
	if err == nil {
		_, err = fmt.Sscan(string(out), &blank, &empty, &full)
	}
	if err != nil {
		return append(rows, row{what: "frame rate", measured: fmt.Sprint("not measured, which needs xvfb-run: ", err)})
	}
	perSecond := func(d time.Duration) float64 { return ratio(time.Second, d) }
	return append(rows, row{
		"frame rate, 10,000 in view, under software GL",
		fmt.Sprintf("%.2f× an empty window's: %.0f a second; %.0f with no entities, and %.0f with nothing drawn at all", ratio(empty, full), perSecond(full), perSecond(empty), perSecond(blank)),
	})
}

// frameRateCommand runs the part that needs a display, in a process that has one.
const frameRateCommand = "frame-rate"

// frameTimer draws several pictures in turn, as fast as it can, and measures the time spent on
// each.
type frameTimer struct {
	pictures []func() *display.List
	spent    []time.Duration
	painter  screen.Painter
	frames   int
	last     time.Time
}

const framesPerTurn = 40

func (g *frameTimer) Update() error {
	if g.frames >= (rounds+1)*len(g.pictures)*framesPerTurn {
		return ebiten.Termination
	}
	return nil
}

func (g *frameTimer) Draw(dst *ebiten.Image) {
	// A frame is painted after Draw returns, so its cost is the time until the next call.
	if turn := (g.frames - 1) / framesPerTurn; turn >= len(g.pictures) {
		g.spent[turn%len(g.pictures)] += time.Since(g.last)
	}
	g.last = time.Now()
	g.painter.Paint(dst, g.pictures[g.frames/framesPerTurn%len(g.pictures)]().Ops)
	g.frames++
}

func (*frameTimer) Layout(width, height int) (int, int) { return width, height }

func printFrameTimes() {
	blank := func() *display.List { return &display.List{} }
	g := &frameTimer{pictures: []func() *display.List{blank, sceneDrawer("ticks: 200"), sceneDrawer(zoneScenario("players: 0.1"))}, spent: make([]time.Duration, 3)}
	ebiten.SetWindowSize(1280, 800)
	ebiten.SetVsyncEnabled(false)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
	for _, d := range g.spent {
		fmt.Println(int64(d / rounds / framesPerTurn))
	}
}
