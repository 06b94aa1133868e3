package ranges

import (
	"iter"

	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// action is a SynchronizeAction: a Push if from is absent, a Pop if to is absent,
// and otherwise a Migrate. An action stays within one Region.
type action struct {
	entity   world.Slot
	from, to grid.Placement
	despawn  bool
}

// actions yields the actions that take an entity from one Placement to another. A
// change of Region is two actions: a Pop from the old Region and a Push to the new.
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

func placeBody(rule grid.Rule, b *world.Body) grid.Placement {
	if !b.Alive {
		return grid.Placement{}
	}
	return grid.Placement{
		Cell: rule.CellOf(b.Pos), Region: b.Region, Present: true,
		Player: b.Player, ExtentCm: b.ExtentCm, ReachCm: b.ReachCm,
	}
}
