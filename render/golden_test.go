package render

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/raster"
	"aoiviz/replays"
)

var update = flag.Bool("update", false, "write the golden pictures in testdata, instead of comparing with them")

// golden is a picture of a bundled scenario. It is kept in testdata/NAME.png.
type golden struct {
	scenario string
	opts     ExportOptions
}

var goldens = map[string]golden{
	"race":    {"ghost-enter", ExportOptions{Size: image.Pt(720, 480)}},
	"compare": {"ghost-enter", ExportOptions{Size: image.Pt(640, 300), Comparison: new(ranges.A2)}},
	"sight":   {"door", ExportOptions{Size: image.Pt(480, 400), Subject: "giant", Tick: new(world.Tick(30))}},
	"cap":     {"cap", ExportOptions{Size: image.Pt(560, 410), Observer: "hero", Subject: "wolf", Tick: new(world.Tick(70))}},
	"height":  {"vertical", ExportOptions{Size: image.Pt(900, 540), Observer: "hero", Subject: "miner", Tick: new(world.Tick(20))}},
	"client":  {"reorder", ExportOptions{Size: image.Pt(880, 440), Mode: view.ModeClient, Tick: new(world.Tick(20))}},
	"solver":  {"solver", ExportOptions{Size: image.Pt(880, 480), Mode: view.ModeSolver, Tick: new(world.Tick(20))}},
}

func (g golden) draw(t *testing.T) *display.List {
	t.Helper()
	doc, err := replays.OpenBundled(g.scenario)
	if err != nil {
		t.Fatal(err)
	}
	doc.Title, doc.Cues = g.scenario, nil // so that rewording a scenario does not change its picture
	list, err := DrawTick(doc, g.opts, noProgress)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func noProgress(_, _ int) error { return nil }

func readGolden(t *testing.T, name string) image.Image {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".png"))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// compare returns an error if a picture differs visibly from the golden picture.
//
// CPUs round floating-point numbers differently. That changes antialiased edges slightly,
// and can move a glyph, a marker or an edge by one pixel. So a pixel matches if the other
// picture has a similar colour at that pixel or next to it, in both directions. A missing
// label, marker or line has no such colour nearby.
func compare(got, want image.Image) error {
	const maxUnmatched = 6
	if got.Bounds() != want.Bounds() {
		return fmt.Errorf("the picture covers %v, want %v", got.Bounds(), want.Bounds())
	}
	var unmatched int
	var area image.Rectangle
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			if p := image.Pt(x, y); !matchesNear(got, want, p) || !matchesNear(want, got, p) {
				unmatched++
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if unmatched > maxUnmatched {
		return fmt.Errorf("%d pixels differ, within %v", unmatched, area)
	}
	return nil
}

// matchesNear reports whether b has a colour like that of a at p, within one pixel of p.
func matchesNear(a, b image.Image, p image.Point) bool {
	const tolerance = 8 << 8 // 8 levels out of 255, in each channel
	similar := func(x, y uint32) bool { return max(x, y)-min(x, y) <= tolerance }
	r0, g0, b0, _ := a.At(p.X, p.Y).RGBA()
	offsets := []image.Point{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}
	return slices.ContainsFunc(offsets, func(o image.Point) bool {
		r1, g1, b1, _ := b.At(p.X+o.X, p.Y+o.Y).RGBA()
		return similar(r0, r1) && similar(g0, g1) && similar(b0, b1)
	})
}

// After a deliberate change, run "go test ./render -run GoldenPictures -update", and look
// at the new pictures before committing them.
func TestGoldenPictures(t *testing.T) {
	for name, g := range goldens {
		t.Run(name, func(t *testing.T) {
			list := g.draw(t)
			if *update {
				var file bytes.Buffer
				if err := WritePNG(&file, list); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(filepath.Join("testdata", name+".png"), file.Bytes(), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if err := compare(raster.Paint(list), readGolden(t, name)); err != nil {
				t.Errorf("%v; if the change is deliberate, run this test with -update", err)
			}
		})
	}
}

func TestGoldenComparisonAllowsOnlyRoundingErrors(t *testing.T) {
	g, want := goldens["race"], readGolden(t, "race")

	rounded := g.draw(t)
	for _, op := range rounded.Ops {
		for i := range op.Points {
			op.Points[i] = op.Points[i].Add(display.V(1e-3, -1e-3))
		}
	}
	if err := compare(raster.Paint(rounded), want); err != nil {
		t.Errorf("with rounding errors: %v", err)
	}

	// The title is drawn last, with one op for each letter.
	oneLetterLess := g.draw(t)
	first := len(oneLetterLess.Ops) - len(g.scenario)
	oneLetterLess.Ops = slices.Delete(oneLetterLess.Ops, first, first+1)
	if compare(raster.Paint(oneLetterLess), want) == nil {
		t.Error("a missing letter was not noticed")
	}

	for _, layer := range []view.Layer{view.LayerCells, view.LayerRange, view.LayerRings, view.LayerFindings, view.LayerLabels} {
		g.opts.Layers = new(view.AllLayers())
		g.opts.Layers[layer] = false
		if compare(raster.Paint(g.draw(t)), want) == nil {
			t.Errorf("the missing layer %q was not noticed", layer)
		}
	}
}
