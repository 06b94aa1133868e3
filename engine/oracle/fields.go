package oracle

import (
	"slices"

	"aoiviz/engine/world"
)

// hit is a landed attack that still keeps its two entities in combat.
type hit struct {
	attack    world.Attack
	ticksLeft int
}

func (o *Oracle) updateHits() {
	w := o.evidence.World
	for i := range o.hits {
		o.hits[i].ticksLeft--
	}
	for _, a := range w.Attacks {
		if a.Landed {
			o.hits = slices.DeleteFunc(o.hits, func(h hit) bool { return h.attack == a })
			o.hits = append(o.hits, hit{a, o.rules.CombatTicks})
		}
	}
	o.hits = slices.DeleteFunc(o.hits, func(h hit) bool {
		return h.ticksLeft < 0 || !w.Bodies[h.attack.Attacker].Alive || !w.Bodies[h.attack.Target].Alive
	})
}

// permittedFields returns the fields that the observer of a visible pair may know of another entity.
func (o *Oracle) permittedFields(pair world.Pair) world.FieldSet {
	if o.locations[pair.Subject].related {
		return o.fieldsByRelation(pair)
	}
	return o.audiences[world.Nearby]
}

func (o *Oracle) fieldsByRelation(pair world.Pair) world.FieldSet {
	set := o.audiences[world.Nearby]
	observer, subject := &o.evidence.World.Entities[pair.Observer], &o.evidence.World.Entities[pair.Subject]
	if subject.SameTeam(&observer.Standing) {
		set |= o.audiences[world.Team]
	}
	if subject.SameParty(&observer.Standing) {
		set |= o.audiences[world.Party]
	}
	if subject.Owner != "" && subject.Owner == observer.ID {
		set |= o.audiences[world.Owner]
	}
	for i := range o.hits {
		if a, b := o.hits[i].attack.Attacker, o.hits[i].attack.Target; pair == (world.Pair{Observer: a, Subject: b}) || pair == (world.Pair{Observer: b, Subject: a}) {
			return set | o.audiences[world.Combat]
		}
	}
	return set
}
