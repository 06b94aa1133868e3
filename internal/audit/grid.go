package audit

import (
	"fmt"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// Grid is a server's cells, which may be rectangular and may start anywhere.
type Grid struct {
	CellCm, OriginCm [2]int32 // in x and y
}

func gridOf(s settings.Settings) Grid { return Grid{s.AuditCellCm(), s.Log.OriginCm} }

func (g *Grid) index(axis int, cm int32) int32 {
	offset, side := cm-g.OriginCm[axis], g.CellCm[axis]
	index := offset / side
	if offset%side < 0 {
		index--
	}
	return index
}

// CellOf returns the cell that holds a position.
func (g *Grid) CellOf(p geom.Point) ranges.Cell {
	return ranges.Cell{X: g.index(0, p.X), Y: g.index(1, p.Y)}
}

// Gap returns how many cells apart two positions are, on the axis where that is greater.
func (g *Grid) Gap(p, q geom.Point) int64 { return g.CellOf(p).Gap(g.CellOf(q)) }

// BoxCm returns half the side of the smallest square round an observer that touches a subject's cell.
func (g *Grid) BoxCm(observer, subject geom.Point) int64 {
	along := func(axis int, o, s int32) int64 {
		side := int64(g.CellCm[axis])
		low := int64(g.OriginCm[axis]) + int64(g.index(axis, s))*side
		return max(low-int64(o), int64(o)-(low+side-1), 0)
	}
	return max(along(0, observer.X, subject.X), along(1, observer.Y, subject.Y))
}

func (g *Grid) longestSideCm() int64 { return int64(max(g.CellCm[0], g.CellCm[1])) }

// String gives the size of the cells and their origin, such as "32 × 16 m from (85, 75)".
func (g Grid) String() string {
	text := textfmt.Metres(g.CellCm[1])
	if g.CellCm[0] != g.CellCm[1] {
		text = geom.FormatMetres(g.CellCm[0]) + " × " + text
	}
	if g.OriginCm != [2]int32{} {
		text += fmt.Sprintf(" from (%s, %s)", geom.FormatMetres(g.OriginCm[0]), geom.FormatMetres(g.OriginCm[1]))
	}
	return text
}

// noCells is the gridRule of a Rule that has no cells. A server may still use cells to find
// candidates, so the grid's cells are used to look for races.
type noCells struct{ grid Grid }

func (c noCells) CellOf(p geom.Point) ranges.Cell { return c.grid.CellOf(p) }

func (noCells) InOnlyIfTruncated(Pair) bool { return false }
