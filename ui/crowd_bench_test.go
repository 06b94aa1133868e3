package ui

import (
	"os"
	"testing"
	"time"

	"aoiviz/replays"
	"aoiviz/ui/internal/files"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
)

// BenchmarkPlayCrowd shows one tick after another. Besides the time of a tick, it reports the longest time
// for which the window's own goroutine was busy with one frame, which is what a user feels as freezing.
func BenchmarkPlayCrowd(b *testing.B) {
	for name, crowd := range map[string]string{
		"siege": "{count: 1000, area: [-17.5, -17.5, 17.5, 17.5], speed: 5, players: 1}",
		"shard": "{count: 100000, area: [-3162, -3162, 3162, 3162], speed: 5, players: 0.1, shape: {kind: capsule, radius: 0.4, height: 1.8}}",
	} {
		b.Run(name, func(b *testing.B) {
			uitest.UseTempFolder(b)
			uitest.Must(b, os.WriteFile("scene.yaml", []byte("ticks: 2000\ncrowds: ["+crowd+"]"), 0o600))
			a := newApp(files.StartLoad("scene.yaml", replays.Options{}, nil), func(string) {})
			defer a.close()
			var longest time.Duration
			show := func() {
				for shown := false; !shown; time.Sleep(time.Millisecond) {
					start := time.Now()
					a.handleInput(input.State{})
					a.advance()
					if shown = a.files.Idle() && a.current().CaughtUp(); shown {
						a.draw()
					}
					longest = max(longest, time.Since(start))
				}
			}
			show()
			longest = 0
			for p := a.current().Playback(); b.Loop(); {
				p.PauseAt(p.Step() + 1)
				show()
			}
			b.ReportMetric(longest.Seconds()*1000, "longest-frame-ms")
		})
	}
}
