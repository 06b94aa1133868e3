package poslog

import (
	"fmt"

	"aoiviz/engine/world"
	"aoiviz/internal/props"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/rowformat"
)

var roleParent = roleNamed("parent")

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
	for i := range properties {
		if properties[i].Kind != props.ID || e.traits[i] == before[i] {
			continue
		}
		value, place := state.values.values[e.traits[i]].toProps(&properties[i]), state.place(e.changes.file, e.changes.line)
		for _, named := range append(value.List, value.Text) {
			if _, known := state.ids.index[named]; !known && named != "" {
				b.links.unknownIDs.add(place, "%s names %s, which is not the id of an entity", properties[i].LogName, textio.Quote(named))
			}
		}
		if i == roleParent.propertyIndex() && b.hasEndlessParents(id) {
			b.links.cycles.add(place, "the parents of %s form a cycle, or a chain of more than %d", textio.Quote(state.ids.values[id]), world.MaxParentDepth)
		}
	}
}

func (b *commandBuilder) hasEndlessParents(id int32) bool {
	for range world.MaxParentDepth + 1 {
		name := b.state.values.values[b.entities[id].traits[roleParent.propertyIndex()]].text
		parent, known := b.state.ids.index[name]
		if name == "" || name == rowformat.Blank || !known || int(parent) >= len(b.entities) {
			return false
		}
		id = parent
	}
	return true
}
