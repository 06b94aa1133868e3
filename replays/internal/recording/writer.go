package recording

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays/internal/varint"
)

// A chunk ends after chunkTicks ticks, so a crash loses at most that many. It ends
// sooner if it holds chunkPositions positions, which keeps seeking fast.
const (
	chunkTicks     = 100
	chunkPositions = 250_000
)

// Checkpointer is an optional interface of a Writer's destination.
type Checkpointer interface {
	// Checkpoint is called whenever the bytes so far are a recording that can be opened.
	Checkpoint() error
}

// Writer writes a recording chunk by chunk, while the run continues.
type Writer struct {
	out     io.Writer
	written int64
	index   index
	err     error

	// The chunk so far.
	metadata chunkMetadata
	ticks    []world.Tick
	numbers  varint.Buffer
	size     int
	events   eventEncoder

	predictors []predictor // by Slot, which is the handle
	obstacles  []obstacle
	open       map[findingKey]oracle.Finding
	combats    map[world.Pair]int
	steps      int

	log            document.EventLog // or nil
	logSettings    settings.Log
	belief         *beliefTracker                      // nil unless ticks of a log were skipped
	skippedColumns map[[2]string]document.ColumnChange // the latest before a slice, by entity and column
}

// NewWriter starts a recording. If log is not nil, the recording holds its events.
func NewWriter(out io.Writer, h Head, log document.EventLog) *Writer {
	w := &Writer{out: out, combats: map[world.Pair]int{}, log: log, skippedColumns: map[[2]string]document.ColumnChange{}, logSettings: h.Settings.Log}
	w.write(byteOrder.AppendUint32([]byte(Magic), Version))
	var b varint.Buffer
	appendJSON(&b, newHead(&h))
	if w.chunk(headChunk, nil, b); h.Settings.Engine.Mesh != nil {
		w.chunk(levelChunk, nil, encodeLevel(h.Settings.Engine.Mesh))
	}
	if h.Tiles != nil {
		w.write(appendChunk(nil, tilesChunk, h.Tiles.encode()))
	}
	if h.Map != nil {
		w.write(appendChunk(nil, pictureChunk, h.Map.File))
	}
	return w
}

func (w *Writer) write(p []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(p)
		w.written += int64(len(p))
	}
}

func (w *Writer) chunk(k chunkKind, plain, compressed []byte) {
	w.write(appendChunk(nil, k, compressor().EncodeAll(compressed, plain)))
}

// Skip passes over a tick before a slice. If last is true, the slice starts on the next tick.
func (w *Writer) Skip(v document.View, step int, last bool) {
	if w.log != nil {
		if w.belief == nil {
			w.belief = newBeliefTracker(w.logSettings)
		}
		w.belief.skip(w.log.Events(step))
		for _, c := range w.columnChanges(step) {
			w.skippedColumns[[2]string{c.Entity, c.Column}] = c
		}
	}
	if w.updateCombats(v); last {
		w.snapshot(v)
	}
}

// StartFromSlice copies the initial state of a slice that is being recorded again.
func (w *Writer) StartFromSlice(slice document.Recorded) {
	p := slice.Play().(*Player)
	c, _ := p.chunkAt(0)
	p.restore(c)
	p.frame = *p.positions.Frame()
	p.updateFindings(&tick{open: c.open})
	w.combats, w.steps = p.combats, -1
	w.snapshot(p)
}

func (w *Writer) updateCombats(v document.View) {
	w.steps++
	f, combatTicks := v.Frame(), v.Config().Interest.CombatTicks
	for _, a := range f.World.Attacks {
		if a.Landed {
			w.combats[unorderedPair(a.Attacker, a.Target)] = w.steps
		}
	}
	maps.DeleteFunc(w.combats, func(p world.Pair, step int) bool {
		return w.steps-step > combatTicks || !f.World.Bodies[p.Observer].Alive || !f.World.Bodies[p.Subject].Alive
	})
}

