package replays_test

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"aoiviz/internal/history"
	"aoiviz/internal/testutil/peakmem"
	"aoiviz/replays"
)

const crowd = 1000

// writeWalk writes a CSV of a crowd, in order of time or else of entity.
func writeWalk(tb testing.TB, ticks int, byEntity bool) string {
	name := filepath.Join(tb.TempDir(), "walk.csv")
	file, err := os.Create(name)
	if err != nil {
		tb.Fatal(err)
	}
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, "tick,id,x,y")
	for n := range ticks * crowd {
		tick, id := n/crowd, n%crowd
		if byEntity {
			tick, id = n%ticks, n/ticks
		}
		row := strconv.AppendInt(append(strconv.AppendInt(out.AvailableBuffer(), int64(tick), 10), ",unit"...), int64(id), 10)
		for _, cm := range []int{id*61 + tick*17, id*3571 + tick*13} {
			row = strconv.AppendFloat(append(row, ','), float64(cm%63200-31600)/100, 'f', 2, 64)
		}
		_, _ = out.Write(append(row, '\n')) // Flush reports it
	}
	if out.Flush() != nil || file.Close() != nil {
		tb.Fatal("cannot write the log")
	}
	return name
}

func BenchmarkReadingALog(b *testing.B) {
	for _, c := range []struct {
		millions int
		byEntity bool
	}{{1, false}, {10, false}, {100, false}, {10, true}} {
		b.Run(fmt.Sprintf("%dM rows, by entity %t", c.millions, c.byEntity), func(b *testing.B) {
			name := writeWalk(b, c.millions*1000, c.byEntity)
			defer peakmem.MB(b)()
			for b.Loop() {
				if _, err := replays.Open(name); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(c.millions*b.N)/b.Elapsed().Seconds(), "Mrows/s")
		})
	}
}

// BenchmarkAnHourRecorded takes some minutes to make its file.
func BenchmarkAnHourRecorded(b *testing.B) {
	const ticks = 3600 * 20
	doc, err := read(fmt.Sprintf("{ticks: %d, net: {enabled: false}, oracle: {enabled: false}, crowds: [{count: %d, area: [0, 0, 632, 632], players: 0.1}]}", ticks, crowd))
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
