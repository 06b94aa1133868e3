package recording

import (
	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/replays/internal/varint"
)

// maxHandles allows for every entity being replaced within one tick.
const maxHandles = 2 * engine.MaxEntities

// chunk is a decoded run of ticks. Its pairs hold handles, not slots. It is immutable.
type chunk struct {
	first int // step

	start               []engine.Command // these build the world as it was before the first tick
	entities            []entity
	candidates, visible [][]world.Slot // for each of the entities
	open                []oracle.Finding
	combats             [][3]int

	ticks []tick
}

type tick struct {
	commands    []engine.Command
	spawned     []entity
	landed      []bool
	ranges      []ranges.Event
	aoi         []world.Event
	open, ended []oracle.Finding
	sampled     bool

	serverEvents []document.ServerEvent
	columns      []document.ColumnChange
}

type decoder struct {
	validator
	in         *varint.Reader
	out        chunk
	ids        []string // by handle; "" if it is free
	predictors []predictor
}

func (d *decoder) chunk(in *varint.Reader) {
	s := readJSON[chunkMetadata](in)
	d.in, d.out = in, chunk{entities: s.Entities, open: d.findings(s.Open), combats: s.Combats}
	for _, o := range s.Obstacles {
		d.out.start = append(d.out.start, d.obstacle(o))
	}
	for _, e := range s.Entities {
		d.addEntity(e, predictor{position: e.At, started: true})
		d.out.start = append(d.out.start, engine.Spawn(e.ID, d.point(e.At), d.traits(e.Traits)))
		for _, v := range e.Values {
			d.out.start = append(d.out.start, engine.SetValue(e.ID, v[0], v[1]))
		}
		d.out.candidates, d.out.visible = append(d.out.candidates, d.handleSet()), append(d.out.visible, d.handleSet())
	}
	for _, n := range s.Ticks {
		if d.out.ticks = append(d.out.ticks, d.tick(n)); d.err != nil || in.Bad {
			return
		}
	}
}

func (d *decoder) addEntity(e entity, m predictor) {
	if d.require(0 <= e.Handle && e.Handle < maxHandles && e.ID != "", "entity"); d.err != nil {
		return
	}
	if missing := int(e.Handle) + 1 - len(d.ids); missing > 0 {
		d.ids, d.predictors = append(d.ids, make([]string, missing)...), append(d.predictors, make([]predictor, missing)...)
	}
	d.ids[e.Handle], d.predictors[e.Handle] = e.ID, m
}

func (d *decoder) handleSet() []world.Slot {
	subjects, last := make([]world.Slot, d.in.Count()), 0
	for i := range subjects {
		last += d.in.Below(maxHandles - last)
		subjects[i] = world.Slot(last)
	}
	return subjects
}

func (d *decoder) tick(n tickMetadata) tick {
	t := tick{spawned: n.Spawned, landed: n.Landed, open: d.findings(n.Open), ended: d.findings(n.Ended), sampled: n.Sampled}
	t.commands = make([]engine.Command, 0, len(n.Commands)+len(n.Obstacles)+min(len(d.ids), len(d.in.Rest)))
	for _, o := range n.Obstacles {
		t.commands = append(t.commands, d.obstacle(o))
	}
	for _, c := range n.Commands {
		t.commands = append(t.commands, d.command(c))
	}
	for _, s := range n.Despawned {
		if d.require(0 <= s && int(s) < len(d.ids), "handle"); d.err == nil {
			d.ids[s] = ""
		}
	}
	for _, e := range n.Spawned {
		d.addEntity(e, predictor{})
	}

	for s, id := range d.ids {
		if id == "" {
			continue
		}
		// A spawn or a teleport is stored with no position, so a tick that has commands places every entity.
		m, was := &d.predictors[s], d.predictors[s].position
		if m.advance([3]int64{d.in.Int(), d.in.Int(), d.in.Int()}); m.position != was || len(n.Commands) > 0 {
			t.commands = append(t.commands, engine.Place(id, d.point(m.position)))
		}
	}
	t.ranges = make([]ranges.Event, d.in.Count())
	for i := range t.ranges {
		e, flags := d.event()
		t.ranges[i] = ranges.Event{Event: e, Channel: ranges.Channel(flags & 1), Reason: min(ranges.Reason(flags>>1&3), ranges.Repaired), Worker: uint8(flags >> 3)}
	}
	t.aoi = make([]world.Event, d.in.Count())
	for i := range t.aoi {
		t.aoi[i], _ = d.event()
	}
	return t
}

func (d *decoder) event() (e world.Event, flags int) {
	e.Observer, e.Subject = world.Slot(d.in.Below(len(d.ids))), world.Slot(d.in.Below(len(d.ids)))
	flags = d.in.Uint()
	e.Transition = world.Transition(flags & 1)
	return e, flags >> 1
}
