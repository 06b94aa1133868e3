package report

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
)

// Layer is a kind of row that Events can write.
type Layer string

// The layers, in the order that a tick's rows come.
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
// read back as a log. It follows a live log, and holds no rows back while it waits.
// If ctx ends, it stops after a whole tick and returns that error.
func Events(ctx context.Context, w io.Writer, doc *document.Document, layers []Layer, progress analysis.Progress) error {
	config := doc.Settings.Engine
	h, clients := history.New(doc, config, 0), slices.Contains(layers, Client)
	if !h.Recorded() {
		config.Oracle.Enabled = false // nothing here would show its findings
		config.Net.Enabled = config.Net.Enabled && clients
		h = h.WithConfig(config)
	}
	r := rowWriter{Writer: bufio.NewWriterSize(w, 64<<10), channels: config.Ranges.Strategy == ranges.Mixed}
	await := func(step int) bool { return r.Flush() == nil && doc.Await(ctx, step) }
	for t := range analysis.Play(h, history.PlayOptions{Engine: clients, Await: await}, progress) {
		r.begin(t.Frame())
		if slices.Contains(layers, Moves) {
			r.moves()
		}
		if slices.Contains(layers, Range) {
			r.ranges()
		}
		if slices.Contains(layers, AOI) {
			r.aoi()
		}
		if clients {
			r.clients(t.Engine.Frame().Net)
		}
		if r.err != nil || ctx.Err() != nil {
			break
		}
	}
	return cmp.Or(r.err, r.Flush(), ctx.Err())
}

type rowWriter struct {
	*bufio.Writer
	err      error
	channels bool
	frame    *engine.Frame
	entities []written // by Slot
}

// written is what has been said of an entity.
type written struct {
	id string // as JSON

	// A reader holds on to each of these, so once one has been written every row has it.
	radius bool
	labels [len(labelKeys)]bool
}

var labelKeys = [...]string{"region", "team", "instance"}

func (r *rowWriter) begin(f *engine.Frame) {
	r.frame = f
	known := len(r.entities)
	r.entities = append(r.entities, make([]written, len(f.World.Bodies)-known)...)
	for s := range analysis.NewSlots(f, known) {
		r.entities[s] = written{id: quote(f.ID(s))}
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return textfmt.SanitizeJSON(string(quoted))
}

func (r *rowWriter) row(format string, args ...any) {
	if r.err == nil {
		_, r.err = r.Write(append(fmt.Appendf(fmt.Appendf(r.AvailableBuffer(), `{"tick":%d,`, r.frame.Tick), format, args...), "}\n"...))
	}
}

func (r *rowWriter) moves() {
	w := r.frame.World
	for _, s := range r.frame.Despawned {
		r.row(`"event":"despawn","id":%s`, r.entities[s].id)
	}
	for _, s := range r.frame.Spawned {
		r.row(`"event":"spawn","id":%s`, r.entities[s].id)
	}
	for s, b := range w.Bodies {
		if !b.Alive {
			continue
		}
		e, extra := &r.entities[s], ""
		if b.Teleported {
			r.row(`"event":"teleport","id":%s`, e.id)
		}
		if e.radius = e.radius || b.ExtentCm > 0; e.radius && !b.Boxy {
			extra += `,"radius":` + geom.FormatMetres(b.ExtentCm)
		}
		for i, label := range [...]string{w.Regions[b.Region], w.Entities[s].Team, w.Entities[s].Instance} {
			if e.labels[i] = e.labels[i] || label != ""; e.labels[i] {
				extra += `,"` + labelKeys[i] + `":` + quote(label)
			}
		}
		r.row(`"id":%s,"x":%s,"y":%s,"z":%s,"player":%t%s`,
			e.id, geom.FormatMetres(b.Pos.X), geom.FormatMetres(b.Pos.Y), geom.FormatMetres(b.Pos.Z), b.Player, extra)
	}
}

func (r *rowWriter) ranges() {
	for _, e := range r.frame.Range.Events {
		channel := ""
		if r.channels {
			channel = `,"channel":"` + e.Channel.String() + `"`
		}
		r.event(Range, e.Event, channel)
	}
}

func (r *rowWriter) aoi() {
	for _, e := range r.frame.AOI {
		r.event(AOI, e, "")
	}
}

func (r *rowWriter) clients(net *replication.Outcome) {
	for _, c := range net.Changes {
		extra := ""
		if c.Subject != "" {
			extra = `,"subject":` + quote(c.Subject)
		}
		if c.Kind == replication.Rewarded {
			extra = `,"reward":` + quote(c.Text)
		}
		if c.Kind != replication.Fought {
			r.row(`"layer":"%s","event":"%v","observer":%s%s`, Client, c.Kind, quote(c.Client), extra)
		}
	}
}

func (r *rowWriter) event(l Layer, e world.Event, extra string) {
	r.row(`"layer":"%s","event":"%v","observer":%s,"subject":%s%s`, l, e.Transition, r.entities[e.Observer].id, r.entities[e.Subject].id, extra)
}
