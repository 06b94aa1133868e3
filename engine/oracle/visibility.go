package oracle

import (
	"cmp"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/world"
)

// viewer is how one observer sees on the current tick.
type viewer struct {
	player     world.Slot
	location   *location
	standing   *world.Standing
	viewpoints []world.Slot // empty if the observer is not a live player
	occluded   bool         // something in the world may block its sight
	cap        int          // 0 means no limit
}

func (o *Oracle) newViewer(player world.Slot) viewer {
	w := o.evidence.World
	self := &w.Entities[player]
	v := viewer{player: player, location: &o.locations[player], standing: &self.Standing, cap: int(cmp.Or(self.Cap, o.rules.Cap))}
	v.occluded = !self.XRay && (len(w.Obstacles) > 0 || o.triangles != nil)
	if !w.Bodies[player].Alive || !w.Bodies[player].Player {
		return v
	}
	v.viewpoints = o.appendEyes([]world.Slot{player}, player)
	for s := 0; s < len(w.Bodies) && o.rules.Shared != interest.ShareNone; s++ {
		other := &w.Entities[s].Standing
		if w.Bodies[s].Player && world.Slot(s) != player &&
			(o.rules.Shared == interest.ShareTeam && self.SameTeam(other) || o.rules.Shared == interest.ShareParty && self.SameParty(other)) {
			v.viewpoints = append(v.viewpoints, world.Slot(s))
		}
	}
	v.viewpoints = slices.DeleteFunc(v.viewpoints, func(s world.Slot) bool { return !v.location.sharesWorld(&o.locations[s]) })
	return v
}

// mayEverSee reports whether a subject passes the world and relation stages.
func (o *Oracle) mayEverSee(v *viewer, subject world.Slot) bool {
	l := &o.locations[subject]
	return len(v.viewpoints) > 0 && subject != v.player && v.location.sharesWorld(l) &&
		(!l.hidden || !o.evidence.World.Entities[subject].HiddenFrom(v.standing))
}

// alwaysRelevant reports whether the player is in the audience of the subject's Always.
func (o *Oracle) alwaysRelevant(pair world.Pair) bool {
	player, subject := &o.evidence.World.Entities[pair.Observer], &o.evidence.World.Entities[pair.Subject]
	return subject.Always == world.AlwaysAll ||
		subject.Always == world.AlwaysTeam && subject.SameTeam(&player.Standing) ||
		subject.Always == world.AlwaysParty && subject.SameParty(&player.Standing) ||
		subject.Always == world.AlwaysOwner && subject.Owner == player.ID
}

// updateVisible advances the true visibility of some subjects of a player's row by one tick. The
// subjects must include the ancestors of each child, and all that compete for the player's cap. It
// ignores cells, so a grid.range that is too small shows up as misses.
//
// A pair that is unknown may or may not have the band, so it is judged both ways. It stays unknown
// unless both ways give the same answer.
func (o *Oracle) updateVisible(v *viewer, row []pairState, subjects []world.Slot) {
	var contenders []contender
	for _, subject := range subjects {
		switch s := &row[subject]; {
		case o.locations[subject].parent != world.Nobody: // it is judged below
		case !o.mayEverSee(v, subject):
			s.setTruth(false, false)
		case o.locations[subject].always != world.AlwaysNone && o.alwaysRelevant(world.Pair{Observer: v.player, Subject: subject}):
			s.setTruth(true, true)
		default:
			bestCm := o.rankCm(v, subject, s.has(visible|unknown))
			worstCm := bestCm
			if s.has(unknown) {
				worstCm = o.rankCm(v, subject, false)
			}
			s.setTruth(worstCm != unseen, bestCm != unseen)
			if v.cap > 0 && bestCm != unseen {
				id := o.evidence.World.Entities[subject].ID
				contenders = append(contenders, contender{s, rank{bestCm, id}, rank{worstCm, id}})
			}
		}
	}
	applyCap(contenders, v.cap)
	for _, subject := range subjects {
		if o.locations[subject].parent != world.Nobody {
			row[subject].setTruth(o.childVisible(v, row, subject))
		}
	}
}

// childVisible follows a child's ancestors up to the player, or to the ancestor that has no parent.
func (o *Oracle) childVisible(v *viewer, row []pairState, child world.Slot) (certain, possible bool) {
	for s := child; o.mayEverSee(v, s); s = o.locations[s].parent {
		switch o.locations[s].parent {
		case v.player:
			return true, true
		case world.Nobody:
			return row[s].has(visible), row[s].has(visible | unknown)
		}
	}
	return false, false
}

// rootOf returns an entity's furthest ancestor, or the entity itself if it has no parent.
func (o *Oracle) rootOf(s world.Slot) world.Slot {
	for o.locations[s].parent != world.Nobody {
		s = o.locations[s].parent
	}
	return s
}

// unseen is the rank of a subject that no viewpoint passes.
const unseen = math.MaxFloat64

// rankCm returns the distance from the nearest viewpoint that passes both the distance and the sight
// stage, less that viewpoint's band. It returns unseen if no viewpoint passes.
func (o *Oracle) rankCm(v *viewer, subject world.Slot, wasVisible bool) float64 {
	target := &o.locations[subject]
	nearestCm, rankCm := unseen, unseen
	for _, from := range v.viewpoints {
		pair, radii := world.Pair{Observer: from, Subject: subject}, &o.locations[from]
		var bandCm int64
		if wasVisible && !radii.teleported && !target.teleported {
			bandCm = int64(radii.leaveCm - radii.enterCm)
		}
		limitCm := int64(cmp.Or(target.seenWithinCm, radii.enterCm)) + bandCm
		if dx, dy := radii.pos.To(target.pos); max(dx, -dx, dy, -dy) > limitCm+int64(target.extentCm) {
			continue
		}
		distanceCm := o.distanceCm(pair)
		tooHigh := o.rules.VerticalCm > 0 && o.heightGapCm(pair) > int64(o.rules.VerticalCm)+bandCm
		if distanceCm > float64(limitCm) || tooHigh || v.occluded && !o.inSight(pair) {
			continue
		}
		if r := distanceCm - float64(bandCm); distanceCm < nearestCm || distanceCm == nearestCm && r < rankCm {
			nearestCm, rankCm = distanceCm, r
		}
	}
	return rankCm
}

// inSight reports whether any ray from a viewpoint reaches the subject.
func (o *Oracle) inSight(pair world.Pair) bool {
	w := o.evidence.World
	if len(w.Obstacles) == 0 && o.triangles == nil || pair.Observer == pair.Subject {
		return true
	}
	var rays [3]geom.Ray
	for _, ray := range sight.Rays(rays[:0], w, pair, o.rules.EyeCm) {
		stopsRay := func(i int) bool {
			_, stops := sight.Stops(&w.Obstacles[i], ray)
			return stops
		}
		if o.obstacles.anyAlong(ray, stopsRay) {
			continue
		}
		if _, stops := o.triangles.crossed(ray.From.Vec(), ray.Run); !stops {
			return true
		}
	}
	return false
}
