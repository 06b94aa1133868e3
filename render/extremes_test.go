package render

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/replays"
)

func drawYAML(t *testing.T, text string, opts ExportOptions) *display.List {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	list, err := DrawTick(doc, opts, func(int, int) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// wantBoundedPaintCost holds a list to a bound on what painting it costs, whatever the scene.
func wantBoundedPaintCost(t *testing.T, l *display.List) {
	t.Helper()
	const maxOps, maxOverdraw = 12000, 150
	painted := 0.0
	for _, op := range l.Ops {
		if op.Kind != display.KindPolygon && op.Kind != display.KindRibbon {
			continue
		}
		box := display.Bounds(op.Points)
		if reach := box.Max.Sub(box.Min).Len(); !(reach < 1e5) {
			t.Fatalf("a shape spans %v", box)
		}
		painted += box.Intersect(l.Bounds).Area()
	}
	if overdraw := painted / l.Bounds.Area(); len(l.Ops) > maxOps || overdraw > maxOverdraw {
		t.Errorf("%d ops, and %.0f coats of paint", len(l.Ops), overdraw)
	}
}

func TestExtremeScenesCostNoMoreToPaint(t *testing.T) {
	const start = "ticks: 1\nsolver: {enabled: false}\noracle: {enabled: false}\n"
	const hero = start + "entities: [{id: hero, player: true}]\n"
	long := strings.Repeat("x", 10000)
	for name, text := range map[string]string{
		"far apart":     start + "entities: [{id: hero, player: true, at: [-1e7, -1e7]}, {id: wolf, at: [1e7, 1e7]}]",
		"a vast sphere": start + "entities: [{id: hero, player: true}, {id: moon, at: [5000020, 0], shape: {kind: sphere, radius: 5e6}}]",
		"tiny cells":    hero + "grid: {cell: 0.06}",
		"many giants":   hero + "crowds: [{count: 1000, area: [-9, -9, 9, 9], players: 0, shape: {kind: sphere, radius: 100}}]",
		"many shadows":  hero + "walls: [" + strings.Repeat("{from: [-40, 1], to: [40, 1]}, ", 3000) + "]",
		"a multitude":   start + "entities: [{id: hero, player: true, at: [1e5, 0]}]\ncrowds: [{count: 13000, area: [0, 0, 9000, 9000], players: 0}]",
		"long names":    start + fmt.Sprintf("title: %s\nentities: [{id: %.1000[1]s, player: true}]\nscript: [{tick: 0, caption: %[1]s}]", long),
		"late ticks":    "tick,id,x,y\n9007199254740990,a,0,0\n9007199254740991,a,1,0\n",
		"one late tick": "tick,id,x,y\n9007199254740990,a,0,0\n",
	} {
		t.Run(name, func(t *testing.T) {
			wantBoundedPaintCost(t, drawYAML(t, text, ExportOptions{Size: image.Pt(960, 540)}))
		})
	}
}

func TestPanelsWithNoRoom(t *testing.T) {
	all := &Panels{Right: true, Bottom: true, Legend: true}
	for _, size := range []image.Point{{64, 64}, {100, 400}, {130, 130}, {221, 250}, {330, 300}, {4000, 64}} {
		wantBoundedPaintCost(t, drawYAML(t, "{ticks: 1, entities: [{id: hero, player: true}]}", ExportOptions{Size: size, Panels: all, Comparison: new(ranges.B)}))
	}
}
