package ranges

import (
	"aoiviz/engine/internal/grid"
	"aoiviz/engine/world"
)

// Placement is where a replica has an entity. The zero Placement means that the
// entity is absent.
type Placement struct {
	Cell    Cell
	Region  world.Region
	Present bool

	// The rest of what a replica stores. Control.Replay needs these fields.
	player            bool
	instance          int32
	extentCm, reachCm int32
}

func placementFromGrid(p grid.Placement) Placement {
	return Placement{
		Cell: Cell(p.Cell), Region: p.Space.Region, Present: p.Present,
		player: p.Player, instance: p.Space.Instance, extentCm: p.ExtentCm, reachCm: p.ReachCm,
	}
}

func (p Placement) toGrid() grid.Placement {
	return grid.Placement{
		Cell: grid.Cell(p.Cell), Space: grid.Space{Region: p.Region, Instance: p.instance}, Present: p.Present,
		Player: p.player, ExtentCm: p.extentCm, ReachCm: p.reachCm,
	}
}

// Index numbers the actions in a depot, from 1.
type Index int64

// Relocation records one SynchronizeAction, and what its worker knew when it
// fired. A Push has no From and a Pop has no To.
type Relocation struct {
	Entity   world.Slot
	From, To Placement
	Channel  Channel
	Worker   int   // the worker that fired the events
	Synced   Index // that worker's SyncIndex when it fired
	Index    Index // the action's position in the depot
}

// Region returns the Region that the action is in.
func (r Relocation) Region() world.Region {
	return action{from: r.From.toGrid(), to: r.To.toGrid()}.region()
}
