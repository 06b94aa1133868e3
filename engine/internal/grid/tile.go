package grid

import (
	"math/bits"

	"aoiviz/engine/world"
)

// A tile is a square of tileSide by tileSide cells.
const (
	tileShift = 2
	tileSide  = 1 << tileShift
)

type tile struct {
	key     tileKey
	members []member // in no order; nil in an unused bucket
}

type tileKey struct {
	x, y  int32
	space Space
}

// tile returns the coordinates of a cell's tile on the finest level.
func (c Cell) tile() Cell { return Cell{c.X >> tileShift, c.Y >> tileShift} }

type member struct {
	slot world.Slot
	cell cellMask
}

// cellMask has a bit for each cell of a tile, row by row.
type cellMask uint16

const allCells = ^cellMask(0)

// tileTable is a hash table with linear probing. A tile that loses all its members keeps
// its bucket until the table is next rebuilt. The zero tileTable is empty.
type tileTable struct {
	buckets []tile // the length is 0 or a power of two, and at most half are in use
	used    int
}

// find returns the tile with a key, or else the unused bucket where it belongs. The table must have buckets.
func (t *tileTable) find(key tileKey) *tile {
	const golden = 0x9e3779b97f4a7c15 // Fibonacci hashing
	space := uint64(uint32(key.space.Region))<<32 | uint64(uint32(key.space.Instance))
	hash := (uint64(uint32(key.y))<<32 | uint64(uint32(key.x))) + space*golden
	for i, _ := bits.Mul64(hash*golden, uint64(len(t.buckets))); ; i = (i + 1) & uint64(len(t.buckets)-1) {
		if b := &t.buckets[i]; b.key == key || b.members == nil {
			return b
		}
	}
}

func (t *tileTable) findOrAdd(key tileKey) *tile {
	if 2*t.used >= len(t.buckets) {
		t.rebuild()
	}
	b := t.find(key)
	if b.members == nil {
		*b = tile{key, []member{}}
		t.used++
	}
	return b
}

// rebuild drops the empty tiles, and leaves at most a third of the buckets in use.
func (t *tileTable) rebuild() {
	old := t.buckets
	t.used = 0
	for _, b := range old {
		t.used += min(len(b.members), 1)
	}
	t.buckets = make([]tile, max(1<<bits.Len(uint(3*t.used)), 4))
	for _, b := range old {
		if len(b.members) > 0 {
			*t.find(b.key) = b
		}
	}
}
