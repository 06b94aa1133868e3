package grid

import (
	"math/bits"
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/world"
)

// Relation says which of the two pairs of a mover and another entity are in range.
type Relation uint8

// The bits of a Relation.
const (
	OtherSees Relation = 1 << iota // the other entity is a player in the mover's range
	MoverSees                      // the mover is a player in the other entity's range
)

func relation(otherSees, moverSees bool) Relation {
	return OtherSees*Relation(branchless.Bit(otherSees)) | MoverSees*Relation(branchless.Bit(moverSees))
}

// Change is what a move does to the mover's pairs with one other entity.
type Change struct {
	Other         world.Slot
	Before, After Relation
}

// changeSorter is a bitmap sort: it sets a bit for each Slot, and then reads the bits in order.
// A second bitmap says which words of the first to read. Both are all zero between calls.
type changeSorter struct {
	relations    [][2]Relation // by Slot: before and after
	slots, words []uint64
}

// sort sorts Changes by their Slots, which are below a limit, and removes repeats.
func (c *changeSorter) sort(changes []Change, limit int) []Change {
	if len(changes) < 3+limit>>16 { // then the bitmaps cost more than they save
		slices.SortFunc(changes, func(a, b Change) int { return int(a.Other - b.Other) })
		return slices.Compact(changes)
	}
	if len(c.relations) < limit {
		slotWords := limit/64 + limit/512 + 1 // an eighth to spare
		*c = changeSorter{make([][2]Relation, 64*slotWords), make([]uint64, slotWords), make([]uint64, slotWords/64+1)}
	}
	relations, slots, words := c.relations, c.slots, c.words
	for _, change := range changes {
		s := change.Other
		relations[s] = [2]Relation{change.Before, change.After}
		slots[s>>6] |= 1 << (s & 63)
		words[s>>12] |= 1 << (s >> 6 & 63)
	}
	count := 0
	for i, summary := range words {
		for ; summary != 0; summary &= summary - 1 {
			j := 64*i + bits.TrailingZeros64(summary)
			for word := slots[j]; word != 0; word &= word - 1 {
				s := 64*j + bits.TrailingZeros64(word)
				changes[count] = Change{world.Slot(s), relations[s][0], relations[s][1]}
				count++
			}
			slots[j] = 0
		}
	}
	clear(words)
	return changes[:count]
}
