package oracle

import (
	"fmt"
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// checkDurableEvents matches each durable event that arrived with an event that was issued.
func (o *Oracle) checkDurableEvents() {
	o.pendingEvents = append(o.pendingEvents, o.evidence.Net.Issued...)
	for i := range o.evidence.Net.Changes {
		c := &o.evidence.Net.Changes[i]
		if c.Kind != replication.Rewarded && c.Kind != replication.Fought {
			continue
		}
		i := slices.IndexFunc(o.pendingEvents, func(e replication.Change) bool {
			return e.Client == c.Client && e.Kind == c.Kind && e.Text == c.Text
		})
		if i < 0 {
			cause := fmt.Sprintf("the %v %q arrived more often than it was issued", c.Kind, c.Text)
			o.reportClient(DuplicateEvent, c.Client, c.Client, cause)
			continue
		}
		o.pendingEvents = slices.Delete(o.pendingEvents, i, i+1)
	}
}

// Drained checks the result of replication.System.Drain after the last tick: every client must now
// match the server, and must have received every durable event. Pass the Evidence of the last
// tick, with the drain's Outcome as its Net. Drained ends the run, so call it on a Clone if the
// run is to continue.
func (o *Oracle) Drained(e Evidence, clientOf func(world.Slot) *replication.Client) []Finding {
	if !o.config.Enabled {
		return nil
	}
	o.evidence, o.ended = e, nil
	o.updateObstacles()
	o.computeLocations()
	o.checkClients()
	o.checkDurableEvents()
	o.indexBySerial()
	for _, lost := range o.pendingEvents {
		o.reportClient(LostEvent, lost.Client, lost.Client, fmt.Sprintf("the %v %q never arrived", lost.Kind, lost.Text))
	}
	for _, player := range o.tracked.observers {
		if client := clientOf(player); client != nil {
			o.checkBeliefs(player, o.tracked.rows[player], client)
		}
	}
	return o.ended
}

func (o *Oracle) checkBeliefs(player world.Slot, row []pairState, client *replication.Client) {
	self := o.evidence.World.Entities[player].Serial
	view := o.viewOf(self)
	for i := range client.Beliefs {
		if b := &client.Beliefs[i]; b.Alive {
			if cause := o.difference(&view, b); cause != "" {
				o.reportClientPair(Diverged, self, b.Serial, cause)
			}
		}
	}
	for subject, s := range row {
		if !s.has(visible) {
			continue
		}
		e := &o.evidence.World.Entities[subject]
		if !o.beliefs.find(client, e.Serial).Alive {
			o.reportClientPair(Diverged, self, e.Serial, "once all was quiet, the client still lacked "+e.ID)
		}
	}
}

// difference describes how a client's belief differs from the server's state, or returns "".
func (o *Oracle) difference(view *clientView, b *replication.Belief) string {
	const prefix = "once all was quiet, the client still "
	visit := wire.Visit(b.Visit)
	permitted, _ := o.access(view, &visit)
	if !permitted.allows(b.Known) {
		return prefix + "had " + o.excess(view, &visit, b.Known)
	}
	slot := o.slot(b.Serial)
	for field := range permitted.fields.Each {
		name, believed := o.rules.Fields[field].Name, ""
		if field < len(b.Values) {
			believed = b.Values[field]
		}
		switch truth := o.evidence.World.Entities[slot].Value(field); {
		case !b.Known.Has(field):
			return prefix + "lacked " + name
		case name == world.PositionField && b.Pos != o.evidence.World.Bodies[slot].Pos:
			return prefix + "had it in the wrong place"
		case name != world.PositionField && believed != truth:
			return fmt.Sprintf("%shad %s as %q, and not %q", prefix, name, believed, truth)
		}
	}
	return ""
}
