package recording

import (
	"io"
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays/internal/varint"
)

// A chunk ends after so many ticks, which is the most that a crash can lose; or
// sooner if it has so many positions, which keeps seeking quick.
const (
	chunkTicks     = 100
	chunkPositions = 250_000
)

// Head is what a recording says of itself.
type Head struct {
	Title, About string
	Settings     settings.Settings // with the level, if there is one
	Action       geom.Rect
	Slice        bool // it starts in the middle of a run
}

// Writer writes a recording as it goes.
type Writer struct {
	out     io.Writer
	written int64
	index   index
	err     error

	// The chunk so far.
	story   story
	ticks   []world.Tick
	numbers varint.Buffer
	size    int

	motion    []motion // by Slot, which is the handle
	obstacles []obstacle
	open      map[findingKey]oracle.Finding
	fights    map[world.Pair]int
	steps     int
}

// NewWriter starts a recording.
func NewWriter(out io.Writer, h Head) *Writer {
	w := &Writer{out: out, fights: map[world.Pair]int{}}
	w.write(order.AppendUint32([]byte(Magic), Version))
	own := head{Title: h.Title, About: h.About, Slice: h.Slice, Action: [2][3]int64{triple(h.Action.Min), triple(h.Action.Max)}}
	for _, s := range settings.All() {
		if s.Key.Lasts() {
			own.Settings = append(own.Settings, [2]string{string(s.Key), s.Get(h.Settings)})
		}
	}
	var b varint.Buffer
	appendJSON(&b, own)
	if w.chunk(headChunk, nil, b); h.Settings.Engine.Mesh != nil {
		w.chunk(levelChunk, nil, encodeLevel(h.Settings.Engine.Mesh))
	}
	return w
}

func (w *Writer) write(p []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(p)
		w.written += int64(len(p))
	}
}

func (w *Writer) chunk(k kind, plain, packed []byte) {
	w.write(appendChunk(nil, k, packer().EncodeAll(packed, plain)))
}

// Skip passes over a tick before a slice. Last says that the slice starts with the next.
func (w *Writer) Skip(v document.View, last bool) {
	if w.fight(v); last {
		w.snapshot(v)
	}
}

// Inherit starts from where another slice does, to record it again.
func (w *Writer) Inherit(slice *Recording) {
	p := &Player{Recording: slice}
	c, _ := slice.at(0)
	p.restore(c)
	p.frame = *p.mover.Frame()
	p.judge(&tick{open: c.open})
	w.fights, w.steps = p.fights, -1
	w.snapshot(p)
}

func (w *Writer) fight(v document.View) {
	w.steps++
	f, lasts := v.Frame(), v.Config().Interest.CombatTicks
	for _, a := range f.World.Attacks {
		if a.Landed {
			w.fights[duel(a.Attacker, a.Target)] = w.steps
		}
	}
	maps.DeleteFunc(w.fights, func(p world.Pair, step int) bool {
		return w.steps-step > lasts || !f.World.Bodies[p.Observer].Alive || !f.World.Bodies[p.Subject].Alive
	})
}

// Add records the tick that v has just run, and the commands that it was given.
func (w *Writer) Add(v document.View, commands []engine.Command) error {
	f := v.Frame()
	w.fight(v)
	w.ticks, w.story.Ticks = append(w.ticks, f.Tick), append(w.story.Ticks, w.news(v, commands))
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

func (w *Writer) news(v document.View, commands []engine.Command) news {
	f := v.Frame()
	n := news{Gone: slices.Concat(f.Despawned), Ended: newFindings(f.Oracle.Ended), Sampled: f.Oracle.Sampled}
	for _, c := range commands {
		if c.Is(engine.VerbPlace) {
			continue // the positions say where it ended
		}
		if change, ok := c.Change(); ok {
			if s, alive := v.Lookup(change.ID); alive && (change.Verb == engine.VerbSpawn || change.Verb == engine.VerbSet) {
				change.Traits.Worker = f.World.Entities[s].Worker
			}
			n.Commands = append(n.Commands, newCommand(change))
		}
	}
	for _, s := range f.Spawned {
		n.Born = append(n.Born, entity{Handle: s, ID: f.ID(s)})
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
		was, stood := w.open[keyOf(&now)]
		return stood && was.Tolerated == now.Tolerated && was.Cause == now.Cause && was.Pair == now.Pair
	}))
	w.remember(f.Oracle.Open)
	return n
}

