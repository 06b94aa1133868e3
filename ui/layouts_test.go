package ui

import (
	"reflect"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/uitest"
	"aoiviz/ui/internal/workspace"
)

func TestTheFilePicksTheFirstLayout(t *testing.T) {
	for text, want := range map[string]workspace.Layout{
		uitest.Couple: workspace.DesignLayout,
		uitest.Couple + "sync: {strategy: naive}":                          workspace.SyncLayout,
		"tick,id,x,y\n1,a,0,0\n":                                           workspace.SyncLayout,
		"tick,id,x,y,event,observer,subject\n0,a,0,0,,,\n0,,,,leave,a,b\n": workspace.ServerLayout,
	} {
		if got := uitest.New(t).Open(text).Layout(); got != want {
			t.Errorf("%q opens in layout %d, want %d", text, got, want)
		}
	}
}

func TestTheMapHasTheRoomAndStaysWhereItIs(t *testing.T) {
	d := openScene(t, uitest.Couple)
	w := d.current()
	origin, focus := w.Viewport().ToScreen(geom.Point{}), w.Selection().Focus()
	for _, key := range []string{"Ctrl-2", "Ctrl-3", "Ctrl-1", "B", "B", "Tab", "Tab", "F2"} {
		d.keys(key)
		if share := d.layout.Canvas.Area() / (defaultWidth * defaultHeight); share < 0.6 && !d.settingsOpen {
			t.Errorf("after %s, the map has %.3f of the window", key, share)
		}
		if at := w.Viewport().ToScreen(geom.Point{}); at.Sub(origin).Len() > 1e-6 || !reflect.DeepEqual(w.Selection().Focus(), focus) {
			t.Errorf("after %s, the origin has moved from %v to %v, and the focus is %+v", key, origin, at, w.Selection().Focus())
		}
	}
}

func TestASideResizesAndFoldsByItsEdge(t *testing.T) {
	d := openScene(t, uitest.Couple)
	d.drag(display.V(defaultWidth-rightWidth+2, 300), display.V(900, 300))
	if got := d.layout.Canvas.Width(); got != 900 {
		t.Fatalf("the canvas is %v wide, want 900", got)
	}
	d.drag(display.V(902, 300), display.V(defaultWidth-10, 300))
	if got := d.layout.Canvas.Width(); got != defaultWidth {
		t.Fatalf("with the side folded, the canvas is %v wide", got)
	}
	d.click(display.V(1210, 19)) // the side's switch
	if got := d.layout.Canvas.Width(); got != 900 {
		t.Errorf("with the side unfolded, the canvas is %v wide, want 900", got)
	}
}

func TestTheWindowFitsTheScreen(t *testing.T) {
	for screen, want := range map[[2]int][2]int{{1366, 768}: {1280, 680}, {1024, 768}: {1024, 680}, {1920, 1080}: {1280, 800}} {
		if width, height := initialSize(screen[0], screen[1]); [2]int{width, height} != want {
			t.Errorf("on a screen of %v, the window is %d×%d, want %v", screen, width, height, want)
		}
	}
}
