package poslog

import (
	"fmt"

	"aoiviz/engine/world"
	"aoiviz/internal/props"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowformat"
)

var roleParent = role.Named("parent")

// linkProblems counts the rows whose parent, owner or eyes the engine will not follow.
type linkProblems struct {
	unknownIDs, cycles problemCounter
}

// problemCounter counts a problem over all files of a log.
type problemCounter struct {
	count int
	first string // the place and the cause
}

func (c *problemCounter) add(place textio.Place, format string, args ...any) {
	if c.count++; c.count == 1 {
		c.first = fmt.Sprintf("%v: %s", place, fmt.Sprintf(format, args...))
	}
}

func (l *linkProblems) notes() (notes []string) {
	for _, c := range []problemCounter{l.unknownIDs, l.cycles} {
		if c.count > 0 {
			notes = append(notes, fmt.Sprintf("%s, so it is ignored (%d in all)", c.first, c.count))
		}
	}
	return notes
}

// checkLinks checks the ids that an entity's rows on this tick have named. Before has the
// entity's traits from earlier ticks.
func (b *commandBuilder) checkLinks(id int32, before *traits) {
	e, state := &b.entities[id], b.state
	for i := range role.Properties {
		if role.Properties[i].Kind != props.ID || e.traits[i] == before[i] {
			continue
		}
		value, place := state.values.values[e.traits[i]].toProps(&role.Properties[i]), state.place(e.changes.file, e.changes.line)
		for _, named := range append(value.List, value.Text) {
			if _, known := state.ids.index[named]; !known && named != "" {
				b.links.unknownIDs.add(place, "%s names %s, which is not the id of an entity", role.Properties[i].LogName, textio.Quote(named))
			}
		}
		if i == roleParent.PropertyIndex() && b.hasEndlessParents(id) {
			b.links.cycles.add(place, "the parents of %s form a cycle, or a chain of more than %d", textio.Quote(state.ids.values[id]), world.MaxParentDepth)
		}
	}
}

func (b *commandBuilder) hasEndlessParents(id int32) bool {
	e := &b.entities[id]
	for range world.MaxParentDepth + 1 {
		if e = b.parentOf(e); e == nil {
			return false
		}
	}
	return true
}

// parentOf returns the entity that e's traits name as its parent, or nil.
func (b *commandBuilder) parentOf(e *entity) *entity {
	name := b.state.values.values[e.traits[roleParent.PropertyIndex()]].text
	parent, known := b.state.ids.index[name]
	if name == "" || name == rowformat.Blank || !known || int(parent) >= len(b.entities) {
		return nil
	}
	return &b.entities[parent]
}

// reattachChildren sets the parent of each child whose row names a parent that has respawned.
// The child's traits have not changed, but the engine detached it when that parent despawned.
func (b *commandBuilder) reattachChildren() {
	for _, id := range b.touched {
		if e := &b.entities[id]; e.alive && e.changes.traits[roleParent.PropertyIndex()] != 0 {
			if parent := b.parentOf(e); parent != nil && parent.alive && parent.despawns != e.parentDespawns {
				b.changing = append(b.changing, id)
			}
		}
	}
	b.flushChanging(func(id int32) {
		b.emit(opSet, id)
		b.emitTraits(&b.entities[id])
	})
}
