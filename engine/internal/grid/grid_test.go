package grid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

func TestCellsRoundDown(t *testing.T) {
	for x, want := range map[int32]int32{0: 0, 2499: 0, 2500: 1, -1: -1, -2500: -1, -2501: -2} {
		if got := (Rule{CellCm: 2500}).CellOf(geom.Point{X: x}).X; got != want {
			t.Errorf("cell of %d cm = %d, want %d", x, got, want)
		}
	}
}

// The world is large enough that queries search cells, and do not just list every entity.
func TestAffectedContainsEveryPairThatChanges(t *testing.T) {
	const entities = 3000
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() Placement {
		p := Placement{
			Cell:    Cell{rng.Int32N(80) - 40, rng.Int32N(80) - 40},
			Present: rng.IntN(20) > 0, Player: rng.IntN(2) == 0,
		}
		if rng.IntN(4) == 0 {
			p.ExtentCm = rng.Int32N(1000 << rng.IntN(6))
		}
		if rng.IntN(8) == 0 {
			p.ReachCm = rng.Int32N(20000)
		}
		return p
	}
	for _, rule := range []Rule{{CellCm: 2500, RangeCells: Auto, ReachCm: 5500}, {CellCm: 2500, RangeCells: 2}} {
		g := New(rule)
		for s := range world.Slot(entities) {
			g.Place(s, random())
		}
		for range 1000 {
			mover, to := world.Slot(rng.IntN(entities)), random()
			from := g.At(mover)
			if rng.IntN(3) > 0 {
				to = from
				to.Cell.X, to.Cell.Y = to.Cell.X+rng.Int32N(3)-1, to.Cell.Y+rng.Int32N(3)-1
			}
			affected := g.Affected(nil, from, to)
			for other := range world.Slot(entities) {
				at := g.At(other)
				changes := rule.InRange(at, from) != rule.InRange(at, to) || rule.InRange(from, at) != rule.InRange(to, at)
				if _, found := slices.BinarySearch(affected, other); changes && !found {
					t.Fatalf("move %+v to %+v misses %+v", from, to, at)
				}
			}
			g.Place(mover, to)
		}
	}
}

func TestAHugeEntityDoesNotWidenQueries(t *testing.T) {
	g := New(Rule{CellCm: 2500, RangeCells: Auto, ReachCm: 5500})
	for i := range int32(10000) {
		g.Place(world.Slot(i), Placement{Present: true, Cell: Cell{i % 100, i / 100}})
	}
	from := Placement{Present: true, Player: true, Cell: Cell{50, 50}}
	to := Placement{Present: true, Player: true, Cell: Cell{51, 50}}
	before := len(g.Affected(nil, from, to))
	g.Place(10000, Placement{Present: true, ExtentCm: 60000})
	if after := len(g.Affected(nil, from, to)); before != 14 || after != 14 {
		t.Errorf("a step looks at %d entities, and %d with a huge entity; want two strips of 7 both times", before, after)
	}
}
