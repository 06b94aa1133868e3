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
	"aoiviz/internal/view"
	"aoiviz/replays"
)

func BenchmarkGIFExport(b *testing.B) {
	for _, ticks := range []int{200, 2000} {
		b.Run(fmt.Sprint(ticks, "ticks"), func(b *testing.B) {
			doc, err := replays.OpenBundled("tour")
			if err != nil {
				b.Fatal(err)
			}
			opts := ExportOptions{Size: image.Pt(960, 540)}
			defer peakmem.MB(b)()
			for b.Loop() {
				export, err := NewGIFExport(history.New(doc, doc.Settings.Engine, 0), opts, 0, ticks-1, noProgress)
				if err != nil || export.WriteGIF(io.Discard, opts.Size, export.MaxRate(), noProgress) != nil {
					b.Fatal("cannot write the GIF: ", err)
				}
			}
			b.ReportMetric(float64(b.N*ticks)/doc.Settings.Engine.Rate/b.Elapsed().Seconds(), "×play")
		})
	}
}

// BenchmarkBusyTimeline scrolls a timeline that has over a million events and many findings.
func BenchmarkBusyTimeline(b *testing.B) {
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
	scene, list := view.Scene{RunView: view.CaptureRun(h, view.Focus{}, ""), Span: view.NewSpan(0, 2000), Layers: view.AllLayers(), Interactive: true}, &display.List{}
	for b.Loop() {
		list.Reset(display.V(1280, 800), 1)
		layout := NewLayout(list, Panels{Bottom: true, Right: true, Only: []string{"timeline", "inspector"}})
		scene.Camera, scene.Pointer, scene.Span = view.FitCamera(doc.InitialBounds, layout.Viewports()[0]), layout.Bottom.Centre(), scene.Span.Shift(1e-4)
		new(Renderer).DrawWithTitle(list, &scene, layout, "")
	}
	b.ReportMetric(float64(scene.Timeline.Count(0, doc.Steps(), history.RangeEnter)+scene.Timeline.Count(0, doc.Steps(), history.RangeLeave)), "events")
	b.ReportMetric(float64(len(scene.Findings)), "findings")
}
