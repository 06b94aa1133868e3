package terrain

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
	"aoiviz/replays"
)

var testLevels = []struct{ name, path, up string }{
	{"yard", "../../../replays/bundled/yard.obj", "z"},
	{"dungeon", "../../../../shared/data/levels/dungeon.obj", "y"},
}

// openLevel draws a level to fit a viewport, and returns the Sight of the player that it opens with.
func openLevel(t testing.TB, path, up string, viewport display.Rect) (*document.Document, *Cache, Sight) {
	if _, err := os.Stat(path); err != nil {
		t.Skip("the real levels are not here")
	}
	doc, err := replays.Open(path, settings.Assign("test", settings.LevelUp, up),
		settings.Assign("test", settings.Enter, "500"), settings.Assign("test", settings.Leave, "500")) // so that only sight decides
	if err != nil {
		t.Fatal(err)
	}
	config, cache := doc.Settings.Engine, &Cache{}
	w := engine.New(config).Step(0, doc.Commands(0)).World
	at := w.Bodies[0].Pos
	cache.Picture(Params{
		Level: w.Level, Camera: view.FitCamera(doc.InitialBounds, viewport), Size: image.Pt(int(viewport.Width()), int(viewport.Height())), SliceCm: float64(at.Z + 200),
	})
	return doc, cache, Sight{Observer: at, EyeCm: config.Interest.EyeCm, CellPixels: 2}
}

// The engine judges a subject at each of many cells, and the shadow there must match its verdict.
func TestShadowsAgreeWithTheSightStage(t *testing.T) {
	for _, l := range testLevels {
		t.Run(l.name, func(t *testing.T) {
			doc, cache, sight := openLevel(t, l.path, l.up, display.R(0, 0, 900, 700))
			rng, counts := rand.New(rand.NewPCG(3, 4)), map[string]int{}
			for range 8 {
				sight.Observer = compareWithEngine(t, doc, cache, sight, rng, counts)
			}
			// Subjects stand on whole centimetres, so one at the very edge of a shadow may differ.
			if counts["dark"] < 200 || counts["lit"] < 200 || counts["wrong"]*300 > counts["dark"]+counts["lit"] {
				t.Errorf("%v", counts)
			}
			t.Log(counts)
		})
	}
}

// compareWithEngine counts the cells that are dark, lit and wrong. It returns another place on the floor.
func compareWithEngine(t *testing.T, doc *document.Document, cache *Cache, sight Sight, rng *rand.Rand, counts map[string]int) (last geom.Point) {
	picture, pixels := cache.Shadows(sight)
	camera, viewport := cache.params.Camera, display.R(0, 0, float64(cache.params.Size.X), float64(cache.params.Size.Y))
	var text strings.Builder
	add := func(id string, p geom.Point) {
		fmt.Fprintf(&text, "- {id: %s, player: %t, at: [%s, %s, %s]}\n", id, id == "hero", geom.FormatMetres(p.X), geom.FormatMetres(p.Y), geom.FormatMetres(p.Z))
	}
	add("hero", sight.Observer)
	var dark []bool
	for len(dark) < 500 {
		cell := image.Pt(rng.IntN(picture.Rect.Dx()), rng.IntN(picture.Rect.Dy()))
		pixel := pixels.Min.Add(cell.Mul(2)).Add(image.Pt(1, 1))
		floor := cache.texels[pixel.Y*cache.params.Size.X+pixel.X]
		x, y := camera.Unproject(display.V(float64(pixel.X)+0.5, float64(pixel.Y)+0.5), viewport)
		at, isDark := geom.Vec{X: x, Y: y, Z: float64(floor.zCm)}, picture.RGBAAt(cell.X, cell.Y).A > 0
		if floor.light > 0 {
			last, dark = at.Point(), append(dark, isDark)
			add(fmt.Sprint("s", len(dark)), last)
		} else if isDark {
			t.Fatalf("there is a shadow at %v, which has no floor", at)
		}
	}
	editable, _ := doc.Editable()
	scene, err := editable.Revise("entities:\n"+text.String(), doc.Settings)
	if err != nil {
		t.Fatal(err)
	}
	e := engine.New(scene.Settings.Engine)
	e.Step(0, scene.Commands(0))
	seen := e.Visible(0)
	for i, isDark := range dark {
		switch {
		case isDark == slices.Contains(seen, world.Slot(i+1)):
			counts["wrong"]++
		case isDark:
			counts["dark"]++
		default:
			counts["lit"]++
		}
	}
	return last
}

// BenchmarkShadowsWhileDragging moves the observer on every frame.
func BenchmarkShadowsWhileDragging(b *testing.B) {
	for _, l := range testLevels {
		b.Run(l.name, func(b *testing.B) {
			_, cache, sight := openLevel(b, l.path, l.up, display.R(0, 0, 1280, 800))
			start := sight.Observer
			for i := int64(0); b.Loop(); i++ {
				sight.Observer = start.Offset(i%20*5, 0)
				cache.Shadows(sight)
			}
		})
	}
}