// Add records the step that v has just run, and the commands that it was given.
func (w *Writer) Add(v document.View, step int, commands []engine.Command) error {
	if w.log != nil {
		events := w.log.Events(step)
		if w.events.add(events, append(w.takeSkippedColumns(), w.columnChanges(step)...)); w.belief != nil {
			w.belief.add(v, events)
		}
	}
	f := v.Frame()
	w.updateCombats(v)
	w.ticks, w.metadata.Ticks = append(w.ticks, f.Tick), append(w.metadata.Ticks, w.tickMetadata(v, commands))
	w.positions(f)
	w.numbers.Uint(len(f.Range.Events))
	for _, e := range f.Range.Events {
		w.event(e.Event, int(e.Channel)|int(e.Reason)<<1|int(e.Worker)<<3)
	}
	w.numbers.Uint(len(f.AOI))
	for _, e := range f.AOI {
		w.event(e, 0)
	}
	if w.size += f.Alive; len(w.ticks) == chunkTicks || w.size >= chunkPositions && len(w.ticks) >= chunkTicks/5 {
		w.flush()
		w.snapshot(v)
	}
	return w.err
}

func (w *Writer) columnChanges(step int) []document.ColumnChange {
	if log, ok := w.log.(document.ColumnLog); ok {
		return log.ColumnChanges(step)
	}
	return nil
}

// takeSkippedColumns returns the column values from before a slice on its first call, and nothing after that.
func (w *Writer) takeSkippedColumns() []document.ColumnChange {
	defer clear(w.skippedColumns)
	return slices.SortedFunc(maps.Values(w.skippedColumns), func(a, b document.ColumnChange) int {
		return cmp.Or(cmp.Compare(a.Entity, b.Entity), cmp.Compare(a.Column, b.Column))
	})
}

func (w *Writer) tickMetadata(v document.View, commands []engine.Command) tickMetadata {
	f := v.Frame()
	n := tickMetadata{Despawned: slices.Concat(f.Despawned), Ended: newFindings(f.Oracle.Ended), Sampled: f.Oracle.Sampled}
	for _, c := range commands {
		if c.Is(engine.VerbPlace) {
			continue // the recorded positions already hold its effect
		}
		if change, ok := c.Change(); ok {
			if s, alive := v.Lookup(change.ID); alive && (change.Verb == engine.VerbSpawn || change.Verb == engine.VerbSet) {
				change.Traits.Worker = f.World.Entities[s].Worker
			}
			n.Commands = append(n.Commands, newCommand(change))
		}
	}
	for _, s := range f.Spawned {
		n.Spawned = append(n.Spawned, entity{Handle: s, ID: f.ID(s)})
	}
	for i := range f.World.Obstacles {
		if i == len(w.obstacles) {
			w.obstacles = append(w.obstacles, obstacle{})
		}
		if o := newObstacle(i, &f.World.Obstacles[i]); o != w.obstacles[i] {
			n.Obstacles, w.obstacles[i] = append(n.Obstacles, o), o
		}
	}
	for _, a := range f.World.Attacks {
		n.Landed = append(n.Landed, a.Landed)
	}
	n.Open = newFindings(slices.DeleteFunc(slices.Clone(f.Oracle.Open), func(now oracle.Finding) bool {
		was, wasOpen := w.open[keyOf(&now)]
		return wasOpen && was.Tolerated == now.Tolerated && was.Cause == now.Cause && was.Pair == now.Pair
	}))
	w.setOpenFindings(f.Oracle.Open)
	return n
}

func (w *Writer) setOpenFindings(open []oracle.Finding) {
	w.open = make(map[findingKey]oracle.Finding, len(open))
	for _, f := range open {
		w.open[keyOf(&f)] = f
	}
}

func (w *Writer) positions(f *engine.Frame) {
	w.predictors = append(w.predictors, make([]predictor, len(f.World.Bodies)-len(w.predictors))...)
	for _, s := range f.Spawned {
		w.predictors[s] = predictor{}
	}
	for s := range f.World.Bodies {
		if b, m := &f.World.Bodies[s], &w.predictors[s]; b.Alive {
			var residual [3]int64
			for i, cm := range triple(b.Pos) {
				residual[i] = cm - m.position[i] - m.velocity[i]
				w.numbers.Int(residual[i])
			}
			m.advance(residual)
		}
	}
}

