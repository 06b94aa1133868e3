package ranges

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// The benchmark's world: one entity in each cell, and a quarter of them are players.
const benchSide, benchEntities = 64, 64 * 64

// BenchmarkMoves has goroutines make one-cell moves as fast as they can, each with
// its own entities. It measures every strategy, and one shared grid under one mutex.
// Latency is the time from the start of a move to its last event or write.
//
// The handler does nothing. That favours the mutex, which would be held while a real
// handler ran. B scans once for every ten moves of each entity.
func BenchmarkMoves(b *testing.B) {
	for _, goroutines := range []int{1, 2, 4, 8} {
		var mutexRate float64
		run := func(name string, build func(Config) (threads []thread, move func(thread, action))) {
			b.Run(fmt.Sprintf("goroutines=%d/%s", goroutines, name), func(b *testing.B) {
				config := DefaultConfig()
				config.Schedule, config.Workers = Threads, goroutines
				threads, move := build(config)
				latencies := runMoves(b, threads, move)

				rate := float64(b.N) / b.Elapsed().Seconds()
				if name == "mutex" {
					mutexRate = rate
				}
				b.ReportMetric(rate, "moves/s")
				b.ReportMetric(float64(latencies[len(latencies)*99/100])/1e3, "p99-µs")
				if mutexRate > 0 {
					b.ReportMetric(rate/mutexRate, "×mutex")
				}
			})
		}
		run("mutex", oneMutex)
		for _, strategy := range Strategies() {
			run(strategy.String(), func(config Config) ([]thread, func(thread, action)) {
				config.Strategy = strategy
				return benchThreads(config), func(t thread, a action) {
					for _, w := range t {
						w.relocate(a)
					}
				}
			})
		}
	}
}

// oneMutex is the baseline: the same grid and events, with no replicas.
func oneMutex(config Config) ([]thread, func(thread, action)) {
	threads := make([]thread, config.Workers)
	config.Workers, config.Schedule = 1, Lockstep
	w := benchThreads(config)[0][0]
	var mu sync.Mutex
	return threads, func(_ thread, a action) {
		mu.Lock()
		defer mu.Unlock()
		w.fire(a, w.emit)
		w.replica().Place(a.entity, a.to)
	}
}

func startPlacement(slot int) grid.Placement {
	return grid.Placement{Present: true, Player: slot*7/4%4 == 0, Cell: grid.Cell{X: int32(slot % benchSide), Y: int32(slot / benchSide)}}
}

func benchThreads(config Config) []thread {
	threads := make([]thread, config.Workers)
	var spawns []task
	for slot := range benchEntities {
		spawns = append(spawns, task{action: action{entity: world.Slot(slot), to: startPlacement(slot)}})
	}
	for _, ch := range newChannels(config, grid.Rule(config.Rule(5500)), nopListener{}) {
		ch.pairs.grow(benchEntities)
		ch.runSequentially(slices.Values(spawns))
		for i, w := range ch.workers {
			threads[i] = append(threads[i], w)
		}
	}
	for _, t := range threads {
		t.bind()
	}
	return threads
}

// runMoves makes b.N moves, and returns their latencies in ascending order.
func runMoves(b *testing.B, threads []thread, move func(thread, action)) []time.Duration {
	var (
		running   sync.WaitGroup
		busy      atomic.Int32
		latencies = make([]time.Duration, b.N)
	)
	busy.Store(int32(len(threads)))
	b.ResetTimer()
	for i, t := range threads {
		running.Go(func() {
			rng, placed := rand.New(rand.NewPCG(1, uint64(i))), make([]grid.Placement, benchEntities)
			for n := i; n < b.N; n += len(threads) {
				slot, pass := n%benchEntities, n/benchEntities
				a := action{entity: world.Slot(slot), from: startPlacement(slot), to: startPlacement(slot)}
				if pass%2 == 0 {
					a.to.Cell.X += 2*rng.Int32N(2) - 1
				} else {
					a.from = placed[slot]
				}
				start := time.Now()
				move(t, a)
				latencies[n], placed[slot] = time.Since(start), a.to
				if len(t) > 0 && len(t[Visual].channel.scanners) > 0 && pass%10 == 9 {
					t[Visual].channel.scanners[i].scan(a.entity, converged{})
				}
			}
			for busy.Add(-1); busy.Load() > 0; time.Sleep(idleSleep) {
				t.idle()
			}
		})
	}
	running.Wait()
	b.StopTimer()
	slices.Sort(latencies)
	return latencies
}

type nopListener struct{}

func (nopListener) events([]Event)        {}
func (nopListener) suppressed(Event)      {}
func (nopListener) relocation(Relocation) {}
func (nopListener) step(Step)             {}
