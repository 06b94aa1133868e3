package ranges_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

const reachCm = 5500

type channelPair struct {
	channel           ranges.Channel
	observer, subject int
}

// harness acts as a game server. It knows where each entity really is, and records
// the pairs that the Server has reported.
type harness struct {
	*ranges.Server[int]
	t      *testing.T
	config ranges.Config
	hook   func(ranges.Notice[int])

	truthMu sync.Mutex
	truth   map[int]ranges.Entity

	reportedMu sync.Mutex
	reported   map[channelPair]bool
	notices    int
	repeats    int
}

// underEveryStrategy runs a test under each strategy. Then it compares the reported
// pairs with the true pairs, and checks for leaked goroutines.
func underEveryStrategy(t *testing.T, workers int, test func(*harness)) {
	t.Helper()
	for _, strategy := range ranges.Strategies() {
		t.Run(strategy.String(), func(t *testing.T) {
			defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
			h := &harness{t: t, config: ranges.DefaultConfig(), truth: map[int]ranges.Entity{}, reported: map[channelPair]bool{}}
			h.config.Strategy, h.config.Workers, h.hook = strategy, workers, func(ranges.Notice[int]) {}
			h.Server = ranges.NewServer(h.config, reachCm, 4096, h.handle)
			test(h)
			h.flush()
			h.Scan()
			if err := h.Close(); err != nil {
				t.Error(err)
			}
			h.checkPromises()
		})
	}
}

func (h *harness) handle(n ranges.Notice[int]) {
	h.reportedMu.Lock()
	key := channelPair{n.Channel, n.Observer, n.Subject}
	if h.notices++; h.reported[key] == (n.Transition == world.Enter) {
		h.repeats++
	}
	if h.reported[key] = true; n.Transition == world.Leave {
		delete(h.reported, key)
	}
	h.reportedMu.Unlock()
	h.hook(n)
}

func (h *harness) flush() {
	if err := h.Flush(); err != nil {
		h.t.Error(err)
	}
}

// mutate makes one random change to an id, and reports false once the server is closed.
func (h *harness) mutate(id int, seed uint64) bool {
	rng := rand.New(rand.NewPCG(seed, uint64(id)))
	h.truthMu.Lock()
	defer h.truthMu.Unlock()
	e, alive := h.truth[id]
	e.Pos = geom.Point{X: rng.Int32N(40000) - 20000, Y: rng.Int32N(40000) - 20000}
	var err error
	switch choice := rng.IntN(12); {
	case !alive:
		e.Player, e.ExtentCm, alive = id%2 == 0, int32(id%5/4)*9000, true
		err = h.Spawn(id, e)
	case choice == 0:
		err, alive = h.Despawn(id), false
	case choice == 1:
		e.Region = world.Region(rng.IntN(2))
		err = h.Set(id, e)
	default:
		err = h.Move(id, e.Pos)
	}
	switch {
	case errors.Is(err, ranges.ErrClosed) || errors.Is(err, ranges.ErrFull):
	case err != nil:
		h.t.Error(err)
	case alive:
		h.truth[id] = e
	default:
		delete(h.truth, id)
	}
	return !errors.Is(err, ranges.ErrClosed)
}

func (h *harness) mutateAll(rounds, entities int) {
	for round := range rounds {
		for id := range entities {
			h.mutate(id, uint64(round))
		}
		if h.Scan(); round%2 == 1 {
			h.flush()
		}
	}
}

// checkPromises checks that each channel kept its strategy's promise.
func (h *harness) checkPromises() {
	rule := grid.Rule(h.config.Rule(reachCm))
	placed := func(e ranges.Entity) grid.Placement {
		return grid.Placement{Present: true, Player: e.Player, Space: grid.Space{Region: e.Region}, Cell: rule.CellOf(e.Pos), ExtentCm: e.ExtentCm}
	}
	want := map[channelPair]bool{}
	for c := range h.config.Strategy.Channels() {
		for a, observer := range h.truth {
			for b, subject := range h.truth {
				if a != b && rule.InRange(placed(observer), placed(subject)) {
					want[channelPair{ranges.Channel(c), a, b}] = true
				}
			}
		}
	}
	for pair := range h.reported {
		_, observer := h.truth[pair.observer]
		if _, subject := h.truth[pair.subject]; !observer || !subject {
			h.t.Fatalf("%+v outlives its entity", pair)
		}
	}
	if h.notices == 0 || h.config.Strategy != ranges.Naive && (h.repeats > 0 || !maps.Equal(h.reported, want)) {
		h.t.Errorf("%d notices, of which %d repeats, left %d pairs; want no repeats and %d pairs", h.notices, h.repeats, len(h.reported), len(want))
	}
}

func TestServerWithMoreWorkersThanCores(t *testing.T) {
	underEveryStrategy(t, ranges.MaxWorkers, func(h *harness) { h.mutateAll(8, 100) })
}

