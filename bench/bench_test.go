package main

import "testing"

// BenchmarkOurs runs one workload alone, for a profile.
func BenchmarkOurs(b *testing.B) {
	for name, build := range map[string]func() runner{
		"zone":      func() runner { return zoneRunner(sparse(10_000), newOurs) },
		"small":     func() runner { return zoneRunner(sparse(1000), newOurs) },
		"large":     func() runner { return zoneRunner(sparse(100_000), newOurs) },
		"hotspot":   func() runner { return zoneRunner(hotspot(), newOurs) },
		"teleports": func() runner { return zoneRunner(sparse(10_000).withTeleports(100), newOurs) },
		"rules":     func() runner { return zoneRunner(sparse(10_000).withRules(), newOurs) },
		"crush":     func() runner { return crushRunner(newCrush(ours(1))) },
	} {
		b.Run(name, func(b *testing.B) {
			run, total := build(), 0.0
			runTicks(20, run)
			for b.Loop() {
				total += run().Seconds()
			}
			b.ReportMetric(1000*total/float64(b.N), "ms/tick")
		})
	}
}
