package oracle

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// identify indexes the world by Serial, as the wire does.
func (o *Oracle) identify() {
	for i := range o.slots {
		o.slots[i] = world.Nobody
	}
	for s, b := range o.now.World.Bodies {
		if e := &o.now.World.Entities[s]; b.Alive {
			o.ids = append(o.ids, make([]string, max(int(e.Serial)+1-len(o.ids), 0))...)
			o.slots = append(o.slots, slices.Repeat([]world.Slot{world.Nobody}, len(o.ids)-len(o.slots))...)
			o.ids[e.Serial], o.slots[e.Serial] = e.ID, world.Slot(s)
		}
	}
}

func (o *Oracle) slot(serial int32) world.Slot {
	if int(serial) < len(o.slots) {
		return o.slots[serial]
	}
	return world.Nobody
}

// judgeClients decodes what was sent, and holds it against the truth of this tick.
func (o *Oracle) judgeClients() {
	net := o.now.Net
	if len(net.Sent) == 0 {
		return
	}
	o.identify()
	taps := map[int32]*tap{}
	for _, sent := range net.Sent {
		player, t := o.slot(sent.Client), o.taps[sent.Client]
		if player != world.Nobody && o.now.World.Bodies[player].Player && o.roster.rows[player] == nil {
			continue // not among those followed
		}
		if t == nil || sent.First {
			t = &tap{index: map[int32]int{}}
		}
		taps[sent.Client] = t
		o.overhear(t, sent)
	}
	o.taps = taps
	for _, r := range net.Receipts {
		if r.Fate == replication.Applied && r.Kind <= replication.Delete && taps[r.Client] != nil {
			o.judgeApplied(taps[r.Client].of(r.Serial), r)
		}
	}
}

// may returns whether a client may know of a generation of an id, and what of it.
func (o *Oracle) may(client int32, v wire.Visit) (allowed bool, fields world.FieldSet, why string) {
	pair := world.Pair{Observer: o.slot(client), Subject: o.slot(v.Serial)}
	if pair.Observer == world.Nobody || pair.Subject == world.Nobody || o.now.World.Entities[pair.Subject].Generation != v.Generation {
		return false, 0, "gone"
	}
	if s := o.roster.find(pair); pair.Observer == pair.Subject || s != nil && s.has(visible|unknown) {
		return true, o.permitted(pair), ""
	}
	why = o.barred(pair)
	if why == "" {
		why = "out of view at " + o.distance(pair)
	}
	return false, 0, why
}

// excess describes what of some fields a client must not have, or returns "".
func (o *Oracle) excess(client int32, v wire.Visit, fields world.FieldSet) string {
	switch allowed, permitted, why := o.may(client, v); {
	case !allowed:
		return o.ids[v.Serial] + ", which is " + why
	case fields&^permitted != 0:
		secrets := strings.Join(o.rules.Fields.Names(fields&^permitted), " and ")
		return secrets + " of " + o.ids[v.Serial] + ", whose audience it is not in"
	}
	return ""
}

func (o *Oracle) overhear(t *tap, sent replication.Transmission) {
	var m wire.Message
	for rest, err := o.codec.Decode(sent.Bytes, &m); err == nil; rest, err = o.codec.Decode(rest, &m) {
		switch m.Kind {
		case wire.Snapshot, wire.Delta:
			h, excess := t.of(m.Serial), o.excess(sent.Client, m.Visit, m.Set)
			if excess != "" && !h.leaked {
				o.fault(Leak, sent.Client, m.Serial, fmt.Sprintf("a %v told it of %s", m.Kind, excess))
			}
			h.sent = m.Visit
			h.live = true
			h.granted = m.Granted
			h.leaked = excess != ""
		case wire.Delete:
			if h := t.of(m.Serial); m.Number >= h.sent.Number {
				h.live, h.leaked = false, false
			}
		case wire.Manifest:
			t.prune(m.Listings)
		default:
			o.judgeName(sent.Client, m.ID)
		}
	}
	for i := range t.subjects {
		h, excess := &t.subjects[i], ""
		if h.live && sent.Connected {
			excess = o.excess(sent.Client, h.sent, h.granted)
		}
		if excess != "" && !h.late && !h.leaked {
			o.fault(LateRevoke, sent.Client, h.sent.Serial, "nothing was sent to take back "+excess)
		}
		h.late = excess != ""
	}
}

// judgeName checks that a combat result names nobody hidden.
func (o *Oracle) judgeName(client int32, id string) {
	serial := int32(slices.Index(o.ids, id))
	if id == "" || serial < 0 {
		return
	}
	player, named := o.slot(client), o.slot(serial)
	if player == world.Nobody || named == world.Nobody {
		return
	}
	if entities := o.now.World.Entities; entities[named].HiddenFrom(&entities[player].Standing) {
		o.fault(Leak, client, serial, "a combat result named "+id+", which is hidden")
	}
}

func (o *Oracle) judgeApplied(h *overheard, r replication.Receipt) {
	what := func() string {
		if r.Generation == h.applied.Generation && r.Number < h.applied.Number {
			return fmt.Sprintf("a late %v of an earlier visit", r.Kind)
		}
		return fmt.Sprintf("a late %v of generation %d", r.Kind, r.Generation)
	}
	switch {
	case r.Number > h.applied.Number:
		h.applied = r.Visit
	case h.ended && r.Kind != replication.Delete:
		o.fault(Resurrection, r.Client, r.Serial, what()+" brought it back after its delete")
	case !h.ended && r.Number < h.applied.Number:
		o.fault(GenerationInversion, r.Client, r.Serial, fmt.Sprintf("%s was applied to generation %d", what(), h.applied.Generation))
	}
	h.ended = r.Kind == replication.Delete
}

// fault records a finding that is one event on a client.
func (o *Oracle) fault(kind Kind, client, subject int32, cause string) {
	pair := world.Pair{Observer: o.slot(client), Subject: o.slot(subject)}
	f := o.single(kind, o.ids[client], o.ids[subject], cause)
	if pair.Observer != world.Nobody && pair.Subject != world.Nobody {
		f.Pair = pair
		for _, l := range []lane{0, aoiLane} {
			i, stands := o.search(pair, l)
			f.Tolerated = f.Tolerated || stands && o.open[i].Tolerated
		}
	}
}

func (o *Oracle) single(kind Kind, observer, subject, cause string) *Finding {
	o.ended = append(o.ended, Finding{
		Serial: o.serials, Layer: world.LayerClient, Kind: kind, Observer: observer, Subject: subject,
		Pair: world.Pair{Observer: world.Nobody, Subject: world.Nobody},
		From: o.now.Tick, To: o.now.Tick, Ticks: 1, Healed: kind != Diverged && kind != LostEvent, Cause: cause,
	})
	o.serials++
	return &o.ended[len(o.ended)-1]
}
