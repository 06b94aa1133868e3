package aoi_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"aoiviz/engine/aoi"
)

type entity = aoi.Entity[int]

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newSpace returns a Space in which player 0, at the origin, sees entity 1.
func newSpace(t *testing.T, config aoi.Config) *aoi.Space[int] {
	t.Helper()
	config.Enter, config.Leave = 50, 55
	s, err := aoi.New[int](config)
	must(t, err)
	must(t, s.Set(0, aoi.Point{}, entity{Player: true}))
	must(t, s.Set(1, aoi.Point{X: 10}, entity{}))
	wantTick(t, s, "[enter 0 1]")
	return s
}

func wantTick(t *testing.T, s *aoi.Space[int], want string) {
	t.Helper()
	if got := fmt.Sprint(s.Tick()); got != want {
		t.Errorf("the events are %s, want %s", got, want)
	}
}

func TestBadConfigsAreErrors(t *testing.T) {
	for _, c := range []aoi.Config{
		{}, {Enter: math.NaN()}, {Enter: -1}, {Enter: 50, Leave: 40}, {Enter: 50, Leave: math.Inf(1)}, {Enter: 50, Vertical: 0.001},
		{Enter: 50, Cap: -1}, {Enter: 50, Shape: 9}, {Enter: 50, Shared: 9}, {Enter: 50, Fields: map[string]aoi.Audience{"hp": 9}},
	} {
		if _, err := aoi.New[int](c); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestAnErrorChangesNothing(t *testing.T) {
	s, far, nan := newSpace(t, aoi.Config{}), aoi.Point{X: 500}, aoi.Point{X: 500, Z: math.NaN()}
	for i, err := range []error{
		s.Move(7, far), s.Teleport(7, far), s.Remove(7), s.Hit(0, 7),
		errorOf(s.Sees(0, 7)), errorOf(s.Visible(7)), errorOf(s.Observers(7)), errorOf(s.Fields(7, 1)),
		s.Set(1, far, entity{Owner: new(7)}), s.Set(1, far, entity{Parent: new(7)}), s.Set(0, far, entity{Eyes: []int{1, 7}}),
	} {
		if !errors.Is(err, aoi.ErrUnknownID) {
			t.Errorf("call %d with an unknown id returned %v", i, err)
		}
	}
	for i, err := range []error{
		s.Move(1, nan), s.Teleport(1, nan), s.Move(1, aoi.Point{Y: 1e12}), s.Set(1, nan, entity{}), s.Set(2, nan, entity{}),
		s.Set(1, far, entity{Radius: math.NaN()}), s.Set(1, far, entity{Enter: 9, Leave: 8}), s.Set(1, far, entity{Cap: -1}),
		s.Set(1, far, entity{Always: 9}), s.Set(1, far, entity{Parent: new(1)}), s.Set(1, far, entity{Eyes: make([]int, 65)}),
		s.SetWalls([]aoi.Wall{{From: aoi.Point{X: 5, Y: -5}, To: aoi.Point{X: 5, Y: 5}}, {To: nan}}),
	} {
		if err == nil {
			t.Errorf("bad call %d was accepted", i)
		}
	}
	wantTick(t, s, "[]")
}

func TestAChainOfParentsIsLimitedFromBothEnds(t *testing.T) {
	s := newSpace(t, aoi.Config{})
	for id := 2; id <= 33; id++ {
		must(t, s.Set(id, aoi.Point{}, entity{Parent: new(id - 1)}))
	}
	if s.Set(34, aoi.Point{}, entity{Parent: new(33)}) == nil || s.Set(1, aoi.Point{}, entity{Parent: new(0)}) == nil {
		t.Error("a chain of 33 parents was accepted")
	}
}

func TestPositionsAreRoundedHalfAwayFromZero(t *testing.T) {
	s := newSpace(t, aoi.Config{})
	must(t, s.Move(1, aoi.Point{X: -55.00499}))
	wantTick(t, s, "[]")
	must(t, s.Move(1, aoi.Point{X: -55.005}))
	wantTick(t, s, "[leave 0 1]")
}

func TestFieldsFollowTheirAudiences(t *testing.T) {
	s := newSpace(t, aoi.Config{CombatTicks: 1, Fields: map[string]aoi.Audience{"name": aoi.Nearby, "hp": aoi.Combat, "bag": aoi.Owner}})
	must(t, s.Hit(0, 1))
	must(t, s.Set(1, aoi.Point{}, entity{Owner: new(0)}))
	for _, want := range [][]string{{"bag", "hp", "name"}, {"bag", "hp", "name"}, {"bag", "name"}} {
		s.Tick()
		if got, err := s.Fields(0, 1); err != nil || !slices.Equal(got, want) {
			t.Errorf("the fields are %v, %v; want %v", got, err, want)
		}
	}
}

func TestHeightAndRadiusGiveAnEntityItsSize(t *testing.T) {
	s := newSpace(t, aoi.Config{Vertical: 5})
	must(t, s.Set(1, aoi.Point{X: 57, Z: -20}, entity{Radius: 2, Height: 15}))
	wantTick(t, s, "[]")
	must(t, s.Set(1, aoi.Point{X: 57, Z: -20}, entity{Radius: 2}))
	wantTick(t, s, "[leave 0 1]")
}

func TestMemoryDoesNotGrowAsIDsComeAndGo(t *testing.T) {
	s, id := newSpace(t, aoi.Config{}), 2
	heapAfter := func(ticks int) int64 {
		for range ticks {
			at, instance := aoi.Point{X: float64(id * 30)}, strconv.Itoa(id/20)
			must(t, s.Set(id, at, entity{Player: true, Instance: instance, Team: strconv.Itoa(id), Eyes: []int{0}}))
			must(t, s.Set(-id, at, entity{Parent: new(id)}))
			must(t, errors.Join(s.Remove(-id), s.Hit(id, 0), errorOf(s.Observers(0))))
			if id++; id > 12 {
				must(t, s.Remove(id-11))
			}
			s.Tick()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const ticks = 20_000
	before := heapAfter(2000)
	if growth := heapAfter(ticks) - before; growth > 2*ticks {
		t.Errorf("the heap grew by %d bytes for %d ids", growth, 2*ticks)
	}
	runtime.KeepAlive(s)
}
