package render

import (
	"fmt"
	"image"
	"io"
	"strings"
	"testing"

	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/testutil/peakmem"
	"aoiviz/replays"
)

func BenchmarkFilmingTheTour(b *testing.B) {
	for _, ticks := range []int{200, 2000} {
		b.Run(fmt.Sprint(ticks, "ticks"), func(b *testing.B) {
			doc, err := replays.OpenBundled("tour")
			if err != nil {
				b.Fatal(err)
			}
			shot, unwatched := Shot{Size: image.Pt(960, 540)}, func(int, int) error { return nil }
			defer peakmem.MB(b)()
			for b.Loop() {
				film, err := NewFilm(history.New(doc, doc.Settings.Engine, 0), shot, 0, ticks-1, unwatched)
				if err != nil || film.Write(io.Discard, shot.Size, film.Rate(), unwatched) != nil {
					b.Fatal("cannot film it: ", err)
				}
			}
			b.ReportMetric(float64(b.N*ticks)/doc.Settings.Engine.Rate/b.Elapsed().Seconds(), "×play")
		})
	}
}

// BenchmarkABusyTimeline scrolls one with over a million events and many findings.
func BenchmarkABusyTimeline(b *testing.B) {
	doc, err := replays.Read("busy", strings.NewReader(`
ticks: 3000
sync: {strategy: naive}
net: {enabled: false}
crowds: [{count: 300, area: [-150, -150, 150, 150], speed: 20, players: 1}]`))
	if err != nil {
		b.Fatal(err)
	}
	h := history.New(doc, doc.Settings.Engine, 0)
	h.Seek(doc.Steps() - 1)
	scene, list := Scene{Side: Look(h, Focus{}, ""), Span: Whole(0, 2000), Layers: AllLayers(), Interactive: true}, &display.List{}
	for b.Loop() {
		list.Reset(display.V(1280, 800), 1)
		layout := Dock(list, Panels{Timeline: true, Inspector: true}, "")
		scene.Camera, scene.Pointer, scene.Span = Fit(doc.InitialBounds, layout.Views()[0]), layout.Track().Centre(), scene.Span.Shift(1e-4)
		scene.Print(list, layout, "")
	}
	b.ReportMetric(float64(scene.Timeline.Count(0, doc.Steps(), history.RangeEnter)+scene.Timeline.Count(0, doc.Steps(), history.RangeLeave)), "events")
	b.ReportMetric(float64(len(scene.Findings)), "findings")
}
