package ranges

import (
	"iter"

	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// action is a SynchronizeAction: a Push if from is absent, a Pop if to is, and
// otherwise a Migrate. It stays within one Region.
type action struct {
	entity   world.Slot
	from, to grid.Placement
	despawn  bool
}

// actions yields what takes an entity from one Placement to another. To change
// Region is to leave one and enter the other.
func actions(entity world.Slot, from, to grid.Placement) iter.Seq[action] {
	return func(yield func(action) bool) {
		if from.Present && to.Present && from.Region != to.Region {
			if !yield(action{entity: entity, from: from}) {
				return
			}
			from = grid.Placement{}
		}
		if from != to {
			yield(action{entity: entity, from: from, to: to, despawn: !to.Present})
		}
	}
}

func (a action) region() world.Region {
	if a.to.Present {
		return a.to.Region
	}
	return a.from.Region
}

func place(rule grid.Rule, b *world.Body) grid.Placement {
	if !b.Alive {
		return grid.Placement{}
	}
	return grid.Placement{
		Cell: rule.CellOf(b.Pos), Region: b.Region, Present: true,
		Player: b.Player, ExtentCm: b.ExtentCm, ReachCm: b.ReachCm,
	}
}
