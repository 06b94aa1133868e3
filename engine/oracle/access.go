package oracle

import (
	"cmp"
	"strings"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// identity is the entity that has a Serial. Messages name entities by Serial.
type identity struct {
	slot       world.Slot // Nobody if no such entity is alive
	generation int32
}

// indexBySerial brings identities and ids up to date. Call it after computeLocations.
func (o *Oracle) indexBySerial() {
	for i := range o.identities {
		o.identities[i].slot = world.Nobody
	}
	for s := range o.locations {
		l := &o.locations[s]
		if !l.alive {
			continue
		}
		for int(l.serial) >= len(o.identities) {
			o.identities, o.ids = append(o.identities, identity{slot: world.Nobody}), append(o.ids, "")
		}
		if o.identities[l.serial] = (identity{world.Slot(s), l.generation}); o.ids[l.serial] == "" {
			o.ids[l.serial] = o.evidence.World.Entities[s].ID
		}
	}
	o.beliefs.client = nil
}

func (o *Oracle) slot(serial int32) world.Slot {
	if int(serial) < len(o.identities) {
		return o.identities[serial].slot
	}
	return world.Nobody
}

// visitSlot returns the slot of the entity of a visit, or Nobody if that generation is gone.
func (o *Oracle) visitSlot(v *wire.Visit) world.Slot {
	if uint(v.Serial) < uint(len(o.identities)) && o.identities[v.Serial].generation == v.Generation {
		return o.identities[v.Serial].slot
	}
	return world.Nobody
}

// clientView is the player of one client, and the true state of its pairs on this tick.
type clientView struct {
	serial int32
	player world.Slot  // Nobody if the player is gone
	row    []pairState // nil if the player is gone or is not tracked
}

func (o *Oracle) viewOf(client int32) clientView {
	v := clientView{serial: client, player: o.slot(client)}
	if v.player != world.Nobody {
		v.row = o.tracked.rows[v.player]
	}
	return v
}

// stateOf returns the state of a client's pair with a subject, which may be Nobody. A player always has itself.
func (o *Oracle) stateOf(v *clientView, subject world.Slot) pairState {
	if uint(subject) < uint(len(v.row)) && subject != v.player {
		return v.row[subject]
	}
	return o.tracked.stateOutsideRows(v.player, subject)
}

// access returns what a client may know about the entity of a visit.
func (o *Oracle) access(v *clientView, visit *wire.Visit) permission {
	subject := o.visitSlot(visit)
	if o.stateOf(v, subject)&(visible|unknown) == 0 {
		return permission{}
	}
	return permission{visit.Generation, o.permittedFields(world.Pair{Observer: v.player, Subject: subject})}
}

// excess describes the entity or the fields that a client must not have. Call it only if there are some.
func (o *Oracle) excess(v *clientView, visit *wire.Visit, fields world.FieldSet) string {
	id, pair := o.ids[visit.Serial], world.Pair{Observer: v.player, Subject: o.visitSlot(visit)}
	switch p := o.access(v, visit); {
	case p.exists():
		return strings.Join(o.rules.Fields.Names(fields&^p.fields), " and ") + " of " + id + ", whose audience it is not in"
	case pair.Observer == world.Nobody || pair.Subject == world.Nobody:
		return id + ", which is gone"
	}
	return id + ", which is " + cmp.Or(o.blockedReason(pair), "out of view at "+o.distance(pair))
}
