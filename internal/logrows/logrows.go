// Package logrows writes the moves of a run as the JSON Lines rows of a log. The events
// command prints these rows, and a server program receives them.
package logrows

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/props"
	"aoiviz/internal/textfmt"
)

// Writer formats the rows of one run, a tick at a time. The zero Writer is ready to use.
type Writer struct {
	frame    *engine.Frame
	entities []entityColumns // by Slot

	// Scratch space for propertyColumns.
	traits  engine.Traits
	columns []byte
}

// entityColumns records which optional columns an entity's rows have had. A reader
// keeps a column's value until a row changes it. So once a column has been written,
// every later row has it too, even if its value is the default again.
type entityColumns struct {
	id      string                    // quoted for JSON
	written [props.MaxLogColumns]bool // in the order of moveColumns
}

// BeginTick sets the Frame that the other methods write. Call it for every tick of the run.
func (r *Writer) BeginTick(f *engine.Frame) {
	r.frame = f
	// Frame.Spawned is not enough, because a slice of a recording begins with entities that spawned earlier.
	for s := len(r.entities); s < len(f.World.Bodies); s++ {
		r.entities = append(r.entities, entityColumns{id: Quote(f.ID(world.Slot(s)))})
	}
	for _, s := range f.Spawned {
		r.entities[s] = entityColumns{id: Quote(f.ID(s))}
	}
}

// ID returns an entity's id as a JSON string.
func (r *Writer) ID(s world.Slot) string { return r.entities[s].id }

// Quote returns a text as a JSON string that is safe to print on a terminal.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // encoding a string cannot fail
	return textfmt.SanitizeJSON(string(quoted))
}

// AppendSpawns appends the tick's despawn rows, and then its spawn rows.
func (r *Writer) AppendSpawns(rows []byte) []byte {
	for _, s := range r.frame.Despawned {
		rows = r.appendEvent(rows, "despawn", s)
	}
	for _, s := range r.frame.Spawned {
		rows = r.appendEvent(rows, "spawn", s)
	}
	return rows
}

// AppendPositions appends a position row for each live entity. A teleport row comes before the position that it leads to.
func (r *Writer) AppendPositions(rows []byte) []byte {
	for i, b := range r.frame.World.Bodies {
		if b.Alive {
			rows = r.AppendPosition(rows, world.Slot(i))
		}
	}
	return rows
}

// AppendPosition is AppendPositions for one live entity.
func (r *Writer) AppendPosition(rows []byte, s world.Slot) []byte {
	b := &r.frame.World.Bodies[s]
	if b.Teleported {
		rows = r.appendEvent(rows, "teleport", s)
	}
	return fmt.Appendf(rows, `{"tick":%d,"id":%s,"x":%s,"y":%s,"z":%s%s}`+"\n",
		r.frame.Tick, r.ID(s), geom.FormatMetres(b.Pos.X), geom.FormatMetres(b.Pos.Y), geom.FormatMetres(b.Pos.Z), r.propertyColumns(s))
}

// IsLength reports whether the values of a column are in metres.
func IsLength(column string) bool {
	return column == "x" || column == "y" || column == "z" || slices.ContainsFunc(moveColumns, func(p props.Property) bool {
		return p.LogName == column && (p.Kind == props.Length || p.Kind == props.Shape)
	})
}

func (r *Writer) appendEvent(rows []byte, event string, s world.Slot) []byte {
	return fmt.Appendf(rows, `{"tick":%d,"event":"%s","id":%s}`+"\n", r.frame.Tick, event, r.ID(s))
}

// moveColumns are the properties that a position row can have. The worker is left out,
// because an audit would take it as evidence about the threads of a real server.
var moveColumns = slices.DeleteFunc(props.LogColumns(), func(p props.Property) bool { return p.Key == "worker" })

// propertyColumns returns the properties in an entity's position row, each after a comma.
// The result is valid until the next call.
func (r *Writer) propertyColumns(s world.Slot) []byte {
	w, written := r.frame.World, &r.entities[s].written
	b, e := &w.Bodies[s], &w.Entities[s]
	r.traits = engine.Traits{Player: b.Player, Region: w.Regions[b.Region], Standing: e.Standing}
	r.columns = r.columns[:0]
	for i := range moveColumns {
		p := &moveColumns[i]
		v, given := p.Get(&r.traits)
		if p.Kind == props.Shape {
			v.Int, given = b.ExtentCm, b.ExtentCm > 0
		}
		// Without a player column, a reader would take every entity for a player.
		written[i] = written[i] || given || p.Key == "player"
		if written[i] && (p.Kind != props.Shape || !b.Boxy) { // a log cannot describe a box
			r.columns = append(r.columns, `,"`+p.LogName+`":`...)
			r.columns = append(r.columns, formatProperty(p, v)...)
		}
	}
	return r.columns
}

// formatProperty writes a value as JSON, in the form that a log's column has. A Shape's
// value is its radius, in v.Int.
func formatProperty(p *props.Property, v props.Value) string {
	switch {
	case p.List:
		return Quote(strings.Join(v.List, ","))
	case p.AcceptsDefaultWord() && p.Kind == props.Integer && v.Int == 0:
		return Quote(props.DefaultWord)
	case p.Kind == props.Bool:
		return strconv.FormatBool(v.Bool)
	case p.Kind == props.Integer:
		return strconv.Itoa(int(v.Int))
	case p.Kind == props.Length, p.Kind == props.Shape:
		return geom.FormatMetres(v.Int)
	}
	return Quote(v.Text)
}
