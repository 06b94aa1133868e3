package view

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// ClientState is a copy of what the observer's client knows, and of this tick's messages to it.
type ClientState struct {
	Connected bool
	Beliefs   []replication.Belief  // the other entities that the client believes are alive
	Receipts  []replication.Receipt // what happened to each message on this tick
	Events    []replication.Change  // the reward and combat events that arrived
	Bytes     int                   // sent on this tick
	Names     map[int32]string      // entity ids, by Serial
	Slots     map[int32]world.Slot  // the entities that the server lets the client see, by Serial

	// Unknown holds, by Serial, the fields that the client may know but has no value for.
	Unknown map[int32]world.FieldSet
}

func captureClient(e *engine.Engine, player world.Slot) *ClientState {
	model := e.Client(player)
	if model == nil {
		return nil
	}
	f := e.Frame()
	self := f.World.Entities[player].Serial
	c := &ClientState{Connected: model.Connected, Names: map[int32]string{}, Slots: map[int32]world.Slot{}, Unknown: map[int32]world.FieldSet{}}
	alive := map[int32]*replication.Belief{} // by Serial; Client.Belief would search the list for each subject
	for i, b := range model.Beliefs {
		c.Names[b.Serial] = b.ID
		if b.Alive && b.Serial != self {
			c.Beliefs, alive[b.Serial] = append(c.Beliefs, b), &model.Beliefs[i]
		}
	}
	for _, s := range append(slices.Clone(e.Visible(player)), player) {
		c.Names[f.World.Entities[s].Serial] = f.ID(s)
		c.Slots[f.World.Entities[s].Serial] = s
	}
	for i, s := range e.Visible(player) {
		subject := &f.World.Entities[s]
		if b := alive[subject.Serial]; b != nil && b.Generation == subject.Generation {
			if unknown := e.Fields(player)[i] &^ b.Known; unknown != 0 {
				c.Unknown[b.Serial] = unknown
			}
		}
	}
	for _, r := range f.Net.Receipts {
		if r.Client == self {
			c.Receipts = append(c.Receipts, r)
		}
	}
	for _, change := range f.Net.Changes {
		if change.Client == f.ID(player) && (change.Kind == replication.Rewarded || change.Kind == replication.Fought) {
			c.Events = append(c.Events, change)
		}
	}
	if i := slices.IndexFunc(f.Net.Sent, func(t replication.Transmission) bool { return t.Client == self }); i >= 0 {
		c.Bytes = len(f.Net.Sent[i].Bytes)
	}
	return c
}
