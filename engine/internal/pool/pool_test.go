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
		case n%7 == 0:
			var edits []Edit[int]
			edits, want[i] = randomEdits(rng, want[i])
			lists[i] = p.Splice(lists[i], edits)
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

// randomEdits returns some Edits, and the list that they make.
func randomEdits(rng *rand.Rand, list []int) (edits []Edit[int], edited []int) {
	rarity := 3 + rng.IntN(len(list)+1)
	for i := range len(list) + 1 {
		for rng.IntN(rarity) == 0 {
			edits, edited = append(edits, Edit[int]{i, 1, -len(edits)}), append(edited, -len(edits))
		}
		if i < len(list) && rng.IntN(rarity-1) == 0 {
			edits = append(edits, Edit[int]{Index: i, Growth: -1})
		} else if i < len(list) {
			edited = append(edited, list[i])
		}
	}
	return edits, edited
}
