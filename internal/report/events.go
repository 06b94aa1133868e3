package report

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/props"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
)

// Layer is a kind of row that Events can write.
type Layer string

// The layers, in the order in which a tick's rows are written.
const (
	Moves  Layer = "moves"
	Range  Layer = "range"
	AOI    Layer = "aoi"
	Client Layer = "client"
)

// UnmarshalText reads a layer's name.
func (l *Layer) UnmarshalText(text []byte) error {
	known := []string{string(Moves), string(Range), string(AOI), string(Client)}
	name := strings.ToLower(strings.TrimSpace(string(text)))
	if !slices.Contains(known, name) {
		return fmt.Errorf("expected %s, found %s", textio.Or(known), textio.Quote(name))
	}
	*l = Layer(name)
	return nil
}

// Events runs the whole of doc, and writes the layers as JSON Lines that can be
// read back as a log. It follows a live log, and flushes its rows before it waits.
// If ctx ends, it stops after a whole tick and returns ctx's error.
func Events(ctx context.Context, w io.Writer, doc *document.Document, layers []Layer, progress analysis.Progress) error {
	config := doc.Settings.Engine
	h, clients := history.New(doc, config, 0), slices.Contains(layers, Client)
	if !h.Recorded() {
		config.Oracle.Enabled = false // no row shows a finding
		config.Net.Enabled = config.Net.Enabled && clients
		h = h.WithConfig(config)
	}
	r := rowWriter{Writer: bufio.NewWriterSize(w, 64<<10), channels: config.Ranges.Strategy == ranges.Mixed}
	await := func(step int) bool { return r.Flush() == nil && doc.Await(ctx, step) }
	for t := range analysis.Play(h, history.PlayOptions{Engine: clients, Await: await}, progress) {
		r.beginTick(t.Frame())
		if slices.Contains(layers, Moves) {
			r.writeMoves()
		}
		if slices.Contains(layers, Range) {
			r.writeRange()
		}
		if slices.Contains(layers, AOI) {
			r.writeAOI()
		}
		if clients {
			r.writeClients(t.Engine.Frame().Net)
		}
		if r.err != nil || ctx.Err() != nil {
			break
		}
	}
	return cmp.Or(r.err, r.Flush(), ctx.Err())
}

// rowWriter writes the rows of one tick at a time.
type rowWriter struct {
	*bufio.Writer
	err      error // the first write error
	channels bool  // range rows name their channel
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

func (r *rowWriter) beginTick(f *engine.Frame) {
	r.frame = f
	known := len(r.entities)
	r.entities = append(r.entities, make([]entityColumns, len(f.World.Bodies)-known)...)
	for s := range analysis.NewSlots(f, known) {
		r.entities[s] = entityColumns{id: quote(f.ID(s))}
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // encoding a string cannot fail
	return textfmt.SanitizeJSON(string(quoted))
}

func (r *rowWriter) writeRow(format string, args ...any) {
	if r.err == nil {
		_, r.err = r.Write(append(fmt.Appendf(fmt.Appendf(r.AvailableBuffer(), `{"tick":%d,`, r.frame.Tick), format, args...), "}\n"...))
	}
}

func (r *rowWriter) writeMoves() {
	w := r.frame.World
	for _, s := range r.frame.Despawned {
		r.writeRow(`"event":"despawn","id":%s`, r.entities[s].id)
	}
	for _, s := range r.frame.Spawned {
		r.writeRow(`"event":"spawn","id":%s`, r.entities[s].id)
	}
	for s, b := range w.Bodies {
		if !b.Alive {
			continue
		}
		e := &r.entities[s]
		if b.Teleported {
			r.writeRow(`"event":"teleport","id":%s`, e.id)
		}
		r.writeRow(`"id":%s,"x":%s,"y":%s,"z":%s%s`,
			e.id, geom.FormatMetres(b.Pos.X), geom.FormatMetres(b.Pos.Y), geom.FormatMetres(b.Pos.Z), r.propertyColumns(world.Slot(s)))
	}
}

// moveColumns are the properties that a position row can have. The worker is left out,
// because an audit would take it as evidence about the threads of a real server.
var moveColumns = slices.DeleteFunc(props.LogColumns(), func(p props.Property) bool { return p.Key == "worker" })

// propertyColumns returns the properties in an entity's position row, each after a comma.
// The result is valid until the next call.
func (r *rowWriter) propertyColumns(s world.Slot) []byte {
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
		return quote(strings.Join(v.List, ","))
	case p.AcceptsDefaultWord() && p.Kind == props.Integer && v.Int == 0:
		return quote(props.DefaultWord)
	case p.Kind == props.Bool:
		return strconv.FormatBool(v.Bool)
	case p.Kind == props.Integer:
		return strconv.Itoa(int(v.Int))
	case p.Kind == props.Length, p.Kind == props.Shape:
		return geom.FormatMetres(v.Int)
	}
	return quote(v.Text)
}

func (r *rowWriter) writeRange() {
	for _, e := range r.frame.Range.Events {
		channel := ""
		if r.channels {
			channel = `,"channel":"` + e.Channel.String() + `"`
		}
		r.writeEvent(Range, e.Event, channel)
	}
}

func (r *rowWriter) writeAOI() {
	for _, e := range r.frame.AOI {
		r.writeEvent(AOI, e, "")
	}
}

func (r *rowWriter) writeClients(net *replication.Outcome) {
	for _, c := range net.Changes {
		extra := ""
		if c.Subject != "" {
			extra = `,"subject":` + quote(c.Subject)
		}
		if c.Kind == replication.Rewarded {
			extra = `,"reward":` + quote(c.Text)
		}
		if c.Kind != replication.Fought {
			r.writeRow(`"layer":"%s","event":"%v","observer":%s%s`, Client, c.Kind, quote(c.Client), extra)
		}
	}
}

func (r *rowWriter) writeEvent(l Layer, e world.Event, extra string) {
	r.writeRow(`"layer":"%s","event":"%v","observer":%s,"subject":%s%s`, l, e.Transition, r.entities[e.Observer].id, r.entities[e.Subject].id, extra)
}
