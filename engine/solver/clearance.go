package solver

import (
	"slices"

	"aoiviz/engine/geom"
)

// clearanceMap is an occupancy grid of the ground. It shows in one look-up that most places are far
// from every wall. The zero clearanceMap has no walls.
type clearanceMap struct {
	nearWall      []bool // by cell: the bounds of a wall are in this cell or in a cell next to it
	shift         uint8  // a cell is 1<<shift centimetres
	left, bottom  int    // the first cell
	columns, rows int
}

func newClearanceMap(walls []geom.Box) (m clearanceMap) {
	const minShift, maxSide = 8, 256
	if len(walls) == 0 {
		return m
	}
	all := walls[0]
	for _, wall := range walls {
		all = all.Union(wall)
	}
	for m.shift = minShift; m.cell(max(all.Max.X-all.Min.X, all.Max.Y-all.Min.Y)) > maxSide; {
		m.shift++
	}
	m.left, m.bottom = m.cell(all.Min.X)-1, m.cell(all.Min.Y)-1
	m.columns, m.rows = m.cell(all.Max.X)+2-m.left, m.cell(all.Max.Y)+2-m.bottom
	m.nearWall = make([]bool, m.columns*m.rows)
	marks := slices.Repeat([]bool{true}, m.columns)
	for _, wall := range walls {
		for row := m.cell(wall.Min.Y) - 1; row <= m.cell(wall.Max.Y)+1; row++ {
			cells := m.nearWall[(row-m.bottom)*m.columns:]
			copy(cells[m.cell(wall.Min.X)-1-m.left:m.cell(wall.Max.X)+2-m.left], marks)
		}
	}
	return m
}

func (m *clearanceMap) cell(wholeCm float64) int { return int(int64(wholeCm) >> m.shift) }

// isClear reports whether every wall is surely more than reachCm from a point, along X or along Y.
func (m *clearanceMap) isClear(x, y int32, reachCm float64) bool {
	shift := m.shift & 31
	if reachCm >= float64(int(1)<<shift) {
		return m.nearWall == nil
	}
	column, row := int(x>>shift)-m.left, int(y>>shift)-m.bottom
	return uint(column) >= uint(m.columns) || uint(row) >= uint(m.rows) || !m.nearWall[row*m.columns+column]
}
