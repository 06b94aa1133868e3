package interest

import (
	"slices"

	"aoiviz/engine/world"
)

// viewpoint is an entity that a player sees from, with that entity's radii.
type viewpoint struct {
	slot             world.Slot
	enterCm, leaveCm int32
}

func (c *Config) newViewpoint(w *world.World, s world.Slot) viewpoint {
	enterCm, leaveCm := c.Radii(&w.Entities[s].Standing)
	return viewpoint{s, enterCm, leaveCm}
}

// Viewpoints returns the entities that a player sees from: the player itself, then its Eyes, then
// the other players that share their vision with it. It leaves out those in another Region or
// instance. Each viewpoint sees as far as its own [Config.Radii].
func (c *Config) Viewpoints(w *world.World, player world.Slot) []world.Slot {
	var allies []world.Slot
	if group := c.Shared.group(&w.Entities[player].Standing); group != "" {
		for s := range w.Bodies {
			if b := &w.Bodies[s]; b.Alive && b.Player && c.Shared.group(&w.Entities[s].Standing) == group {
				allies = append(allies, world.Slot(s))
			}
		}
	}
	return appendViewpoints(nil, w, player, allies)
}

// appendViewpoints takes the live players in the player's group as allies.
func appendViewpoints(list []world.Slot, w *world.World, player world.Slot, allies []world.Slot) []world.Slot {
	list = append(list, player)
	eyes := w.Eyes(player)
	for _, eye := range eyes {
		if sameWorld(w, player, eye) {
			list = append(list, eye)
		}
	}
	for _, ally := range allies {
		if ally != player && sameWorld(w, player, ally) && !slices.Contains(eyes, ally) {
			list = append(list, ally)
		}
	}
	return list
}

// group returns the name of the team or party that a player shares its vision with, or "".
func (s Sharing) group(player *world.Standing) string {
	switch s {
	case ShareTeam:
		return player.Team
	case ShareParty:
		return player.Party
	default:
		return ""
	}
}
