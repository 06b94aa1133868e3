package oracle

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// checkClients decodes the messages that were sent, and compares them with this tick's true state.
func (o *Oracle) checkClients() {
	net := o.evidence.Net
	if o.audited = o.audited[:0]; len(net.Sent) == 0 {
		return
	}
	o.indexBySerial()
	// Each client is checked whole while its record is in the CPU cache, but the findings about what
	// the server sent are listed before the findings about what the clients applied.
	first, firstSerial := len(o.ended), o.nextSerial
	var applied []Finding
	for i := range net.Sent {
		sent := &net.Sent[i]
		audit := o.auditOf(sent)
		if audit == nil {
			continue
		}
		o.updateAttachments(audit)
		o.checkSent(audit, sent.Bytes)
		o.checkRevocations(audit, sent.Connected)
		if i+1 == len(net.Sent) || net.Sent[i+1].Client != sent.Client { // a drain has several rounds for a client
			n := len(o.ended)
			o.checkReceipts(audit, receiptsOf(net.Receipts, sent.Client))
			o.ended, applied = o.ended[:n], append(applied, o.ended[n:]...)
		}
	}
	o.ended = append(o.ended, applied...)
	for i := range o.ended[first:] {
		o.ended[first+i].Serial = firstSerial + i
	}
	maps.DeleteFunc(o.audits, func(_ int32, a *clientAudit) bool { return a.checkedAt != o.now })
	for _, audit := range o.audited {
		if audit.manifested {
			o.checkOrderOfManifest(audit)
		}
	}
}

// auditOf returns the record of a client, ready for its Transmission. It returns nil if the player is not in the sample.
func (o *Oracle) auditOf(sent *replication.Transmission) *clientAudit {
	view := o.viewOf(sent.Client)
	if view.player != world.Nobody && view.row == nil && o.evidence.World.Bodies[view.player].Player {
		return nil
	}
	audit := o.audits[sent.Client]
	if audit == nil || sent.First {
		audit = newClientAudit(sent)
		o.audits[sent.Client] = audit
	}
	o.audited = append(o.audited, audit)
	respawned := audit.player != view.player
	audit.clientView, audit.client, audit.checkedAt = view, sent.Receiver, o.now
	audit.useIndex(&o.subjectIndex)
	o.updatePermissions(audit, respawned)
	return audit
}

// receiptsOf returns one client's part of a list that is sorted by Client.
func receiptsOf(receipts []replication.Receipt, client int32) []replication.Receipt {
	from := sort.Search(len(receipts), func(i int) bool { return receipts[i].Client >= client })
	to := sort.Search(len(receipts), func(i int) bool { return receipts[i].Client > client })
	return receipts[from:to]
}

// checkReceipts checks the messages that a client applied.
func (o *Oracle) checkReceipts(audit *clientAudit, receipts []replication.Receipt) {
	for i := range receipts {
		switch r := &receipts[i]; {
		case r.Fate != replication.Applied:
		case r.Kind <= replication.Delete:
			place, found := audit.guess(r.Serial)
			if !found {
				place = audit.place(r.Serial)
			}
			state := &audit.subjects[place]
			state.mayBeHeld, audit.revoking = true, audit.revoking || state.hasLosses
			// Nearly every receipt is a delta of the latest visit, which the client holds. Such a delta changes no state.
			if r.Kind != replication.Delta || r.Number != state.appliedNumber || r.Number != state.held || state.deleted {
				o.checkApplied(audit, state, r)
			}
		case r.Kind == replication.Manifest:
			audit.manifested = true
		}
	}
}

// checkSent records one client's messages, and reports leaks and incomplete snapshots.
func (o *Oracle) checkSent(audit *clientAudit, bytes []byte) {
	for m := range o.codec.Messages(bytes, &o.message) {
		switch m.Kind {
		case wire.Snapshot, wire.Delta:
			o.checkUpdate(audit, m)
		case wire.Delete:
			place := audit.place(m.Serial)
			state := &audit.subjects[place]
			state.lastNumber = max(state.lastNumber, m.Number)
			if m.Number >= state.sent.Number {
				state.live, state.leaked = false, false
			}
		case wire.Manifest:
			audit.prune(m.Entries())
		case wire.Event:
			o.checkEventName(audit.serial, m.Event().ID)
		default: // only a client sends the other kinds
		}
	}
}

