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

func randomPlacement(rng *rand.Rand, variedRanges bool) Placement {
	if rng.IntN(20) == 0 {
		return Placement{}
	}
	p := Placement{
		Cell: Cell{rng.Int32N(80) - 40, rng.Int32N(80) - 40}, Space: Space{Instance: rng.Int32N(5) / 4},
		Present: true, Player: rng.IntN(2) == 0,
	}
	if variedRanges && rng.IntN(4) == 0 {
		p.ExtentCm = rng.Int32N(1000 << rng.IntN(6))
	}
	if variedRanges && rng.IntN(8) == 0 {
		p.ReachCm = rng.Int32N(20000)
	}
	return p
}

// The world is large enough that queries search tiles, and do not just read the whole table.
func TestQueriesAgreeWithBruteForce(t *testing.T) {
	const entities, moves = 2000, 300
	rng := rand.New(rand.NewPCG(1, 2))
	for _, variedRanges := range []bool{false, true} {
		for _, rule := range []Rule{{2500, Auto, 5500}, {2500, 2, 0}, {2500, 0, 0}, {300, Auto, 5500}, {1, Auto, 1e9}} {
			g := New(rule)
			for s := range world.Slot(entities) {
				g.Place(s, randomPlacement(rng, variedRanges))
			}
			for i := range moves {
				mover, to := world.Slot(rng.IntN(entities)), randomPlacement(rng, variedRanges)
				if from := g.At(mover); from.Present && i%4 > 0 { // a step, and half the time nothing else changes
					to = []Placement{to, from}[rng.IntN(2)]
					to.Cell = Cell{from.Cell.X + rng.Int32N(3) - 1, from.Cell.Y + rng.Int32N(3) - 1}
				}
				checkQueries(t, g, mover, to)
				if g.Place(mover, to); i == moves/2 {
					g = g.Clone()
				}
			}
		}
	}
}

func checkQueries(t *testing.T, g *Grid, mover world.Slot, to Placement) {
	t.Helper()
	from := g.At(mover)
	if got, want := g.Changes(nil, mover, &from, &to), changesByBruteForce(g, mover, from, to); !slices.Equal(got, want) {
		t.Fatalf("%+v, move %+v to %+v:\n got %v\nwant %v", g.rule, from, to, got, want)
	}
	nearby := g.Nearby(nil, &to)
	for _, c := range changesByBruteForce(g, mover, Placement{}, to) {
		if _, found := slices.BinarySearch(nearby, c.Other); !found && c.After&MoverSees != 0 {
			t.Fatalf("%+v: %+v is not near %+v", g.rule, g.At(c.Other), to)
		}
	}
}

func changesByBruteForce(g *Grid, mover world.Slot, from, to Placement) (changes []Change) {
	sees := func(player, subject Placement) bool {
		return player.Present && player.Player && subject.Present && player.Space == subject.Space &&
			player.Cell.Gap(subject.Cell) <= g.rule.For(player.ReachCm).Cells(subject.ExtentCm)
	}
	for other := range world.Slot(len(g.entries)) {
		at := g.At(other)
		c := Change{other, relation(sees(at, from), sees(from, at)), relation(sees(at, to), sees(to, at))}
		if other != mover && c.Before != c.After {
			changes = append(changes, c)
		}
	}
	return changes
}

func TestAHugeEntityDoesNotWidenQueries(t *testing.T) {
	g := New(Rule{CellCm: 2500, RangeCells: Auto, ReachCm: 5500})
	for i := range int32(10000) {
		g.Place(world.Slot(i), Placement{Present: true, Cell: Cell{i % 100, i / 100}})
	}
	g.Place(10000, Placement{Present: true, ExtentCm: 60000})
	from := Placement{Present: true, Player: true, Cell: Cell{50, 50}}
	to := Placement{Present: true, Player: true, Cell: Cell{51, 50}}
	if g.appendChanges(nil, &g.levels[0], world.Nobody, &from, &to); len(g.found) != 14 {
		t.Errorf("a step looks at %d small entities, want two strips of 7", len(g.found))
	}
}

func TestAWandererDoesNotGrowTheTable(t *testing.T) {
	g := New(Rule{CellCm: 2500, RangeCells: Auto, ReachCm: 5500})
	for x := range int32(10000) {
		g.Place(0, Placement{Present: true, Cell: Cell{X: x}})
	}
	if buckets := len(g.levels[0].tiles.buckets); buckets > 8 {
		t.Errorf("one entity has %d buckets", buckets)
	}
}
