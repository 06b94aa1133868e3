package ranges

import (
	"iter"

	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// action is a SynchronizeAction: a Push if from is absent, a Pop if to is absent,
// and otherwise a Migrate. An action stays within one Region and instance.
type action struct {
	entity   world.Slot
	from, to grid.Placement
	despawn  bool
}

// actions yields the actions that take an entity from one Placement to another. A
// change of Region or instance is two actions: a Pop from the old grid and a Push to the new grid.
func actions(entity world.Slot, from, to grid.Placement) iter.Seq[action] {
	return func(yield func(action) bool) {
		if from.Present && to.Present && from.Space != to.Space {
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
		return a.to.Space.Region
	}
	return a.from.Space.Region
}

func placeBody(rule grid.Rule, b *world.Body) grid.Placement {
	if !b.Alive {
		return grid.Placement{}
	}
	return grid.Placement{
		Cell: rule.CellOf(b.Pos), Space: grid.Space{Region: b.Region}, Present: true,
		Player: b.Player, ExtentCm: b.ExtentCm, ReachCm: b.ReachCm,
	}
}
