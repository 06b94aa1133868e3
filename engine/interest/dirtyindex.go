package interest

import (
	"math/bits"
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// dirtyIndex finds the dirty entities near an observer. It is a spatial hash, built again on each tick. An
// entity is listed in every cell from which it can be seen, so an observer usually reads just one short list.
type dirtyIndex struct {
	marks []dirtyMark
	wide  []int32 // the marks that cover more than maxMarkCells, and are not in any cell

	outerCm int64   // the outer radius of the observers that the cells are filled for
	shift   int     // a cell is 1<<shift centimetres wide
	heads   []int32 // for each bucket, its first node, or 0; the length is a power of two
	nodes   []dirtyNode
}

// dirtyMark is a dirty entity's old or new position.
type dirtyMark struct {
	at      packedEntity
	slot    world.Slot
	slackCm int32 // how much farther than its outer radius an observer is affected
}

// dirtyNode is an entry in a bucket's linked list. Node 0 is not used, and stands for the end of a list.
type dirtyNode struct{ mark, next int32 }

const (
	maxMarkCells = 256
	maxWideMarks = 256 // every observer tests the wide marks, so with more of them a rescan is cheaper
)

// cellBox is a rectangle of cells, edges included.
type cellBox struct{ x0, y0, x1, y1 int64 }

func (b cellBox) count() float64 { return float64(b.x1-b.x0+1) * float64(b.y1-b.y0+1) }

func (d *dirtyIndex) cellsAround(p *packedEntity, radiusCm int64) cellBox {
	x, y, shift := int64(p.X), int64(p.Y), d.shift
	return cellBox{(x - radiusCm) >> shift, (y - radiusCm) >> shift, (x + radiusCm) >> shift, (y + radiusCm) >> shift}
}

// bucket returns the head of a cell's list. The cells of a row have adjacent buckets.
func (d *dirtyIndex) bucket(x, y int64, space uint16) *int32 {
	row := uint64(y<<16|int64(space)) * 0x9e3779b97f4a7c15 >> 32 // Fibonacci hashing
	return &d.heads[(row+uint64(x))&uint64(len(d.heads)-1)]
}

// build lists d.marks in their cells. It returns false if that needs more than maxNodes, or too many marks are wide.
func (d *dirtyIndex) build(outerCm int64, maxNodes int) bool {
	const bucketsPerMark = 32 // an ordinary mark covers up to 25 cells, and on average 14
	d.outerCm, d.shift = outerCm, bits.Len64(uint64(outerCm/2))
	buckets := 1 << bits.Len(uint(bucketsPerMark*len(d.marks)))
	d.heads = slices.Grow(pool.ResetBuffer(d.heads, buckets), buckets)[:buckets]
	clear(d.heads)
	d.nodes, d.wide = append(pool.ResetBuffer(d.nodes, len(d.nodes)), dirtyNode{}), d.wide[:0]
	for i := range d.marks {
		m := &d.marks[i]
		cells := d.cellsAround(&m.at, outerCm+int64(m.slackCm)+int64(m.at.ExtentCm))
		if cells.count() > maxMarkCells {
			d.wide = append(d.wide, int32(i))
			continue
		}
		if len(d.nodes) > maxNodes {
			return false
		}
		for y := cells.y0; y <= cells.y1; y++ {
			for x := cells.x0; x <= cells.x1; x++ {
				head := d.bucket(x, y, m.at.Space)
				d.nodes = append(d.nodes, dirtyNode{int32(i), *head})
				*head = int32(len(d.nodes) - 1)
			}
		}
	}
	return len(d.wide) <= maxWideMarks
}

// appendNear appends, in ascending order, the dirty entities that are within outerCm of an
// observer, or were so on the previous tick.
func (d *dirtyIndex) appendNear(near []world.Slot, observer *packedEntity, outerCm int64) []world.Slot {
	first := len(near)
	test := func(mark int32) {
		m := &d.marks[mark]
		isNear := branchless.Bit(observer.Within(&m.at, outerCm+int64(m.slackCm))) & branchless.Bit(observer.Space == m.at.Space)
		near = append(near, m.slot)[:len(near)+int(isNear)]
	}
	if cells := d.cellsAround(observer, max(outerCm-d.outerCm, 0)); outerCm > d.outerCm && cells.count() > float64(len(d.marks)) {
		for mark := range d.marks {
			test(int32(mark))
		}
	} else {
		for y := cells.y0; y <= cells.y1; y++ {
			for x := cells.x0; x <= cells.x1; x++ {
				for node := *d.bucket(x, y, observer.Space); node != 0; node = d.nodes[node].next {
					test(d.nodes[node].mark)
				}
			}
		}
		for _, mark := range d.wide {
			test(mark)
		}
	}
	if found := near[first:]; len(found) > 1 {
		slices.Sort(found)
		return near[:first+len(slices.Compact(found))]
	}
	return near
}
