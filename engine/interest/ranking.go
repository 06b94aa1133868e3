package interest

import (
	"cmp"

	"aoiviz/engine/world"
)

// Ranked is a subject that passes every stage before the cap, and so competes for a place under it.
type Ranked struct {
	Subject    world.Slot
	BandCm     int32   // the hysteresis band, if the pair has it; a visible subject ranks as if it were this much nearer
	DistanceCm float64 // from the nearest viewpoint that passes
}

// RankCm returns the distance by which the subject is ranked.
func (r Ranked) RankCm() float64 { return r.DistanceCm - float64(r.BandCm) }

// capOf returns the most subjects that a player sees, or 0 if there is no limit.
func (c *Config) capOf(player *world.Standing) int { return int(cmp.Or(player.Cap, c.Cap)) }

// compareRanks puts the nearer subject first. Of two that are equally near, the lower ID is first.
func (e *evaluator) compareRanks(a, b Ranked) int {
	switch x, y := a.RankCm(), b.RankCm(); {
	case x < y:
		return -1
	case x > y:
		return 1
	}
	return cmp.Or(cmp.Compare(e.world.Entities[a.Subject].ID, e.world.Entities[b.Subject].ID), cmp.Compare(a.Subject, b.Subject))
}

// compareViewpoints compares what two viewpoints give for one subject, and puts the nearer first.
func compareViewpoints(a, b Ranked) int {
	return cmp.Or(cmp.Compare(a.DistanceCm, b.DistanceCm), cmp.Compare(b.BandCm, a.BandCm))
}

// mergeNearest appends to merged the union of two lists that are in Slot order. For a subject that is
// in both lists, it keeps the entry of the nearer viewpoint.
func mergeNearest(merged, a, b []Ranked) []Ranked {
	for len(a) > 0 && len(b) > 0 {
		switch x, y := a[0], b[0]; {
		case x.Subject < y.Subject:
			merged, a = append(merged, x), a[1:]
		case x.Subject > y.Subject:
			merged, b = append(merged, y), b[1:]
		case compareViewpoints(x, y) <= 0:
			b = b[1:]
		default:
			a = a[1:]
		}
	}
	return append(append(merged, a...), b...)
}

// rank returns how a subject ranks from one viewpoint.
func (e *evaluator) rank(v *viewpoint, subject world.Slot, wasVisible bool) Ranked {
	return Ranked{subject, e.bandCm(v, subject, wasVisible), e.distanceCm(world.Pair{Observer: v.slot, Subject: subject})}
}
