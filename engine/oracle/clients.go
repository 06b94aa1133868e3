package oracle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// indexBySerial maps each Serial to its id and slot, because messages name entities by Serial.
func (o *Oracle) indexBySerial() {
	for i := range o.slots {
		o.slots[i] = world.Nobody
	}
	for s, b := range o.evidence.World.Bodies {
		if e := &o.evidence.World.Entities[s]; b.Alive {
			o.ids = append(o.ids, make([]string, max(int(e.Serial)+1-len(o.ids), 0))...)
			for len(o.slots) < len(o.ids) {
				o.slots = append(o.slots, world.Nobody)
			}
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

// checkClients decodes the messages that were sent, and compares them with this tick's true state.
func (o *Oracle) checkClients() {
	net := o.evidence.Net
	if len(net.Sent) == 0 {
		return
	}
	o.indexBySerial()
	audits := map[int32]*clientAudit{}
	for i := range net.Sent {
		sent := &net.Sent[i]
		player, audit := o.slot(sent.Client), o.audits[sent.Client]
		if player != world.Nobody && o.evidence.World.Bodies[player].Player && o.tracked.rows[player] == nil {
			continue // the player is not in the sample
		}
		if audit == nil || sent.First {
			audit = newClientAudit(sent)
		}
		audits[sent.Client], audit.client = audit, sent.Receiver
		o.updateAttachments(audit, sent.Client)
		o.checkSent(audit, sent)
		o.checkRevocations(audit, sent)
	}
	o.audits = audits
	o.checkReceipts(net.Receipts)
	for _, sent := range net.Sent {
		if audit := audits[sent.Client]; audit != nil && audit.manifested {
			o.checkOrderOfManifest(audit, sent.Client)
		}
	}
}

// checkReceipts checks the messages that the audited clients applied.
func (o *Oracle) checkReceipts(receipts []replication.Receipt) {
	var audit *clientAudit
	for i := range receipts {
		r := &receipts[i]
		if i == 0 || r.Client != receipts[i-1].Client {
			audit = o.audits[r.Client]
		}
		switch {
		case audit == nil || r.Fate != replication.Applied:
		case r.Kind <= replication.Delete:
			state := audit.subject(r.Serial)
			o.checkApplied(state, r)
			o.checkNoDefaults(audit, state, r)
			o.checkOrder(audit, state, r)
			audit.revoking = audit.revoking || state.permission.revoking()
		case r.Kind == replication.Manifest:
			audit.manifested = true
		}
	}
}

// visitPair returns the pair of a client and the entity of a visit, and whether both still exist.
func (o *Oracle) visitPair(client int32, v wire.Visit) (pair world.Pair, exists bool) {
	pair = world.Pair{Observer: o.slot(client), Subject: o.slot(v.Serial)}
	return pair, pair.Observer != world.Nobody && pair.Subject != world.Nobody && o.locations[pair.Subject].generation == v.Generation
}

// access returns whether a client may know about the entity of a visit, and which of its fields.
func (o *Oracle) access(client int32, v wire.Visit) (allowed bool, fields world.FieldSet) {
	pair, exists := o.visitPair(client, v)
	if !exists {
		return false, 0
	}
	if s := o.tracked.find(pair); pair.Observer == pair.Subject || s != nil && s.has(visible|unknown) {
		return true, o.permittedFields(pair)
	}
	return false, 0
}

// denial returns why a client may not know about the entity of a visit.
func (o *Oracle) denial(client int32, v wire.Visit) string {
	pair, exists := o.visitPair(client, v)
	if !exists {
		return "gone"
	}
	return cmp.Or(o.blockedReason(pair), "out of view at "+o.distance(pair))
}

// forbidden describes the entity or the given fields if a client must not have them. It returns ""
// if they are all allowed.
func (o *Oracle) forbidden(client int32, v wire.Visit, fields world.FieldSet) string {
	switch allowed, permitted := o.access(client, v); {
	case !allowed:
		return o.ids[v.Serial] + ", which is " + o.denial(client, v)
	case fields&^permitted != 0:
		names := strings.Join(o.rules.Fields.Names(fields&^permitted), " and ")
		return names + " of " + o.ids[v.Serial] + ", whose audience it is not in"
	}
	return ""
}

// checkSent records one client's messages, and reports leaks and incomplete snapshots.
func (o *Oracle) checkSent(audit *clientAudit, sent *replication.Transmission) {
	var m wire.Message
	for rest, err := o.codec.Decode(sent.Bytes, &m); err == nil; rest, err = o.codec.Decode(rest, &m) {
		switch m.Kind {
		case wire.Snapshot, wire.Delta:
			state, excess := audit.subject(m.Serial), o.forbidden(sent.Client, m.Visit, m.Set)
			if excess != "" && !state.leaked {
				o.reportClientPair(Leak, sent.Client, m.Serial, fmt.Sprintf("a %v told it of %s", m.Kind, excess))
			}
			o.checkRequiredFields(sent.Client, &m)
			state.valuesSent |= m.Set
			o.recordVersion(audit, state, &m)
			state.live = true
			state.granted = m.Granted
			state.leaked = excess != ""
		case wire.Delete:
			state := audit.subject(m.Serial)
			state.lastNumber = max(state.lastNumber, m.Number)
			if m.Number >= state.sent.Number {
				state.live, state.leaked = false, false
			}
		case wire.Manifest:
			audit.prune(m.Entries)
		default:
			o.checkEventName(sent.Client, m.ID)
		}
	}
}

// checkRequiredFields checks that a snapshot leaves out only optional fields.
func (o *Oracle) checkRequiredFields(client int32, m *wire.Message) {
	if lacking := m.Granted &^ m.Set &^ o.codec.Optional(); m.Kind == wire.Snapshot && lacking != 0 {
		names := strings.Join(o.rules.Fields.Names(lacking), " and ")
		o.reportClientPair(Diverged, client, m.Serial, "a snapshot lacked the required "+names)
	}
}

// checkNoDefaults checks that a field whose value was never sent is unknown to the client. Only a
// snapshot can leave fields out.
func (o *Oracle) checkNoDefaults(audit *clientAudit, state *sentState, r *replication.Receipt) {
	if r.Kind != replication.Snapshot || !audit.complete {
		return
	}
	if invented := audit.belief(r.Serial).Known &^ state.valuesSent; invented != 0 {
		names := strings.Join(o.rules.Fields.Names(invented), " and ")
		o.reportClientPair(Diverged, r.Client, r.Serial, "the client has a value for "+names+", which was never sent")
	}
}

// checkEventName checks that a combat result does not name a hidden entity.
func (o *Oracle) checkEventName(client int32, id string) {
	serial := int32(slices.Index(o.ids, id))
	if id == "" || serial < 0 {
		return
	}
	player, named := o.slot(client), o.slot(serial)
	if player == world.Nobody || named == world.Nobody {
		return
	}
	if entities := o.evidence.World.Entities; entities[named].HiddenFrom(&entities[player].Standing) {
		o.reportClientPair(Leak, client, serial, "a combat result named "+id+", which is hidden")
	}
}

// checkApplied checks that a message that the client applied was not out of date.
func (o *Oracle) checkApplied(state *sentState, r *replication.Receipt) {
	describe := func() string {
		if r.Generation == state.applied.Generation && r.Number < state.applied.Number {
			return fmt.Sprintf("a late %v of an earlier visit", r.Kind)
		}
		return fmt.Sprintf("a late %v of generation %d", r.Kind, r.Generation)
	}
	switch {
	case r.Number > state.applied.Number:
		state.applied = r.Visit
	case state.deleted && r.Kind != replication.Delete:
		o.reportClientPair(Resurrection, r.Client, r.Serial, describe()+" brought it back after its delete")
	case !state.deleted && r.Number < state.applied.Number:
		o.reportClientPair(GenerationInversion, r.Client, r.Serial, fmt.Sprintf("%s was applied to generation %d", describe(), state.applied.Generation))
	}
	state.deleted = r.Kind == replication.Delete
	state.permission.mayBeHeld = true
}

// reportClientPair records a client finding about a subject. The finding is tolerated if the pair
// has a tolerated open finding on the range or AOI layer.
func (o *Oracle) reportClientPair(kind Kind, client, subject int32, cause string) {
	pair := world.Pair{Observer: o.slot(client), Subject: o.slot(subject)}
	f := o.reportClient(kind, o.ids[client], o.ids[subject], cause)
	if pair.Observer != world.Nobody && pair.Subject != world.Nobody {
		f.Pair = pair
		for _, st := range []stream{0, aoiStream} {
			i, isOpen := o.searchOpen(pair, st)
			f.Tolerated = f.Tolerated || isOpen && o.open[i].Tolerated
		}
	}
}

// reportClient records a finding on the client layer that lasts one tick.
func (o *Oracle) reportClient(kind Kind, observer, subject, cause string) *Finding {
	o.ended = append(o.ended, Finding{
		Serial: o.nextSerial, Layer: world.LayerClient, Kind: kind, Observer: observer, Subject: subject,
		Pair: world.Pair{Observer: world.Nobody, Subject: world.Nobody},
		From: o.evidence.Tick, To: o.evidence.Tick, Ticks: 1, Healed: kind != Diverged && kind != LostEvent, Cause: cause,
	})
	o.nextSerial++
	return &o.ended[len(o.ended)-1]
}
