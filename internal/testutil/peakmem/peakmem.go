// Package peakmem measures memory in benchmarks.
package peakmem

import (
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

// MB starts to sample the memory of the process. The function that it returns stops
// the sampling, and reports the peak as a metric of the benchmark.
func MB(b *testing.B) (report func()) {
	debug.FreeOSMemory()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		samples, most := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}, uint64(0)
		for {
			metrics.Read(samples)
			most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(20 * time.Millisecond):
			}
		}
	}()
	return func() {
		close(done)
		b.ReportMetric(float64(<-peak)/1e6, "peak-MB")
	}
}
