package yamledit

import (
	"slices"
	"strings"
)

// Delete removes items, and the steps and expectations that are about them. Anything that merely
// mentions an item, as a parent or as the camera's target for example, loses only that mention.
func (e *Editor) Delete(refs ...Ref) {
	deleted, ids := map[Ref]bool{}, idSet{}
	for _, r := range refs {
		deleted[r] = true
		ids.add(r.Section, e.Item(r).ID())
	}
	for _, it := range e.Items(Entities, Script) { // an entity stays if only one of its later spawns is deleted
		if !deleted[it.Ref] {
			delete(ids[Script], it.ID())
		}
	}
	for id := range ids[Script] {
		ids.add(Entities, id)
	}
	isAboutDeleted := func(it Item) bool {
		return ids[Walls][it.Text("door")] || ids[Blocks][it.Text("block")] ||
			slices.ContainsFunc(actionKeys, func(key string) bool { return ids.namedBy(it, key) })
	}
	for _, s := range sections {
		e.Remove(s, func(it Item) bool { return deleted[it.Ref] || it.IsTimed() && isAboutDeleted(it) })
	}
	for _, it := range slices.Backward(e.Items(Expect)) {
		for _, name := range slices.Concat(it.names("sees"), it.names("hides")) {
			if subject, _, _ := strings.Cut(name, "."); ids.hasEntity(name) || ids.hasEntity(subject) {
				e.removeSubject(e.Item(it.Ref), name)
			}
		}
	}
	e.Batch(func() { e.removeFromProperties(ids) })
	e.removeCues(ids)
}

// namedBy reports whether an item's key holds the id of an entity of the set.
func (ids idSet) namedBy(it Item, key string) bool {
	return !it.IsMapping(key) && slices.ContainsFunc(it.names(key), ids.hasEntity)
}

// removeFromProperties removes ids from the properties that hold ids, such as owner.
func (e *Editor) removeFromProperties(removed idSet) {
	for _, it := range e.Items(Entities, Crowds, Script) {
		for _, key := range propertyKeys {
			ids := it.names(key)
			kept, inSet := slices.DeleteFunc(slices.Clone(ids), removed.hasEntity), strings.HasPrefix(key, "set.")
			switch {
			case len(kept) == len(ids):
			case len(kept) > 0, inSet && it.isList(key):
				e.Set(it.Ref, key, QuoteList(kept))
			case inSet: // the step must still end the earlier value
				e.Set(it.Ref, key, `""`)
			default:
				e.Set(it.Ref, key, "")
			}
		}
	}
}

// removeCues removes the cues that name any of some ids, and the steps that then do nothing.
func (e *Editor) removeCues(removed idSet) {
	changed := map[Ref]bool{}
	e.Batch(func() {
		for _, it := range e.Items(Script) {
			for _, key := range cueKeys {
				if verb, _, _ := strings.Cut(key, "."); removed.namedBy(it, key) {
					e.Set(it.Ref, verb, "")
					changed[it.Ref] = true
				}
			}
		}
	})
	e.Remove(Script, func(it Item) bool { return changed[it.Ref] && it.hasOnly("tick") })
}
