package yamledit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"aoiviz/internal/props"
)

// idProperties returns the keys of the entity properties that hold ids, such as owner, after each prefix.
func idProperties(prefixes ...string) (keys []string) {
	for _, p := range props.All() {
		if p.Kind == props.ID {
			for _, prefix := range prefixes {
				keys = append(keys, prefix+p.Key)
			}
		}
	}
	return keys
}

// The keys that can hold the id of an entity.
var (
	// propertyKeys are the properties of an entity, a crowd or a step, such as owner.
	propertyKeys = idProperties("", "set.", "spawn.")
	// actionKeys say whom a step or an expectation is about, so it means nothing without that entity.
	actionKeys = []string{"entity", "attack", "despawn", "drop", "delay", "repeat", "observer", "spawn.id"}
	// cueKeys direct a demo. A step may have several, beside a caption for example.
	cueKeys = []string{"select", "camera", "camera.follow"}
)

// referenceKeys lists, for each section, the keys that can hold the id of one of its items.
var referenceKeys = map[Section][]string{
	Entities: slices.Concat(propertyKeys, actionKeys, cueKeys),
	Walls:    {"door"},
	Blocks:   {"block"},
}

// ID returns an item's id, or "". A crowd always has an id, and a spawn step has the id of its entity.
func (it Item) ID() string {
	if it.Section == Crowds && it.Text("id") == "" {
		return fmt.Sprint("crowd", it.Index+1)
	}
	return cmp.Or(it.Text("id"), it.Text("spawn.id"))
}

// crowdOf splits an id such as deer-12 into the id of a crowd and the rest. It reports false for any other kind of id.
func crowdOf(id string) (crowd, member string, ok bool) {
	crowd, ok = strings.CutSuffix(strings.TrimRight(id, "0123456789"), "-")
	return crowd, id[len(crowd):], ok && !strings.HasSuffix(id, "-")
}

// idSet holds the ids of some items, by section.
type idSet map[Section]map[string]bool

func (ids idSet) add(s Section, id string) {
	if ids[s] == nil {
		ids[s] = map[string]bool{}
	}
	ids[s][id] = id != ""
}

// hasEntity reports whether the set has an entity, or the crowd that the entity belongs to.
func (ids idSet) hasEntity(id string) bool {
	crowd, _, isMember := crowdOf(id)
	return ids[Entities][id] || isMember && ids[Crowds][crowd]
}

// IsTimed reports whether an item is a step or an expectation.
func (r Ref) IsTimed() bool { return r.Section == Script || r.Section == Expect }

// FindEntity returns the entity with an id, or else the crowd that the id belongs to,
// or else the first step that spawns it, or else the zero Ref.
func (e *Editor) FindEntity(id string) Ref {
	crowd, _, isMember := crowdOf(id)
	for _, it := range e.Items(Entities, Crowds, Script) {
		if it.Section == Crowds && isMember && it.ID() == crowd || it.Section != Crowds && id != "" && it.ID() == id {
			return it.Ref
		}
	}
	return Ref{}
}

// Rename changes an item's id, and every reference to it.
func (e *Editor) Rename(r Ref, id string) { e.renameAll(map[Ref]string{r: id}) }

func (e *Editor) renameAll(ids map[Ref]string) {
	renamed := map[Section]map[string]string{Entities: {}, Crowds: {}, Walls: {}, Blocks: {}}
	entity := func(name string) string {
		id, field := name, ""
		if dot := strings.LastIndex(name, "."); dot >= 0 && renamed[Entities][name] == "" { // such as boss.hp
			id, field = name[:dot], name[dot:]
		}
		if crowd, member, ok := crowdOf(id); ok && renamed[Crowds][crowd] != "" {
			return renamed[Crowds][crowd] + member + field
		}
		return cmp.Or(renamed[Entities][id], id) + field
	}
	e.Batch(func() {
		for r, id := range ids {
			s := r.Section
			if s == Script {
				s = Entities // the step's spawn.id changes with the other references
			} else {
				e.Set(r, "id", Quote(id))
			}
			if old := e.Item(r).ID(); old != "" {
				renamed[s][old] = id
			}
		}
		entityKeys := append(slices.Clip(referenceKeys[Entities]), "sees", "hides")
		for _, it := range e.Items(Entities, Crowds, Script, Expect) {
			e.replaceNames(it, entityKeys, entity)
			for _, s := range []Section{Walls, Blocks} {
				e.replaceNames(it, referenceKeys[s], func(name string) string { return cmp.Or(renamed[s][name], name) })
			}
		}
	})
}

func (e *Editor) replaceNames(it Item, keys []string, replace func(string) string) {
	for _, key := range keys {
		names, changed := it.names(key), false
		for i, name := range names {
			names[i] = replace(name)
			changed = changed || names[i] != name
		}
		if n := get(it.node, key); changed && n.Kind == yaml.SequenceNode {
			e.Set(it.Ref, key, QuoteList(names))
		} else if changed && n.Kind == yaml.ScalarNode {
			e.Set(it.Ref, key, Quote(names[0]))
		}
	}
}

// usedIDs gives out ids that no item has.
type usedIDs struct {
	used       map[string]bool
	lastNumber map[string]int // for each stem, the last number that was tried
}

func (e *Editor) usedIDs() usedIDs {
	ids := usedIDs{map[string]bool{}, map[string]int{}}
	for _, it := range e.Items(Walls, Blocks, Entities, Crowds, Script) {
		ids.used[it.ID()] = true
	}
	return ids
}

// take returns id if it is free, or else the same id with the next free number at its end. The result is then in use.
func (ids usedIDs) take(id string) string {
	for stem := strings.TrimRight(id, "0123456789"); ids.used[id]; {
		ids.lastNumber[stem] = max(ids.lastNumber[stem], 1) + 1
		id = stem + strconv.Itoa(ids.lastNumber[stem])
	}
	ids.used[id] = true
	return id
}

// FreeID returns an id that no item has: stem, or else stem2, stem3 and so on.
func (e *Editor) FreeID(stem string) string { return e.usedIDs().take(stem) }
