package oracle

import "aoiviz/engine/world"

// resolveLinks finds parents and eyes from the ids that name them. It does not use the World's
// own links, so that it checks those too.
func (o *Oracle) resolveLinks() {
	w := o.evidence.World
	for s := range w.Bodies {
		if w.Bodies[s].Alive {
			o.liveIDs[w.Entities[s].ID] = world.Slot(s)
		}
	}
	for s := range w.Bodies {
		if !w.Bodies[s].Alive {
			continue
		}
		ancestors := 0
		for a := o.namedParent(world.Slot(s)); a != world.Nobody && ancestors <= world.MaxParentDepth; a = o.namedParent(a) {
			ancestors++
		}
		if ancestors <= world.MaxParentDepth {
			o.locations[s].parent = o.namedParent(world.Slot(s))
			o.census.maxReachCm = max(o.census.maxReachCm, o.locations[s].reachCm())
		}
		for _, eye := range o.appendEyes(nil, world.Slot(s)) {
			o.observes[eye] = true
		}
	}
}

func (o *Oracle) namedParent(s world.Slot) world.Slot {
	if id := o.evidence.World.Entities[s].Parent; id != "" {
		if parent, alive := o.liveIDs[id]; alive {
			return parent
		}
	}
	return world.Nobody
}

// appendEyes appends the live eyes of an entity, if it is a player.
func (o *Oracle) appendEyes(eyes []world.Slot, player world.Slot) []world.Slot {
	w, named := o.evidence.World, 0
	for id := range w.Entities[player].Eyes.Each {
		named++
		if eye, alive := o.liveIDs[id]; alive && named <= world.MaxEyes && w.Bodies[player].Player {
			eyes = append(eyes, eye)
		}
	}
	return eyes
}
