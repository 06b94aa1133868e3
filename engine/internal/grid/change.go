package grid

import (
	"math/bits"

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

// changeSet holds one Change for each of some Slots. It is a bitmap sort: it sets a bit for each
// Slot, and then reads the bits in order. A second bitmap says which words of the first to read.
type changeSet struct {
	relations    [][2]Relation // by Slot: before and after
	slots, words []uint64
}

// reserve makes room for the Slots below a limit. The set must be empty.
func (c *changeSet) reserve(limit int) {
	if len(c.relations) < limit {
		slotWords := limit/64 + limit/512 + 1
		*c = changeSet{make([][2]Relation, 64*slotWords), make([]uint64, slotWords), make([]uint64, slotWords/64+1)}
	}
}

func (c *changeSet) add(s world.Slot, before, after Relation) {
	c.relations[s] = [2]Relation{before, after}
	c.slots[s>>6] |= 1 << (s & 63)
	c.words[s>>12] |= 1 << (s >> 6 & 63)
}

func (c *changeSet) remove(s world.Slot) {
	if int(s) < len(c.relations) {
		c.slots[s>>6] &^= 1 << (s & 63)
	}
}

// drain appends the Changes to buf in Slot order, and empties the set.
func (c *changeSet) drain(buf []Change) []Change {
	for i, summary := range c.words {
		for ; summary != 0; summary &= summary - 1 {
			j := 64*i + bits.TrailingZeros64(summary)
			for word := c.slots[j]; word != 0; word &= word - 1 {
				s := 64*j + bits.TrailingZeros64(word)
				buf = append(buf, Change{world.Slot(s), c.relations[s][0], c.relations[s][1]})
			}
			c.slots[j] = 0
		}
	}
	clear(c.words)
	return buf
}
