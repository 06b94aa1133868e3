package report

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/logrows"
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
	moves    logrows.Writer
	buffer   []byte // scratch space for writeMoves
}

func (r *rowWriter) beginTick(f *engine.Frame) {
	r.frame = f
	r.moves.BeginTick(f)
}

func (r *rowWriter) writeRow(format string, args ...any) {
	if r.err == nil {
		_, r.err = r.Write(append(fmt.Appendf(fmt.Appendf(r.AvailableBuffer(), `{"tick":%d,`, r.frame.Tick), format, args...), "}\n"...))
	}
}

func (r *rowWriter) writeMoves() {
	if r.err == nil {
		r.buffer = r.moves.AppendPositions(r.moves.AppendSpawns(r.buffer[:0]))
		_, r.err = r.Write(r.buffer)
	}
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
			extra = `,"subject":` + logrows.Quote(c.Subject)
		}
		if c.Kind == replication.Rewarded {
			extra = `,"reward":` + logrows.Quote(c.Text)
		}
		if c.Kind != replication.Fought {
			r.writeRow(`"layer":"%s","event":"%v","observer":%s%s`, Client, c.Kind, logrows.Quote(c.Client), extra)
		}
	}
}

func (r *rowWriter) writeEvent(l Layer, e world.Event, extra string) {
	r.writeRow(`"layer":"%s","event":"%v","observer":%s,"subject":%s%s`, l, e.Transition, r.moves.ID(e.Observer), r.moves.ID(e.Subject), extra)
}
