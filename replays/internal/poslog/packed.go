package poslog

import (
	"fmt"

	"aoiviz/engine"
	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/poslog/rowspool"
	"aoiviz/replays/internal/varint"
)

// op is the first byte of a packed command.
type op uint8

const (
	opPlace op = iota
	opTeleport
	opSpawn
	opSet
	opDespawn
)

// unpack returns one section of a step, and the tables that it indexes.
func (l *Log) unpack(i int, s section) (*varint.Reader, tables) {
	l.mu.RLock()
	from, to, t := int64(0), l.steps[i].ends[s], l.tables
	if s > 0 {
		from = l.steps[i].ends[s-1]
	} else if i > 0 {
		from = l.steps[i-1].ends[sectionCount-1]
	}
	l.mu.RUnlock()
	packed := make([]byte, to-from)
	if _, err := l.packed.ReadAt(packed, from); err != nil {
		packed = nil
		l.mu.Lock()
		l.err = fmt.Errorf("cannot read back a temporary file: %w", err)
		l.mu.Unlock()
	}
	return &varint.Reader{Rest: packed}, t
}

// Commands returns a step's commands.
func (l *Log) Commands(step int) []engine.Command {
	const typicalBytes = 8
	r, t := l.unpack(step, commandSection)
	commands := make([]engine.Command, 0, len(r.Rest)/typicalBytes+1)
	for len(r.Rest) > 0 {
		switch op, id := op(r.Uint()), t.ids[r.Uint()]; op {
		case opPlace:
			commands = append(commands, engine.Place(id, rowspool.ReadPoint(r)))
		case opTeleport:
			commands = append(commands, engine.Teleport(id, rowspool.ReadPoint(r)))
		case opSpawn:
			commands = append(commands, engine.Spawn(id, rowspool.ReadPoint(r), t.traits[r.Uint()]))
		case opSet:
			commands = append(commands, engine.Set(id, t.traits[r.Uint()]))
		case opDespawn:
			commands = append(commands, engine.Despawn(id))
		}
	}
	return commands
}

// Events returns a step's enter, leave, spawn and despawn rows, in the file's order.
func (l *Log) Events(step int) (events []document.ServerEvent) {
	for r, t := l.unpack(step, eventSection); len(r.Rest) > 0; {
		kind, subject, file := rowkind.Kind(r.Uint()), t.ids[r.Uint()], t.files[r.Uint()]
		at := file.place(r.Uint())
		event := document.ServerEvent{Kind: document.EventKind(kind - rowkind.Leave), Subject: subject, File: at.File, Line: at.Line}
		if kind.IsPair() {
			event.Observer, event.Layer = t.ids[r.Uint()], document.Layer(r.Uint())
		}
		events = append(events, event)
	}
	return events
}