func TestServerSurvivesAHandlerThatMovesAndDespawns(t *testing.T) {
	underEveryStrategy(t, 4, func(h *harness) {
		var budget atomic.Int64
		budget.Store(3000)
		h.hook = func(n ranges.Notice[int]) {
			if left := budget.Add(-1); left > 0 {
				h.mutate([]int{n.Subject, n.Observer}[left%2], uint64(left))
			}
		}
		for budget.Load() > 0 {
			h.mutateAll(2, 60)
		}
	})
}

func TestServerSurvivesAHandlerThatPanics(t *testing.T) {
	underEveryStrategy(t, 4, func(h *harness) {
		var calls atomic.Int64
		h.hook = func(ranges.Notice[int]) {
			if n := calls.Add(1); n < 200 && n%3 == 0 {
				panic("no such loot table")
			}
		}
		for id := range 100 {
			h.mutate(id, 0)
		}
		if err := h.Flush(); err == nil || !strings.Contains(err.Error(), "no such loot table") {
			h.t.Errorf("Flush returned %v", err)
		}
		h.mutateAll(4, 100)
	})
}

func TestServerSurvivesAFullDepotWithOneSlowWorker(t *testing.T) {
	underEveryStrategy(t, 4, func(h *harness) {
		stuck, release := make(chan struct{}), make(chan struct{})
		hold := sync.OnceFunc(func() {
			close(stuck)
			<-release
		})
		h.hook = func(ranges.Notice[int]) { hold() }
		spawn := func(id int, e ranges.Entity) {
			if h.truth[id] = e; h.Spawn(id, e) != nil {
				h.t.Fatal("refused")
			}
		}
		spawn(0, ranges.Entity{Player: true})
		h.flush()
		spawn(1, ranges.Entity{})
		<-stuck

		// These entities are in another Region and out of everyone's range, so that only
		// a full depot can block their spawns.
		for id := 2; id < 3000; id++ {
			spawn(id, ranges.Entity{Region: 1, Pos: geom.Point{X: int32(id) * 10000}})
		}
		// A-2's workers never fill the depot, because they spin on the slow worker's slot.
		for h.config.Strategy != ranges.A2 && !h.DepotIsFull() {
			time.Sleep(time.Millisecond)
		}
		close(release)
		if h.flush(); h.Published() != 3000 {
			h.t.Errorf("%d actions were published, want 3000", h.Published())
		}
	})
}

func TestServerShutsDownUnderLoad(t *testing.T) {
	underEveryStrategy(t, 8, func(h *harness) {
		// The clients can outrun the workers, so their entities may spawn and despawn
		// with no notice. Ids from 100 up stay alive, so there are always pairs to check.
		h.mutateAll(2, 160)
		var clients sync.WaitGroup
		busy := make(chan struct{}, 4)
		for client := range 4 {
			clients.Go(func() {
				for n := 0; h.mutate(client*25+n%25, uint64(n)); n++ {
					if n == 1000 {
						busy <- struct{}{}
					}
				}
			})
		}
		for range 4 {
			<-busy
		}
		if err := h.Close(); err != nil {
			h.t.Error(err)
		}
		clients.Wait()
		// No scan can run after Close, so B is checked only for repeats.
		if h.config.Strategy.Channels()[ranges.Visual] == ranges.B {
			if h.repeats > 0 {
				h.t.Errorf("%d repeats", h.repeats)
			}
			h.config.Strategy = ranges.Naive
		}
	})
}

func TestServerScanSkipsAMoveInProgress(t *testing.T) {
	underEveryStrategy(t, 4, func(h *harness) {
		for id := range 9 {
			h.truth[id] = ranges.Entity{Player: id > 0}
			if err := h.Spawn(id, h.truth[id]); err != nil {
				h.t.Fatal(err)
			}
			h.flush()
		}
		before := h.notices
		h.hook = func(ranges.Notice[int]) { time.Sleep(20 * time.Microsecond) }
		for round := range int32(20) {
			if err := h.Move(0, geom.Point{X: (1 - round%2) * 50000}); err != nil {
				h.t.Fatal(err)
			}
			h.Scan()
			h.flush()
		}
		if got, want := h.notices-before, 20*8*len(h.config.Strategy.Channels()); got != want {
			h.t.Errorf("%d notices, want %d", got, want)
		}
	})
}

func TestServerErrors(t *testing.T) {
	s := ranges.NewServer(ranges.DefaultConfig(), reachCm, 1, func(ranges.Notice[string]) {})
	got := []error{
		s.Spawn("a", ranges.Entity{}), s.Spawn("a", ranges.Entity{}), s.Spawn("b", ranges.Entity{}), s.Move("b", geom.Point{}),
		s.Despawn("a"), s.Flush(), s.Spawn("b", ranges.Entity{}), s.Close(), s.Despawn("b"), s.Close(),
	}
	for i, want := range []error{nil, ranges.ErrExists, ranges.ErrFull, ranges.ErrUnknown, nil, nil, nil, nil, ranges.ErrClosed, nil} {
		if !errors.Is(got[i], want) {
			t.Errorf("call %d returned %v, want %v", i, got[i], want)
		}
	}
}
