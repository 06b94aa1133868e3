package pool

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPooledListsKeepTheirItemsAndWasteLittleCapacity(t *testing.T) {
	var (
		p           Pool[int]
		lists, want [20][]int
	)
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range 50_000 {
		i := rng.IntN(len(lists))
		switch at := rng.IntN(len(want[i]) + 1); {
		case n%97 == 0:
			want[i] = rng.Perm(rng.IntN(700))
			lists[i] = p.Replace(slices.Clone(lists[i]), want[i]) // a clone's capacity need not be a size class
		case n%2 == 0 || at == len(want[i]):
			lists[i], want[i] = p.Insert(lists[i], at, n), slices.Insert(want[i], at, n)
		default:
			lists[i], want[i] = p.Delete(lists[i], at), slices.Delete(want[i], at, at+1)
		}
		if !slices.Equal(lists[i], want[i]) || cap(lists[i]) > len(want[i])*3/2+16 {
			t.Fatalf("step %d: %v with room for %d, want %v", n, lists[i], cap(lists[i]), want[i])
		}
	}
}
