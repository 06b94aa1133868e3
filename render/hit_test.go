package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/render/internal/panel"
	"aoiviz/render/internal/widget"
	"aoiviz/replays"
)

// raceScene is a window on a tick when two workers race, with a door in view.
func raceScene(t *testing.T) (*view.Scene, *display.List, Layout) {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(`
sync: {strategy: naive, workers: 2, schedule: lockstep}
entities: [{id: hero, player: true}, {id: wolf, at: [100, 0]}]
walls: [{id: gate, door: true, from: [0, 30], to: [40, 30]}]
script: [{tick: 1, entity: hero, place: [25, 0]}, {tick: 1, entity: wolf, place: [99, 0]}]`))
	if err != nil {
		t.Fatal(err)
	}
	h := history.New(doc, doc.Settings.Engine, 0)
	h.Seek(1)
	list := &display.List{}
	list.Reset(display.V(1280, 800), 1)
	layout := NewLayout(list, Panels{Right: true, Bottom: true})
	return &view.Scene{
		RunView: view.CaptureRun(h, view.Focus{Observer: "hero", Subject: "wolf", Selected: "hero"}, ""),
		Camera:  view.FitCamera(doc.InitialBounds, layout.Canvas), Span: view.NewSpan(0, 10), Layers: view.AllLayers(), Interactive: true,
	}, list, layout
}

func hitAt(s *view.Scene, list *display.List, layout Layout, pointer display.Vec) view.Hit {
	list.Reset(list.Bounds.Max, 1)
	s.Pointer = pointer
	return new(Renderer).Draw(list, s, layout)
}

func TestControlsReportTheirIntents(t *testing.T) {
	scene, list, layout := raceScene(t)
	onCanvas := func(xCm, yCm float64) display.Vec { return scene.Camera.Project(xCm, yCm, layout.Canvas) }
	right, bottom := layout.Right.Min, layout.Bottom.Min
	for name, test := range map[string]struct {
		pointer       display.Vec
		click, scroll string // how each intent starts, in Go syntax
	}{
		"ground":      {onCanvas(6000, -500), "<nil>", "view.ZoomCanvas"},
		"entity":      {onCanvas(9900, 0), `view.PickEntity{ID:"wolf"}`, "view.ZoomCanvas"},
		"door":        {onCanvas(2000, 3000), `view.SetDoor{ID:"gate", Open:true}`, "view.ZoomCanvas"},
		"pin":         {right.Add(display.V(30, 310)), "view.PinExpectation{Sees:true}", `view.ScrollList{List:"findings"`},
		"finding":     {right.Add(display.V(100, 380)), `view.JumpTo{Tick:1, Observer:"hero", Subject:"wolf"`, `view.ScrollList{List:"findings"`},
		"filter":      {bottom.Add(display.V(20, 16)), "view.ToggleFilter", "view.ZoomTimeline"},
		"track":       {bottom.Add(display.V(500, 16)), "view.Scrub", "view.ZoomTimeline"},
		"worker":      {bottom.Add(display.V(780, 70)), "view.SelectWorker{Worker:1}", "view.StepThroughTick"},
		"worker step": {bottom.Add(display.V(880, 41)), "view.SelectWorkerStep{Step:1}", "view.StepThroughTick"},
	} {
		hit := hitAt(scene, list, layout, test.pointer)
		click, scroll := fmt.Sprintf("%#v", hit.Click), fmt.Sprintf("%#v", hit.Scroll)
		if !strings.HasPrefix(click, test.click) || !strings.HasPrefix(scroll, test.scroll) {
			t.Errorf("%s: got %s and %s, want %s and %s", name, click, scroll, test.click, test.scroll)
		}
	}

	scene.Interactive = false
	if hit := hitAt(scene, list, layout, onCanvas(9900, 0)); hit != (view.Hit{}) {
		t.Errorf("a scene that is not interactive reports %+v", hit)
	}
}

func TestANewPanelNeedsOnlyItsRow(t *testing.T) {
	original := panel.All
	t.Cleanup(func() { panel.All = original })
	var area display.Rect
	panel.All = append(slices.Clone(original), panel.Panel{Name: "new", Side: panel.Right, Size: 320, Share: 0.25,
		Draw: func(dc *widget.Context, r display.Rect) {
			area = r
			dc.Tooltip(r, "the new panel")
		}})

	scene, list, layout := raceScene(t)
	hit := hitAt(scene, list, layout, display.V(1200, 600))
	if want := display.R(960, 471, 320, 145); area != want || hit.Tip != "the new panel" {
		t.Errorf("the panel is at %v, want %v, and the tooltip is %q", area, want, hit.Tip)
	}
	if !slices.Contains(PanelNames(), "new") {
		t.Errorf("--panels accepts only %v", PanelNames())
	}
}
