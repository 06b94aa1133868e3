package grid

// box is a rectangle of cells or of tiles, edges included.
type box struct{ x0, y0, x1, y1 int64 }

var emptyBox = box{0, 0, -1, -1}

func square(c Cell, k int64) box {
	return box{int64(c.X) - k, int64(c.Y) - k, int64(c.X) + k, int64(c.Y) + k}
}

// coarser returns the squares of 1<<shift by 1<<shift cells that b touches.
func (b box) coarser(shift int) box {
	return box{b.x0 >> shift, b.y0 >> shift, b.x1 >> shift, b.y1 >> shift}
}

func (b box) intersection(c box) box {
	return box{max(b.x0, c.x0), max(b.y0, c.y0), min(b.x1, c.x1), min(b.y1, c.y1)}
}

// area is a float because a wide range of tiny cells overflows an int64.
func (b box) area() float64 {
	return float64(float64(max(b.x1-b.x0+1, 0)) * float64(max(b.y1-b.y0+1, 0)))
}

// columns returns the cells of a tile in column x of the tiles that are between b's left and right edges.
func (b *box) columns(x int64) cellMask {
	return firstColumns[inTile(b.x1+1, x)] &^ firstColumns[inTile(b.x0, x)]
}

// rows is like columns, for a tile in row y and for b's other two edges.
func (b *box) rows(y int64) cellMask {
	return firstRows[inTile(b.y1+1, y)] &^ firstRows[inTile(b.y0, y)]
}

var (
	firstColumns = [tileSide + 1]cellMask{0, 0x1111, 0x3333, 0x7777, 0xffff}
	firstRows    = [tileSide + 1]cellMask{0, 0x000f, 0x00ff, 0x0fff, 0xffff}
)

// inTile returns how many of a tile's columns or rows come before a cell.
func inTile(cell, tile int64) int64 { return min(max(cell-tile*tileSide, 0), tileSide) }
