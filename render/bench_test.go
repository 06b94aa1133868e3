package render

import (
	"fmt"
	"image"
	"io"
	"testing"

	"aoiviz/internal/peak"
	"aoiviz/replays"
	"aoiviz/replays/history"
)

func BenchmarkFilmingTheTour(b *testing.B) {
	for _, ticks := range []int{200, 2000} {
		b.Run(fmt.Sprint(ticks, "ticks"), func(b *testing.B) {
			doc, err := replays.OpenBundled("tour")
			if err != nil {
				b.Fatal(err)
			}
			shot, unwatched := Shot{Size: image.Pt(960, 540)}, func(int, int) error { return nil }
			defer peak.MB(b)()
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