func (w *Writer) event(e world.Event, flags int) {
	w.numbers.Uint(int(e.Observer))
	w.numbers.Uint(int(e.Subject))
	w.numbers.Uint(int(e.Transition) | flags<<1)
}

// snapshot starts a chunk with the full state, so that a reader can seek to the chunk.
func (w *Writer) snapshot(v document.View) {
	f, schema := v.Frame(), v.Config().Interest.Fields
	w.metadata, w.obstacles, w.predictors = chunkMetadata{Open: newFindings(f.Oracle.Open)}, nil, make([]predictor, len(f.World.Bodies))
	w.setOpenFindings(f.Oracle.Open)
	for i := range f.World.Obstacles {
		w.obstacles = append(w.obstacles, newObstacle(i, &f.World.Obstacles[i]))
	}
	w.metadata.Obstacles = slices.Clone(w.obstacles)
	for _, p := range slices.SortedFunc(maps.Keys(w.combats), world.Pair.Compare) {
		w.metadata.Combats = append(w.metadata.Combats, [3]int{int(p.Observer), int(p.Subject), w.steps - w.combats[p]})
	}
	for i, b := range f.World.Bodies {
		if !b.Alive {
			continue
		}
		s, e := world.Slot(i), &f.World.Entities[i]
		stored := entity{Handle: s, ID: e.ID, At: triple(b.Pos), Traits: encodeTraits(engine.Traits{
			Player: b.Player, Region: f.World.Regions[b.Region], Shape: e.Shape, Standing: e.Standing, Worker: e.Worker,
		})}
		for field, value := range e.Values {
			if value != "" {
				stored.Values = append(stored.Values, [2]string{schema[field].Name, value})
			}
		}
		w.metadata.Entities, w.predictors[s] = append(w.metadata.Entities, stored), predictor{position: stored.At, started: true}
		w.handleSet(v.Candidates(s))
		w.handleSet(v.Visible(s))
	}
}

func (w *Writer) handleSet(subjects []world.Slot) {
	w.numbers.Uint(len(subjects))
	last := world.Slot(0)
	for _, s := range subjects {
		w.numbers.Uint(int(s - last))
		last = s
	}
}

func (w *Writer) flush() {
	if len(w.ticks) == 0 {
		return
	}
	w.flushEvents()
	var ticks, body varint.Buffer
	ticks.Uint(len(w.ticks))
	last := world.Tick(0)
	for _, tick := range w.ticks {
		ticks.Int(int64(tick - last))
		last = tick
	}
	appendJSON(&body, w.metadata)
	w.index.Offsets, w.index.Ticks = append(w.index.Offsets, w.written), append(w.index.Ticks, int64(w.ticks[0]))
	w.chunk(ticksChunk, ticks, append(body, w.numbers...))
	w.ticks, w.numbers, w.size = w.ticks[:0], w.numbers[:0], 0
	if c, ok := w.out.(Checkpointer); ok && w.err == nil {
		w.err = c.Checkpoint()
	}
}

// flushEvents writes the server's events for the chunk of ticks that comes next.
func (w *Writer) flushEvents() {
	if w.log != nil && w.log.Summary().Has.AnyEvents() {
		var summary varint.Buffer
		appendJSON(&summary, newLogSummary(w.log.Summary()))
		w.chunk(eventsChunk, summary, w.events.bytes())
	}
	w.events = eventEncoder{}
}

// Close ends the recording with its index, and with the findings that were still open after the final drain.
func (w *Writer) Close(drained []oracle.Finding) error {
	if w.flush(); w.belief != nil && len(w.belief.rows) > 0 {
		var rows eventEncoder
		rows.add(w.belief.belief(), nil)
		w.chunk(beliefChunk, nil, rows.bytes())
	}
	var b varint.Buffer
	w.index.Drained = newFindings(drained)
	appendJSON(&b, w.index)
	at := w.written
	w.chunk(indexChunk, nil, b)
	w.write(byteOrder.AppendUint64(nil, uint64(at)))
	return w.err
}
