package oracle

import (
	"fmt"
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// judgeEvents ticks off the durable events that arrive against those that are owed.
func (o *Oracle) judgeEvents() {
	o.owed = append(o.owed, o.now.Net.Issued...)
	for _, c := range o.now.Net.Changes {
		if c.Kind != replication.Rewarded && c.Kind != replication.Fought {
			continue
		}
		i := slices.IndexFunc(o.owed, func(e replication.Change) bool {
			return e.Client == c.Client && e.Kind == c.Kind && e.Text == c.Text
		})
		if i < 0 {
			cause := fmt.Sprintf("the %v %q arrived more often than it was issued", c.Kind, c.Text)
			o.single(DuplicateEvent, c.Client, c.Client, cause)
			continue
		}
		o.owed = slices.Delete(o.owed, i, i+1)
	}
}

// Drained judges a loss-free drain that followed the last tick: every client must now equal
// the server, and have had every event. The Evidence is that of the last tick, with the
// drain's Outcome as its Net. It ends the run: to carry on, call it on a Clone.
func (o *Oracle) Drained(e Evidence, clientOf func(world.Slot) *replication.Client) []Finding {
	if !o.config.Enabled {
		return nil
	}
	o.now, o.ended = e, nil
	o.locate()
	o.judgeClients()
	o.judgeEvents()
	o.identify()
	for _, lost := range o.owed {
		o.single(LostEvent, lost.Client, lost.Client, fmt.Sprintf("the %v %q never arrived", lost.Kind, lost.Text))
	}
	for player, row := range o.roster.rows {
		if row == nil {
			continue
		}
		if client := clientOf(world.Slot(player)); client != nil {
			o.judgeBeliefs(world.Slot(player), row, client)
		}
	}
	return o.ended
}

func (o *Oracle) judgeBeliefs(player world.Slot, row []state, client *replication.Client) {
	self := o.now.World.Entities[player].Serial
	for i := range client.Beliefs {
		if b := &client.Beliefs[i]; b.Alive {
			if cause := o.difference(self, b); cause != "" {
				o.fault(Diverged, self, b.Serial, cause)
			}
		}
	}
	for subject, s := range row {
		e := &o.now.World.Entities[subject]
		if b := client.Belief(e.Serial); s.has(visible) && (b == nil || !b.Alive) {
			o.fault(Diverged, self, e.Serial, "once all was quiet, the client still lacked "+e.ID)
		}
	}
}

func (o *Oracle) difference(client int32, b *replication.Belief) string {
	const quiet = "once all was quiet, the client still "
	if excess := o.excess(client, wire.Visit(b.Visit), b.Known); excess != "" {
		return quiet + "had " + excess
	}
	_, permitted, _ := o.may(client, wire.Visit(b.Visit))
	slot := o.slot(b.Serial)
	for field := range permitted.Each {
		name, believed := o.rules.Fields[field].Name, world.Entity{Values: b.Values}
		switch truth := o.now.World.Entities[slot].Value(field); {
		case !b.Known.Has(field):
			return quiet + "lacked " + name
		case name == world.PositionField && b.Pos != o.now.World.Bodies[slot].Pos:
			return quiet + "had it in the wrong place"
		case name != world.PositionField && believed.Value(field) != truth:
			return fmt.Sprintf("%shad %s as %q, and not %q", quiet, name, believed.Value(field), truth)
		}
	}
	return ""
}
