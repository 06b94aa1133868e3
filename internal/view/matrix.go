package view

import (
	"cmp"
	"slices"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
)

// Matrix says who sees whom on one tick, for every player.
type Matrix struct {
	// Both lists are grouped by team, with the entities that have no team last. Within a team, players come first.
	Rows    []MatrixRow
	Columns []world.Slot // every live entity
}

// MatrixRow is an observer, or the heading of a team.
type MatrixRow struct {
	Team     string
	Observer world.Slot   // world.Nobody in a heading
	Sees     []world.Slot // in no particular order
}

func captureMatrix(v document.View) *Matrix {
	w, m := v.Frame().World, &Matrix{}
	for s := range w.Bodies {
		if w.Bodies[s].Alive {
			m.Columns = append(m.Columns, world.Slot(s))
		}
	}
	trueFirst := func(condition bool) int {
		if condition {
			return 0
		}
		return 1
	}
	slices.SortFunc(m.Columns, func(a, b world.Slot) int {
		x, y := &w.Entities[a], &w.Entities[b]
		return cmp.Or(trueFirst(x.Team != "")-trueFirst(y.Team != ""), cmp.Compare(x.Team, y.Team),
			trueFirst(w.Bodies[a].Player)-trueFirst(w.Bodies[b].Player), cmp.Compare(x.Serial, y.Serial))
	})
	team := "" // so a scene with no teams has no headings
	for _, s := range m.Columns {
		if !w.Bodies[s].Player {
			continue
		}
		if own := w.Entities[s].Team; own != team {
			team, m.Rows = own, append(m.Rows, MatrixRow{Team: own, Observer: world.Nobody})
		}
		m.Rows = append(m.Rows, MatrixRow{team, s, slices.Clone(v.Visible(s))})
	}
	return m
}
