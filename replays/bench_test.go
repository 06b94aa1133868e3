package replays_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"aoiviz/internal/history"
	"aoiviz/internal/testutil/peakmem"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

// BenchmarkAnHourRecorded takes some minutes to make its file.
func BenchmarkAnHourRecorded(b *testing.B) {
	const ticks, crowd = 3600 * 20, 1000
	doc, err := replaytest.Read(fmt.Sprintf("{ticks: %d, net: {enabled: false}, oracle: {enabled: false}, crowds: [{count: %d, area: [0, 0, 632, 632], players: 0.1}]}", ticks, crowd))
	if err != nil {
		b.Fatal(err)
	}
	name := filepath.Join(b.TempDir(), "hour.aoiv")
	file, err := os.Create(name)
	if err != nil || replays.Record(history.New(doc, doc.Settings.Engine, 0), file, 0, ticks-1, func(int, int) error { return nil }) != nil {
		b.Fatal("cannot record")
	}
	info, _ := file.Stat()

	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			if doc, err = replays.Open(name); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(info.Size())/ticks/crowd, "B/entity/tick")
	})
	b.Run("seek with the whole timeline", func(b *testing.B) {
		defer peakmem.MB(b)()
		h, rng, slowest := history.New(doc, doc.Settings.Engine, history.DefaultBudget), rand.New(rand.NewPCG(1, 1)), time.Duration(0)
		for h.RunAhead() {
			continue
		}
		for b.Loop() {
			start := time.Now()
			h.Seek(rng.IntN(ticks))
			slowest = max(slowest, time.Since(start))
		}
		b.ReportMetric(slowest.Seconds()*1e3, "slowest-ms")
	})
}
