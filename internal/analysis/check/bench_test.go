package check_test

import (
	"strings"
	"testing"

	"aoiviz/internal/analysis/check"
	"aoiviz/replays"
)

// BenchmarkCheck runs every stage of the engine, for profiling.
func BenchmarkCheck(b *testing.B) {
	const zone = "ticks: 500\ncrowds: [{count: 10000, area: [-1000, -1000, 1000, 1000], speed: 5, "
	for name, scenario := range map[string]string{
		"points":   zone + "players: 1}]\noracle: {enabled: false}\nnet: {enabled: false}",
		"capsules": zone + "players: 0.1, shape: {kind: capsule}}]",
		"siege":    "ticks: 20\ncrowds: [{count: 1000, area: [-17.5, -17.5, 17.5, 17.5], speed: 5, players: 1}]",
		"shard":    "ticks: 40\ncrowds: [{count: 100000, area: [-3162.5, -3162.5, 3162.5, 3162.5], speed: 5, players: 0.1, shape: {kind: capsule, radius: 0.4, height: 1.8}}]",
		"market":   "ticks: 100\ncrowds: [{count: 500, area: [-40, -40, 40, 40], speed: 2, players: 0.3}]",
	} {
		b.Run(name, func(b *testing.B) {
			doc, err := replays.Read(name, strings.NewReader(scenario))
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if c := check.Run(doc, func(int, int) {}); !c.OK {
					b.Fatal(c)
				}
			}
		})
	}
}
