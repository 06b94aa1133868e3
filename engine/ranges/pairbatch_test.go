package ranges

import (
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/world"
)

// The events repeat and contradict each other, as those of the naive strategy can.
func TestABatchEqualsApplyingEachEvent(t *testing.T) {
	const slots = 300
	rng := rand.New(rand.NewPCG(1, 1))
	var (
		batch   pairBatch
		batched pairSet
		added   int
	)
	single := worker{channel: &channel{}}
	batched.grow(slots)
	single.channel.pairs.grow(slots)
	for round := range 200 {
		var events []Event
		for range rng.IntN(30) {
			observer, step := world.Slot(rng.IntN(20)*15), 1+rng.IntN(2<<rng.IntN(8))
			for subject := rng.IntN(slots); subject < slots; subject += 1 + rng.IntN(step) {
				events = append(events, single.newEvent(observer, world.Slot(subject), world.Transition(rng.IntN(2)), Moved))
			}
		}
		added += batch.apply(&batched, events)
		want := &single.channel.pairs
		for _, e := range events {
			if want.apply(e.Event) {
				single.countPair(e.Event)
			}
		}
		if !slices.EqualFunc(batched.subjects, want.subjects, slices.Equal) || !slices.Equal(batched.observers, want.observers) || added != single.pairCount {
			t.Fatalf("round %d: the batch gives %d pairs, %v and %v; want %d, %v and %v",
				round, added, batched.subjects, batched.observers, single.pairCount, want.subjects, want.observers)
		}
	}
}