func (w *Writer) remember(open []oracle.Finding) {
	w.open = make(map[findingKey]oracle.Finding, len(open))
	for _, f := range open {
		w.open[keyOf(&f)] = f
	}
}

func (w *Writer) positions(f *engine.Frame) {
	w.motion = append(w.motion, make([]motion, len(f.World.Bodies)-len(w.motion))...)
	for _, s := range f.Spawned {
		w.motion[s] = motion{}
	}
	for s := range f.World.Bodies {
		if b, m := &f.World.Bodies[s], &w.motion[s]; b.Alive {
			var surprise [3]int64
			for i, cm := range triple(b.Pos) {
				surprise[i] = cm - m.at[i] - m.by[i]
				w.numbers.Int(surprise[i])
			}
			m.step(surprise)
		}
	}
}

func (w *Writer) event(e world.Event, more int) {
	w.numbers.Uint(int(e.Observer))
	w.numbers.Uint(int(e.Subject))
	w.numbers.Uint(int(e.Transition) | more<<1)
}

// snapshot starts a chunk with all that a reader needs to begin there.
func (w *Writer) snapshot(v document.View) {
	f, schema := v.Frame(), v.Config().Interest.Fields
	w.story, w.obstacles, w.motion = story{Open: newFindings(f.Oracle.Open)}, nil, make([]motion, len(f.World.Bodies))
	w.remember(f.Oracle.Open)
	for i := range f.World.Obstacles {
		w.obstacles = append(w.obstacles, newObstacle(i, &f.World.Obstacles[i]))
	}
	w.story.Obstacles = slices.Clone(w.obstacles)
	for _, p := range slices.SortedFunc(maps.Keys(w.fights), world.Pair.Compare) {
		w.story.Fights = append(w.story.Fights, [3]int{int(p.Observer), int(p.Subject), w.steps - w.fights[p]})
	}
	for i, b := range f.World.Bodies {
		if !b.Alive {
			continue
		}
		s, e := world.Slot(i), &f.World.Entities[i]
		own := entity{Handle: s, ID: e.ID, At: triple(b.Pos), Traits: newTraits(engine.Traits{
			Player: b.Player, Region: f.World.Regions[b.Region], Shape: e.Shape, Standing: e.Standing, Worker: e.Worker,
		})}
		for field, value := range e.Values {
			if value != "" {
				own.Values = append(own.Values, [2]string{schema[field].Name, value})
			}
		}
		w.story.Entities, w.motion[s] = append(w.story.Entities, own), motion{at: own.At, alive: true}
		w.set(v.Candidates(s))
		w.set(v.Visible(s))
	}
}

func (w *Writer) set(subjects []world.Slot) {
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
	var ticks, body varint.Buffer
	ticks.Uint(len(w.ticks))
	last := world.Tick(0)
	for _, tick := range w.ticks {
		ticks.Int(int64(tick - last))
		last = tick
	}
	appendJSON(&body, w.story)
	w.index.Offsets, w.index.Ticks = append(w.index.Offsets, w.written), append(w.index.Ticks, int64(w.ticks[0]))
	w.chunk(ticksChunk, ticks, append(body, w.numbers...))
	w.ticks, w.numbers, w.size = w.ticks[:0], w.numbers[:0], 0
}

// Close ends the recording with its index, and with what was still wrong after a drain.
func (w *Writer) Close(drained []oracle.Finding) error {
	w.flush()
	var b varint.Buffer
	w.index.Drained = newFindings(drained)
	appendJSON(&b, w.index)
	at := w.written
	w.chunk(indexChunk, nil, b)
	w.write(order.AppendUint64(nil, uint64(at)))
	return w.err
}
