package world

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// The limits on links between entities.
const (
	MaxParentDepth = 32 // the most ancestors that an entity may have
	MaxEyes        = 64 // the most Eyes that a player may have
)

// IDList is an immutable list of entity IDs. Unlike a slice, it is comparable. The zero IDList is empty.
type IDList struct {
	encoded string // each ID follows its length and a colon, as in "4:ward"
}

// NewIDList returns a list of the given IDs, in order.
func NewIDList(ids ...string) IDList {
	var encoded strings.Builder
	for _, id := range ids {
		encoded.WriteString(strconv.Itoa(len(id)) + ":" + id)
	}
	return IDList{encoded.String()}
}

// Each yields the IDs in order.
func (l IDList) Each(yield func(string) bool) {
	for rest := l.encoded; rest != ""; {
		digits, tail, _ := strings.Cut(rest, ":")
		length, _ := strconv.Atoi(digits) // NewIDList wrote the digits
		if !yield(tail[:length]) {
			return
		}
		rest = tail[length:]
	}
}

// links holds the slots that every Standing's Parent and Eyes name. Copies of a World
// share it, so Link replaces it and never modifies it.
type links struct {
	parents  []Slot // by Slot; it may be shorter than the World
	children []Slot // each comes after its parent
	eyes     map[Slot][]Slot
}

// Link resolves the IDs in every live entity's Parent and Eyes to slots, for [World.Parent],
// [World.Children] and [World.Eyes]. The lookup function returns the Slot of a live entity.
// Link also updates each Body's Eye, and sets Revised on each entity for which any of these has changed.
//
// If any entity has a Parent or Eyes, call Link before the stages run on each tick that
// spawns or despawns an entity, or that changes an entity's Parent, Eyes or Player.
//
// Link ignores an ID that is not alive, and any Eyes after the first MaxEyes. An entity has no parent
// if its chain of ancestors is longer than MaxParentDepth, which includes a chain that runs into a cycle.
func (w *World) Link(lookup func(id string) (Slot, bool)) {
	old := World{links: w.links}
	w.links = links{eyes: map[Slot][]Slot{}}
	named := map[Slot]Slot{} // the parents, before the depth is checked
	for i := range w.Entities {
		s, e := Slot(i), &w.Entities[i]
		if e.Parent != "" && w.Bodies[s].Alive {
			if parent, alive := lookup(e.Parent); alive {
				named[s] = parent
			}
		}
		if e.Eyes != (IDList{}) && w.Bodies[s].Alive {
			w.links.eyes[s] = resolveEyes(s, e.Eyes, lookup)
		}
	}
	w.links.setParents(named, len(w.Bodies))
	w.markEyes()

	for _, s := range slices.Concat(old.Children(), w.Children()) {
		w.Bodies[s].Revised = w.Bodies[s].Revised || old.Parent(s) != w.Parent(s)
	}
	for s, eyes := range w.links.eyes {
		w.Bodies[s].Revised = w.Bodies[s].Revised || !slices.Equal(old.Eyes(s), eyes)
	}
}

func (w *World) markEyes() {
	isEye := make([]bool, len(w.Bodies))
	for s, eyes := range w.links.eyes {
		for _, eye := range eyes {
			isEye[eye] = isEye[eye] || w.Bodies[s].Player
		}
	}
	for s := range w.Bodies {
		if b := &w.Bodies[s]; b.Eye != isEye[s] {
			b.Eye, b.Revised = isEye[s], true
		}
	}
}

func resolveEyes(player Slot, ids IDList, lookup func(id string) (Slot, bool)) (eyes []Slot) {
	count := 0
	for id := range ids.Each {
		if count++; count > MaxEyes {
			break
		}
		if eye, alive := lookup(id); alive && eye != player && !slices.Contains(eyes, eye) {
			eyes = append(eyes, eye)
		}
	}
	return eyes
}

// setParents keeps the named parents that are within MaxParentDepth.
func (l *links) setParents(named map[Slot]Slot, slots int) {
	if len(named) == 0 {
		return
	}
	l.parents = slices.Repeat([]Slot{Nobody}, slots)
	depths := make(map[Slot]int, len(named))
	for child, parent := range named {
		depth := 0
		for s, ok := parent, true; ok && depth <= MaxParentDepth; s, ok = named[s] {
			depth++
		}
		if depth <= MaxParentDepth {
			l.parents[child], depths[child] = parent, depth
			l.children = append(l.children, child)
		}
	}
	slices.SortFunc(l.children, func(a, b Slot) int { return cmp.Or(cmp.Compare(depths[a], depths[b]), cmp.Compare(a, b)) })
}

// Parent returns the live entity that an entity is attached to, or Nobody. Following
// Parent always reaches Nobody, after at most MaxParentDepth ancestors. See [World.Link].
func (w *World) Parent(s Slot) Slot {
	if int(s) < len(w.links.parents) {
		return w.links.parents[s]
	}
	return Nobody
}

// Children returns every entity that has a Parent, sorted by its number of ancestors and then
// by Slot. So each comes after its parent. The result must not be modified.
func (w *World) Children() []Slot { return w.links.children }

// Eyes returns the live entities that an entity's Standing names as Eyes, without repeats and without
// the entity itself. They may be in any Region or instance. The result must not be modified.
func (w *World) Eyes(s Slot) []Slot { return w.links.eyes[s] }
