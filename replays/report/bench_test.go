package report_test

import (
	"testing"

	"aoiviz/replays"
	"aoiviz/replays/report"
)

// BenchmarkHotspot runs the whole chain on the heaviest bundled scenario.
func BenchmarkHotspot(b *testing.B) {
	doc, err := replays.OpenBundled("hotspot")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if c := report.RunCheck(doc, func(int, int) {}); !c.OK {
			b.Fatal(c)
		}
	}
}
