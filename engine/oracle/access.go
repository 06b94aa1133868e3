package oracle

import (
	"cmp"
	"slices"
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
	added := max(int(o.census.serials)-len(o.identities), 0)
	o.identities = append(o.identities, slices.Repeat([]identity{{slot: world.Nobody}}, added)...)
	o.ids = append(o.ids, make([]string, added)...)
	o.pool.RunRanges(o.config.Threads, len(o.locations), func(first, end int) {
		for s := first; s < end; s++ {
			if l := &o.locations[s]; l.alive { // so no other slot has its Serial
				if o.identities[l.serial] = (identity{world.Slot(s), l.generation}); o.ids[l.serial] == "" {
					o.ids[l.serial] = o.evidence.World.Entities[s].ID
				}
			}
		}
	})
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

// updatePermissions runs before a tick's messages are read. It finds what the client may know of each of
// its subjects, and notes which visits have ended on the server.
func (o *Oracle) updatePermissions(audit *clientAudit, respawned bool) {
	o.permissions = slices.Grow(o.permissions[:0], len(audit.subjects))[:len(audit.subjects)]
	subjects, permissions, row, shown := audit.subjects, o.permissions, audit.row, visible|aoiStream.entered()
	for i := range subjects {
		state := &subjects[i]
		subject := o.visitSlot(&state.sent)
		if uint(subject) < uint(len(row)) && row[subject]&shown == shown && !o.locations[subject].related && !respawned {
			permissions[i] = permit(state.sent.Generation, o.audiences[world.Nearby]) // what access returns for most pairs
			continue
		}
		p, entered := o.access(&audit.clientView, &state.sent)
		permissions[i], state.continuing = p, state.continuing && entered && !respawned
	}
}

// access returns what a client may know about the entity of a visit, and whether the aoi events have the
// entity as entered. A player always has all of itself.
func (o *Oracle) access(v *clientView, visit *wire.Visit) (p permission, entered bool) {
	pair := world.Pair{Observer: v.player, Subject: o.visitSlot(visit)}
	var s pairState
	switch {
	case pair.Observer == world.Nobody || pair.Subject == world.Nobody:
	case pair.Observer == pair.Subject:
		return permit(visit.Generation, o.codec.All()), true
	case v.row != nil:
		s = v.row[pair.Subject]
	default:
		s = o.tracked.carriedOverState(pair)
	}
	if s.has(visible | unknown) {
		p = permit(visit.Generation, o.permittedFields(pair))
	}
	return p, s.has(aoiStream.entered())
}

// excess describes the entity or the fields that a client must not have. Call it only if there are some.
func (o *Oracle) excess(v *clientView, visit *wire.Visit, fields world.FieldSet) string {
	id, pair := o.ids[visit.Serial], world.Pair{Observer: v.player, Subject: o.visitSlot(visit)}
	switch p, _ := o.access(v, visit); {
	case p.exists():
		return strings.Join(o.rules.Fields.Names(fields&^p.fields), " and ") + " of " + id + ", whose audience it is not in"
	case pair.Observer == world.Nobody || pair.Subject == world.Nobody:
		return id + ", which is gone"
	}
	return id + ", which is " + cmp.Or(o.blockedReason(pair), "out of view at "+o.distance(pair))
}
