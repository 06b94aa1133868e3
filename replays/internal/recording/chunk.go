package recording

import (
	"aoiviz/engine"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/replays/internal/varint"
)

// maxHandles allows for every entity being replaced within one tick.
const maxHandles = 2 * engine.MaxEntities

// chunk is some ticks, unpacked. Its pairs are of handles. It does not change.
type chunk struct {
	first int // step

	start            []engine.Command // that make the world as it was before
	cast             []entity
	entered, visible [][]world.Slot // for each of the cast
	open             []oracle.Finding
	fights           [][3]int

	ticks []tick
}

type tick struct {
	commands    []engine.Command
	born        []entity
	landed      []bool
	ranges      []ranges.Event
	aoi         []world.Event
	open, ended []oracle.Finding
	sampled     bool
}

type decoder struct {
	checker
	in     *varint.Reader
	out    chunk
	ids    []string // by handle; "" if it is free
	motion []motion
}

func (d *decoder) chunk(in *varint.Reader) {
	s := readJSON[story](in)
	d.in, d.out = in, chunk{cast: s.Entities, open: d.findings(s.Open), fights: s.Fights}
	for _, o := range s.Obstacles {
		d.out.start = append(d.out.start, d.obstacle(o))
	}
	for _, e := range s.Entities {
		d.admit(e, motion{at: e.At, alive: true})
		d.out.start = append(d.out.start, engine.Spawn(e.ID, d.point(e.At), d.traits(e.Traits)))
		for _, v := range e.Values {
			d.out.start = append(d.out.start, engine.SetValue(e.ID, v[0], v[1]))
		}
		d.out.entered, d.out.visible = append(d.out.entered, d.set()), append(d.out.visible, d.set())
	}
	for _, n := range s.Ticks {
		if d.out.ticks = append(d.out.ticks, d.tick(n)); d.err != nil || in.Bad {
			return
		}
	}
}

func (d *decoder) admit(e entity, m motion) {
	if d.need(0 <= e.Handle && e.Handle < maxHandles && e.ID != "", "entity"); d.err != nil {
		return
	}
	if missing := int(e.Handle) + 1 - len(d.ids); missing > 0 {
		d.ids, d.motion = append(d.ids, make([]string, missing)...), append(d.motion, make([]motion, missing)...)
	}
	d.ids[e.Handle], d.motion[e.Handle] = e.ID, m
}

func (d *decoder) set() []world.Slot {
	subjects, last := make([]world.Slot, d.in.Count()), 0
	for i := range subjects {
		last += d.in.Below(maxHandles - last)
		subjects[i] = world.Slot(last)
	}
	return subjects
}

func (d *decoder) tick(n news) tick {
	t := tick{born: n.Born, landed: n.Landed, open: d.findings(n.Open), ended: d.findings(n.Ended), sampled: n.Sampled}
	t.commands = make([]engine.Command, 0, len(n.Commands)+len(n.Obstacles)+min(len(d.ids), len(d.in.Rest)))
	for _, o := range n.Obstacles {
		t.commands = append(t.commands, d.obstacle(o))
	}
	for _, c := range n.Commands {
		t.commands = append(t.commands, d.command(c))
	}
	for _, s := range n.Gone {
		if d.need(0 <= s && int(s) < len(d.ids), "handle"); d.err == nil {
			d.ids[s] = ""
		}
	}
	for _, e := range n.Born {
		d.admit(e, motion{})
	}

	for s, id := range d.ids {
		if id == "" {
			continue
		}
		// A spawn or a teleport does not say where, so on their ticks everyone is placed.
		m, was := &d.motion[s], d.motion[s].at
		if m.step([3]int64{d.in.Int(), d.in.Int(), d.in.Int()}); m.at != was || len(n.Commands) > 0 {
			t.commands = append(t.commands, engine.Place(id, d.point(m.at)))
		}
	}
	t.ranges = make([]ranges.Event, d.in.Count())
	for i := range t.ranges {
		e, more := d.event()
		t.ranges[i] = ranges.Event{Event: e, Channel: ranges.Channel(more & 1), Reason: min(ranges.Reason(more>>1&3), ranges.Repaired), Worker: uint8(more >> 3)}
	}
	t.aoi = make([]world.Event, d.in.Count())
	for i := range t.aoi {
		t.aoi[i], _ = d.event()
	}
	return t
}

func (d *decoder) event() (e world.Event, more int) {
	e.Observer, e.Subject = world.Slot(d.in.Below(len(d.ids))), world.Slot(d.in.Below(len(d.ids)))
	more = d.in.Uint()
	e.Transition = world.Transition(more & 1)
	return e, more >> 1
}