// checkUpdate checks and records a snapshot or a delta.
func (o *Oracle) checkUpdate(audit *clientAudit, m *wire.Message) {
	place, found := audit.guess(m.Serial)
	if !found || place >= uint(len(o.permissions)) || audit.subjects[place].sent.Generation != m.Generation {
		place = audit.place(m.Serial)
		o.permissions = append(o.permissions, make([]permission, len(audit.subjects)-len(o.permissions))...)
		o.permissions[place], _ = o.access(&audit.clientView, &m.Visit)
	}
	state, leaks := &audit.subjects[place], !o.permissions[place].allows(m.Set)
	if leaks && !state.leaked {
		o.reportClientPair(Leak, audit.serial, m.Serial, fmt.Sprintf("a %v told it of %s", m.Kind, o.excess(&audit.clientView, &m.Visit, m.Set)))
	}
	state.sent.Generation, state.sent.Number, state.version = m.Generation, m.Number, m.Version
	state.lastNumber = max(state.lastNumber, m.Number)
	state.valuesSent |= m.Set
	state.live, state.granted, state.leaked = true, m.Granted, leaks
	if !state.continuing {
		o.beginAttachment(audit, state)
	}
	if m.Kind == wire.Snapshot {
		o.checkRequiredFields(audit.serial, m)
	}
}

// checkRequiredFields checks that a snapshot leaves out only optional fields.
func (o *Oracle) checkRequiredFields(client int32, m *wire.Message) {
	if lacking := m.Granted &^ m.Set &^ o.codec.Optional(); lacking != 0 {
		names := strings.Join(o.rules.Fields.Names(lacking), " and ")
		o.reportClientPair(Diverged, client, m.Serial, "a snapshot lacked the required "+names)
	}
}

// checkNoDefaults checks that a field whose value was never sent is unknown to the client. Only a
// snapshot can leave fields out.
func (o *Oracle) checkNoDefaults(audit *clientAudit, state *sentState, r *replication.Receipt) {
	if invented := o.beliefs.find(audit.client, r.Serial).Known &^ state.valuesSent; invented != 0 {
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

// checkApplied checks that a message that the client applied was not out of date, and records the visit that the client now has.
func (o *Oracle) checkApplied(audit *clientAudit, state *sentState, r *replication.Receipt) {
	deleted := r.Kind == replication.Delete
	switch {
	case r.Number > state.appliedNumber:
		state.appliedGeneration, state.appliedNumber = r.Generation, r.Number
	case state.deleted && !deleted:
		o.reportClientPair(Resurrection, r.Client, r.Serial, describeLate(state, r)+" brought it back after its delete")
	case !state.deleted && r.Number < state.appliedNumber:
		o.reportClientPair(GenerationInversion, r.Client, r.Serial, fmt.Sprintf("%s was applied to generation %d", describeLate(state, r), state.appliedGeneration))
	}
	wasHeld := state.held != 0
	if state.deleted, state.held = deleted, r.Number; deleted {
		state.held = 0
	}
	if r.Kind == replication.Snapshot && audit.complete {
		o.checkNoDefaults(audit, state, r)
	}
	if len(audit.attachments) > 0 && !audit.manifested {
		o.checkOrder(audit, r, wasHeld)
	}
}

func describeLate(state *sentState, r *replication.Receipt) string {
	if r.Generation == state.appliedGeneration && r.Number < state.appliedNumber {
		return fmt.Sprintf("a late %v of an earlier visit", r.Kind)
	}
	return fmt.Sprintf("a late %v of generation %d", r.Kind, r.Generation)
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
