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

// BenchmarkTextForms reads the same rows in each form. Each line has a time of its own.
func BenchmarkTextForms(b *testing.B) {
	const rows = 500_000
	const patterns = `log.patterns:
  - match: '^\[(?P<time>[^\]]+)\]'
  - match: 'Actor (?P<id>\S+) Location X=(?P<x>\S+) Y=(?P<y>\S+)'
  - {match: 'Channel Open Conn=(?P<observer>\S+) Actor=(?P<subject>\S+)', event: enter}`
	for _, form := range []struct{ name, header, line, config string }{
		{"CSV", "tick,id,x,y\n", "%[3]d,unit%d,%.2f,%.2f\n", "rate: 20"},
		{"logfmt", "", "time=2026-12-25T10:03:%02d.%06dZ level=INFO msg=\"entity moved\" tick=%d id=unit%d x=%.2f y=%.2f\n", "rate: 20"},
		{"three patterns", "", "[2026.12.25-10.03.%02d:%06d][%3d]LogNet: Actor BP_Char_C_%d Location X=%.1f Y=%.1f Z=90.0\n", patterns},
	} {
		b.Run(form.name, func(b *testing.B) {
			text := []byte(form.header)
			for n := range rows {
				tick, id, micros := n/crowd, n%crowd, n/crowd*50_000+n%crowd
				text = fmt.Appendf(text, form.line, micros/1e6, micros%1e6, tick, id, float64((id*61+tick*17)%63200)/100, float64((id*3571+tick*13)%63200)/100)
			}
			name, overrides := filepath.Join(b.TempDir(), "log"), config(b, form.config)
			if err := os.WriteFile(name, text, 0o666); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if doc, err := replays.Open(name, overrides...); err != nil || doc.Steps() != rows/crowd {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "lines/s")
		})
	}
}
