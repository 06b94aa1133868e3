package render

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/render/internal/raster"
	"aoiviz/replays"
)

func TestTheFindingColourIsForFindingsOnly(t *testing.T) {
	for _, name := range replays.BundledNames() {
		doc, err := replays.OpenBundled(name)
		if err != nil {
			t.Fatal(err)
		}
		list, err := DrawTick(doc, ExportOptions{Size: image.Pt(960, 540)}, noProgress)
		if err != nil {
			t.Fatal(err)
		}
		picture, orange := raster.Paint(list), 0
		for i := 0; i < len(picture.Pix); i += 4 {
			if p := picture.Pix[i:]; (color.NRGBA{p[0], p[1], p[2], p[3]}) == assets.Finding {
				orange++
			} else if p[3] != 0xff {
				t.Fatalf("%s has a transparent pixel at index %d", name, i/4)
			}
		}
		const inTheLegend = 8
		if races := strings.HasSuffix(name, "-enter") || name == "wrong-hit" || name == "server-log"; races != (orange > inTheLegend) {
			t.Errorf("%s has %d pixels of the finding colour", name, orange)
		}
	}
}

func TestRingsAreWhereTheRadiiAreAtAnyZoom(t *testing.T) {
	snap := captureStep(t, "entities: [{id: hero, player: true}]", 0)
	var list display.List
	for _, reachCm := range []int32{8000, 300, 10} {
		list.Reset(display.V(600, 400), 1)
		layout := NewLayout(&list, Panels{})
		onEnter, inBand := geom.Point{X: 3000, Y: 4000}, geom.Point{X: 3000 + reachCm/40 + 2, Y: 4000 + reachCm/40 + 2}
		s := view.Scene{RunView: view.RunView{Snapshot: snap}, Camera: view.FitCamera(geom.Around(onEnter, reachCm), layout.Viewports()[0]), Layers: view.Layers{view.LayerRings: true}}
		s.Camera.PointsPerCm = 150 / float64(reachCm)
		new(Renderer).Draw(&list, &s, layout)

		picture := raster.Paint(&list)
		pixel := func(p geom.Point) color.RGBA {
			v := s.Camera.ToScreen(p, layout.Viewports()[0])
			return picture.RGBAAt(int(v.X), int(v.Y))
		}
		if ring, band := pixel(onEnter), pixel(inBand); ring.B < 100 || band.R <= band.B {
			t.Errorf("view of %d cm: the ring is %v and the band %v", reachCm, ring, band)
		}
		if len(list.Ops) > 300 {
			t.Errorf("view of %d cm: %d ops, so shapes outside the view are drawn too", reachCm, len(list.Ops))
		}
	}
}

func TestTheIconIsAPlayerOnARoundedTile(t *testing.T) {
	icon := Icon(48)
	if middle, corner := icon.At(24, 24), icon.RGBAAt(0, 0); middle != color.RGBA(assets.Player) || corner.A != 0 {
		t.Errorf("the centre of the icon is %v, and its corner is %v", middle, corner)
	}
}

func captureStep(t *testing.T, scenario string, step int) *view.Snapshot {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(scenario))
	if err != nil {
		t.Fatal(err)
	}
	h := history.New(doc, doc.Settings.Engine, 0)
	h.Seek(step)
	return view.Capture(h, view.Focus{Observer: "hero", Subject: "wolf"})
}
