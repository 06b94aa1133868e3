// Package grid is one worker's replica of every Region's sparse Grid.
//
// It is a hierarchical spatial hash. Each entity is stored on a level that fits its
// size, and each level's cells are four times as wide as those of the level below. A
// query covers a wider area only on the levels that hold large shapes, so one huge
// entity does not slow down every query. Players are stored on separate levels,
// because a mover that is not a player needs to find only players.
//
// A level keeps the entities of each tile of 4×4 cells in one array, so a query reads
// a few arrays and follows no chain of pointers.
package grid

import (
	"math"
	"slices"
	"unsafe"

	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// Grid finds entities by cell. It belongs to one worker.
type Grid struct {
	rule    Rule
	entries []entry // by Slot
	levels  []level // two for each cell size: non-players, then players
	lists   pool.Pool[member]

	// Scratch space for a query.
	searches []tileSearch
	found    []world.Slot
	sorter   changeSorter
}

type entry struct {
	Placement
	index int32 // in the members of its tile
}

// level holds the entities of about one size.
type level struct {
	tiles                    tileTable
	members                  int
	size                     int // the most members that it has had, rounded up to a power of two
	shift                    int // the level's cells are 1<<shift times as wide as the Rule's
	players                  bool
	minExtentCm, maxExtentCm int32 // bounds on the extent of every member
	minReachCm, maxReachCm   int32 // bounds on the reach of every member
}

// locate returns the tile of a Placement, and its cell in that tile.
func (l *level) locate(p *Placement) (tileKey, cellMask) {
	x, y := p.Cell.X>>l.shift, p.Cell.Y>>l.shift
	return tileKey{x >> tileShift, y >> tileShift, p.Space}, 1 << (y&(tileSide-1)*tileSide + x&(tileSide-1))
}

// New returns an empty Grid.
func New(rule Rule) *Grid { return &Grid{rule: rule} }

// Reserve makes room for the Slots below a number.
func (g *Grid) Reserve(slots int) {
	if missing := slots - len(g.entries); missing > 0 {
		g.entries = append(g.entries, make([]entry, missing)...)
	}
}

// At returns where this replica has an entity.
func (g *Grid) At(s world.Slot) Placement {
	if int(s) >= len(g.entries) {
		return Placement{}
	}
	return g.entries[s].Placement
}

// Place adds or moves an entity (Push or Migrate). The zero Placement removes it (Pop).
func (g *Grid) Place(s world.Slot, p Placement) {
	g.Reserve(int(s) + 1)
	e := &g.entries[s]
	if stepped := e.Placement; p.Present && p.Cell.tile() == e.Cell.tile() {
		if stepped.Cell = p.Cell; stepped == p { // most moves change only the cell, and stay in their tile
			l := g.levelOf(&p)
			key, cell := l.locate(&p)
			l.tiles.find(key).members[e.index].cell, e.Cell = cell, p.Cell
			return
		}
	}
	if e.Present {
		g.remove(e)
	}
	if e.Placement = p; p.Present {
		g.add(s, e)
	}
}

func (g *Grid) add(s world.Slot, e *entry) {
	l, reachCm := g.levelOf(&e.Placement), g.rule.For(e.ReachCm).ReachCm
	l.minExtentCm = min(l.minExtentCm, e.ExtentCm)
	l.maxExtentCm = max(l.maxExtentCm, e.ExtentCm)
	l.minReachCm = min(l.minReachCm, reachCm)
	l.maxReachCm = max(l.maxReachCm, reachCm)
	if l.members++; l.members > l.size {
		l.size = max(2*l.size, 1)
	}
	key, cell := l.locate(&e.Placement)
	t := l.tiles.findOrAdd(key)
	e.index = int32(len(t.members))
	t.members = g.lists.Resize(t.members, len(t.members)+1)
	t.members[e.index] = member{s, cell}
}

// remove gives an entity's place in its tile to the tile's last member.
func (g *Grid) remove(e *entry) {
	l := g.levelOf(&e.Placement)
	l.members--
	key, _ := l.locate(&e.Placement)
	t := l.tiles.find(key)
	last := t.members[len(t.members)-1]
	t.members[e.index], g.entries[last.slot].index = last, e.index
	t.members = g.lists.Resize(t.members, len(t.members)-1)
}

// levelOf returns the finest level that fits p's extent, and the amount by which p's reach exceeds
// the Rule's. The finest level fits one cell, so that its queries stay narrow. The others fit two cells.
func (g *Grid) levelOf(p *Placement) *level {
	shift := 0
	for g.rule.RangeCells == Auto && int64(max(p.ExtentCm, p.ReachCm-g.rule.ReachCm)) > int64(g.rule.CellCm)<<(shift+min(shift, 1)) {
		shift += 2
	}
	for i := len(g.levels); i < shift+2; i++ {
		g.levels = append(g.levels, level{shift: i &^ 1, players: i&1 == 1, minExtentCm: math.MaxInt32, minReachCm: math.MaxInt32})
	}
	if p.Player {
		return &g.levels[shift+1]
	}
	return &g.levels[shift]
}

// Len returns how many entities the Grid holds.
func (g *Grid) Len() int {
	n := 0
	for _, l := range g.levels {
		for _, t := range l.tiles.buckets {
			n += len(t.members)
		}
	}
	return n
}

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid {
	c := &Grid{rule: g.rule, entries: slices.Clone(g.entries), levels: slices.Clone(g.levels)}
	for i := range c.levels {
		tiles := &c.levels[i].tiles
		tiles.buckets = slices.Clone(tiles.buckets)
		for j, t := range tiles.buckets {
			tiles.buckets[j].members = slices.Clone(t.members)
		}
	}
	return c
}

// Bytes estimates how much memory a Clone uses.
func (g *Grid) Bytes() int {
	n := len(g.entries) * int(unsafe.Sizeof(entry{}))
	for _, l := range g.levels {
		n += l.members*int(unsafe.Sizeof(member{})) + len(l.tiles.buckets)*int(unsafe.Sizeof(tile{}))
	}
	return n
}
