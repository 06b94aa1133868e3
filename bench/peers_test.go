package main

import (
	"cmp"
	"slices"
	"testing"

	"aoiviz/engine/world"
)

// The comparison is fair only if every library does the same job.
func TestThePeersGiveOurEvents(t *testing.T) {
	z, total := sparse(400), 0
	trackers := []tracker{newOurs(z), newRTree(z), newQuadTree(z)}
	for tick := range 60 {
		z.move()
		want := trackers[0].update(&z.World)
		for i, peer := range trackers[1:] {
			got := peer.update(&z.World)
			slices.SortFunc(got, func(a, b world.Event) int { return cmp.Or(cmp.Compare(a.Transition, b.Transition), a.Compare(b.Pair)) })
			if !slices.Equal(got, want) {
				t.Fatalf("tick %d: peer %d has %d events, and we have %d", tick, i, len(got), len(want))
			}
		}
		total += min(tick, 1) * len(want)
	}
	if total < 1000 {
		t.Errorf("only %d events after the first tick", total)
	}
}
