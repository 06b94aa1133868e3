package render

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/render/internal/raster"
	"aoiviz/replays"
)

func drawYAML(t *testing.T, text string, opts ExportOptions) *display.List {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	list, err := DrawTick(doc, opts, noProgress)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// wantBoundedPaintCost checks that a list has few operations and little overdraw.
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
		t.Errorf("the list has %d ops, and paints each pixel %.0f times", len(l.Ops), overdraw)
	}
}

// hasObserverMarker looks for a solid 7×7 square of the observer's colour. Only the
// observer's marker is that large; its rings and labels are thin.
func hasObserverMarker(picture *image.RGBA, area image.Rectangle) bool {
	const side = 7
	for y := area.Min.Y; y < area.Max.Y-side; y++ {
		for x := area.Min.X; x < area.Max.X-side; x++ {
			solid := 0
			for solid < side*side && picture.RGBAAt(x+solid%side, y+solid/side) == color.RGBA(assets.Player) {
				solid++
			}
			if solid == side*side {
				return true
			}
		}
	}
	return false
}

func TestExtremeScenesShowTheObserverAtABoundedCost(t *testing.T) {
	const start = "ticks: 1\nsolver: {enabled: false}\noracle: {enabled: false}\n"
	const hero = start + "entities: [{id: hero, player: true}]\n"
	long := strings.Repeat("x", 10000)
	for name, text := range map[string]string{
		"far apart":     start + "entities: [{id: hero, player: true, at: [-1e7, -1e7]}, {id: wolf, at: [1e7, 1e7]}]",
		"a vast sphere": start + "entities: [{id: hero, player: true}, {id: moon, at: [5000020, 0], shape: {kind: sphere, radius: 5e6}}]",
		"tiny cells":    hero + "grid: {cell: 0.06}",
		"many giants":   hero + "crowds: [{count: 1000, area: [-9, -9, 9, 9], players: 0, shape: {kind: sphere, radius: 100}}]",
		"many shadows":  hero + "walls: [" + strings.Repeat("{from: [-40, 1], to: [40, 1]}, ", 3000) + "]",
		"a huge crowd":  start + "entities: [{id: hero, player: true, at: [1e5, 0]}]\ncrowds: [{count: 13000, area: [0, 0, 9000, 9000], players: 0}]",
		"long names":    start + fmt.Sprintf("title: %s\nentities: [{id: %.1000[1]s, player: true}]\nscript: [{tick: 0, caption: %[1]s}]", long),
		"late ticks":    "tick,id,x,y\n9007199254740990,a,0,0\n9007199254740991,a,1,0\n",
		"one late tick": "tick,id,x,y\n9007199254740990,a,0,0\n",
	} {
		t.Run(name, func(t *testing.T) {
			list := drawYAML(t, text, ExportOptions{Size: image.Pt(960, 540)})
			wantBoundedPaintCost(t, list)
			if viewport := image.Rect(0, 38, 664, 332); !hasObserverMarker(raster.Paint(list), viewport) {
				t.Error("the canvas does not show the observer")
			}
		})
	}
}

func TestPanelsWithNoRoomStillFillThePicture(t *testing.T) {
	all := &Panels{Right: true, Bottom: true, Legend: true}
	for _, size := range []image.Point{{64, 64}, {100, 400}, {130, 130}, {221, 250}, {330, 300}, {4000, 64}} {
		list := drawYAML(t, "{ticks: 1, entities: [{id: hero, player: true}]}", ExportOptions{Size: size, Panels: all, Comparison: new(ranges.B)})
		wantBoundedPaintCost(t, list)
		if picture := raster.Paint(list); picture.Rect.Size() != size || !picture.Opaque() {
			t.Errorf("asked for %v: the picture is %v, and opaque is %v", size, picture.Rect.Size(), picture.Opaque())
		}
	}
}
