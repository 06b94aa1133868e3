package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
)

// crowdedScene is a random scene with enough pairs for every stage to use several threads, and with a
// fault, so that there are findings on the clients to compare.
func crowdedScene(seed uint64, threads int) randomScene {
	s := newRelevancyScene(seed)
	s.config.Threads, s.config.Interest.Cap, s.config.Faults[engine.NoGenerations] = threads, 0, true
	s.ticks = s.ticks[:12]
	for i := range 140 {
		s.ticks[0] = append(s.ticks[0], engine.SpawnWanderer(fmt.Sprint("w", i), geom.Around(geom.Point{X: 20000}, 3000), 60, player))
	}
	return s
}

func TestClientsAndFindingsDoNotDependOnThreads(t *testing.T) {
	sameSize := func(a, b replication.Transmission) bool { return a.Client == b.Client && len(a.Bytes) == len(b.Bytes) }
	scene := crowdedScene(1, 1)
	one, eight := scene.start(ranges.A2), crowdedScene(1, 8).start(ranges.A2)
	for tick, commands := range scene.ticks {
		one.step(commands...)
		eight.step(commands...)
		a, b := one.Frame().Net, eight.Frame().Net
		if !slices.Equal(a.Receipts, b.Receipts) || !slices.Equal(a.Changes, b.Changes) || !slices.EqualFunc(a.Sent, b.Sent, sameSize) {
			t.Fatalf("the messages of tick %d differ", tick)
		}
	}
	if found := one.findings(); len(found) == 0 || !slices.Equal(found, eight.findings()) {
		t.Errorf("one thread has %d findings, and eight have %d", len(found), len(eight.findings()))
	}
	if drained := one.Drain(); len(drained) == 0 || !slices.Equal(drained, eight.Drain()) {
		t.Errorf("the %d findings of the drain depend on the threads", len(drained))
	}
}

func TestFinishFindsWhatDrainFinds(t *testing.T) {
	total := 0
	for seed := range uint64(6) {
		s := newRelevancyScene(seed)
		s.config.Faults[engine.NoGenerations], s.config.Oracle.Full = true, int(seed%2)*2000
		r := s.start(ranges.A2)
		transcript(r, s.ticks)
		want := r.Drain()
		if total += len(want); !slices.Equal(r.Finish(), want) {
			t.Errorf("seed %d: Finish differs from Drain", seed)
		}
	}
	if total == 0 {
		t.Error("no drain found anything")
	}
}
