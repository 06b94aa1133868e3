package poslog_test

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"aoiviz/internal/testutil/peakmem"
	"aoiviz/replays"
)

const crowd = 1000 // entities

// writeWalk writes a CSV log of a moving crowd, sorted by tick or by entity.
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
		_, _ = out.Write(append(row, '\n')) // Flush reports any error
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
