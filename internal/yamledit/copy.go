package yamledit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Owner returns the section and the id of what a step acts on. For any other step, such as a caption, both are empty.
func (it Item) Owner() (Section, string) {
	if it.Section != Script {
		return "", ""
	}
	for _, owner := range []struct {
		section Section
		key     string
	}{{Entities, "entity"}, {Entities, "despawn"}, {Entities, "spawn.id"}, {Walls, "door"}, {Blocks, "block"}} {
		if it.Has(owner.key) {
			return owner.section, it.Text(owner.key)
		}
	}
	return "", ""
}

// WithSteps returns some items, and then the other steps that act on those items.
func (e *Editor) WithSteps(items []Item) []Item {
	listed, ids := map[Ref]bool{}, idSet{}
	for _, it := range items {
		listed[it.Ref] = true
		if it.Section == Script {
			ids.add(Entities, it.ID())
		} else {
			ids.add(it.Section, it.ID())
		}
	}
	items = slices.Clip(items)
	for _, step := range e.Items(Script) {
		if s, id := step.Owner(); !listed[step.Ref] && (ids[s][id] || s == Entities && ids.hasEntity(id)) {
			items = append(items, step)
		}
	}
	return items
}

// Copy returns the text of a scenario that has only some items, with their steps and their comments.
func (e *Editor) Copy(items []Item) string {
	items = slices.Clone(e.WithSteps(items))
	slices.SortFunc(items, func(a, b Item) int { return a.Index - b.Index })
	var lines []string
	for _, s := range sections {
		heading := []string{string(s) + ":"}
		for _, it := range items {
			if it.Section == s {
				lines, heading = append(append(lines, heading...), e.itemLines("  ", dropOuterComments(expand(it.node)))...), nil
			}
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// All returns the items of every section.
func (e *Editor) All() []Item { return e.Items(sections...) }

// Paste adds the items of another scenario, and returns them. An item whose id is in use
// first gets a new id, in the other scenario, so that its steps still refer to it.
func (e *Editor) Paste(other *Editor) (added []Ref) {
	used, own, ids := e.usedIDs(), map[[2]string]bool{}, map[Ref]string{}
	for _, it := range other.All() {
		kind := string(it.Section)
		if it.Section == Script {
			kind = string(Entities)
		}
		if id := it.ID(); id != "" && !own[[2]string{kind, id}] { // an entity that spawns again keeps one id
			own[[2]string{kind, id}], ids[it.Ref] = true, used.take(id)
		}
	}
	if other.renameAll(ids); other.err != nil && e.err == nil {
		e.err = other.err
	}
	for _, s := range sections {
		added = append(added, e.pasteSection(s, other.Items(s))...)
	}
	return added
}

// pasteSection adds items at the end of their section. Steps and expectations go in order of tick instead.
func (e *Editor) pasteSection(s Section, items []Item) (added []Ref) {
	slices.SortStableFunc(items, func(a, b Item) int { return a.Int("tick") - b.Int("tick") })
	for len(items) > 0 {
		tick, nodes := items[0].Int("tick"), []*yaml.Node(nil)
		for ; len(items) > 0 && items[0].Int("tick") == tick; items = items[1:] {
			nodes = append(nodes, dropOuterComments(expand(items[0].node)))
		}
		added = append(added, consecutive(e.insert(s, e.indexAfter(s, tick), nodes...), len(nodes))...)
	}
	return added
}
