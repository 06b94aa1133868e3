package engine

import "aoiviz/engine/world"

// noteLinks records that an entity has been given a Standing.
func (es *entityStore) noteLinks(s *world.Standing) {
	es.usesLinks = es.usesLinks || s.Parent != "" || s.Eyes != (world.IDList{})
	es.linksStale = true
}

// link brings the World's parents and eyes up to date, after a tick's commands.
func (es *entityStore) link() {
	if es.usesLinks && es.linksStale {
		es.world.Link(es.lookup)
	}
	es.linksStale = false
}
